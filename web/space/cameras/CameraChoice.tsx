// The choice of a camera, and of the player that it follows.

import { useStore } from "../../live/store";
import { Button } from "../../ui/Button";
import { CAMERA_MODES, type CameraMode, type Cameras } from "./cameras";
import "./cameras.css";

interface Props {
  cameras: Cameras;
  /** With none, only the camera can be chosen. */
  players: readonly { seat: number; name: string }[];
}

const NAMES: Record<CameraMode, string> = { first: "First person", chase: "Chase", free: "Free" };

export function CameraChoice({ cameras, players }: Props) {
  const { mode, seat } = useStore(cameras);
  const followed = mode !== "free" && players.some((player) => player.seat === seat);
  return (
    <fieldset className="camera-choice" aria-label="Camera">
      {CAMERA_MODES.map((each) => (
        <Button key={each} aria-pressed={each === mode} onClick={() => cameras.setMode(each)}>
          {NAMES[each]}
        </Button>
      ))}
      {players.length > 0 && (
        <select
          aria-label="Follow"
          value={followed ? seat : 0}
          onChange={(event) => cameras.follow(Number(event.target.value))}
        >
          <option value={0} disabled hidden>
            Follow…
          </option>
          {players.map((player) => (
            <option key={player.seat} value={player.seat}>
              {players.some((other) => other !== player && other.name === player.name)
                ? `${player.name} ${player.seat}`
                : player.name}
            </option>
          ))}
        </select>
      )}
    </fieldset>
  );
}
