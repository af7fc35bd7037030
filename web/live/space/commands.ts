// The console's commands for the cameras of a 3D match.

import { CAMERA_MODES } from "../../space/cameras/cameras";
import { fold } from "../keypad";
import type { Command } from "../realtime/terminal";
import type { Space } from "./space";

export function cameraCommands(space: Space): Record<string, Command> {
  return {
    camera: {
      comment: `[${CAMERA_MODES.join("|")}]: chooses the camera`,
      run: (name) => chooseCamera(space, name),
    },
    follow: {
      comment: "[SEAT|NAME]: watches that player, or the next",
      run: (...words) => follow(space, words.join(" ")),
    },
    where: { comment: "gives the camera's place and angles", run: () => where(space) },
  };
}

function chooseCamera({ cameras }: Space, name: string = cameras.state.mode): string {
  const mode = CAMERA_MODES.find((each) => each === fold(name));
  if (!mode)
    throw new Error(`There is no camera “${name}”. There are: ${CAMERA_MODES.join(", ")}.`);
  cameras.setMode(mode);
  return `The camera is ${mode}.`;
}

function follow({ cameras, session, world, walks }: Space, wanted: string): string {
  if (walks) throw new Error("A player’s camera follows nobody else.");
  const players = session.players();
  const named = players.find(({ seat, name }) => [`${seat}`, fold(name)].includes(fold(wanted)));
  if (wanted && !named) throw new Error(`There is no player “${wanted}”.`);
  if (named) cameras.follow(named.seat);
  else cameras.followNext(world.scene(), 1);
  const followed = players.find(({ seat }) => seat === cameras.state.seat);
  return followed ? `Following ${followed.name}.` : "There is nobody to follow.";
}

function where(space: Space): string {
  const { position, angles } = space.cameras.eye(space.foresee(performance.now()));
  const [x, y, z, pitch, yaw] = [...position, ...angles].map((each) => Math.round(10 * each) / 10);
  return `At ${x} ${y} ${z}, with pitch ${pitch} and yaw ${yaw}.`;
}
