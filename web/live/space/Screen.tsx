// The picture of a 3D match, with the HUD and whatever else lies over it.

import { useEffect, useRef, useState } from "react";
import { CameraChoice } from "../../space/cameras/CameraChoice";
import { labelOf } from "../../space/controls/keys";
import { TouchControls } from "../../space/controls/TouchControls";
import { tuning } from "../../space/controls/tuning";
import { drawFrames } from "../realtime/frames";
import { type ScreenProps, useReturnOfFocus } from "../realtime/Screen";
import { useStore } from "../store";
import { NetGraph } from "./NetGraph";
import type { Space } from "./space";
import "./space.css";

export function Screen({ session, curtain, children }: ScreenProps) {
  const { space } = useStore(session);
  return space && <Picture {...{ space, session, curtain }}>{children}</Picture>;
}

function Picture({ space, session, curtain, children }: ScreenProps & { space: Space }) {
  const { bindings, cameras, helm, walks, failure } = space;
  const { stage } = useStore(session);
  const { mode } = useStore(cameras);
  const { lock } = useStore(helm.mouse);
  const { netGraph } = useStore(tuning);
  const covered = useStore(session.focus).layers.length > 0;
  const [touched, setTouched] = useState(() => matchMedia("(pointer: coarse)").matches);
  const { picture, hud } = useSurfaces(space);
  useLock(space);
  useEffect(() => {
    helm.touched = touched;
  }, [helm, touched]);
  useReturnOfFocus(picture, covered);
  useEffect(() => {
    if (stage === "playing") session.link.declareReady();
  }, [session, stage]);

  const shown = stage === "playing" && !failure && !space.stage?.failure;
  const invited = walks && lock === "free" && !touched && !covered && !session.match.paused;
  return (
    <div className="playfield spatial" data-stage={stage} data-lock={lock} data-touched={touched}>
      <div
        ref={picture}
        className="picture"
        tabIndex={-1}
        data-locks={walks}
        onPointerDown={({ pointerType }) => {
          setTouched(pointerType !== "mouse");
          session.focus.close("chat");
        }}
      >
        <span className="unseen" role="img" aria-label="The match" />
        <canvas ref={hud} className="hud" />
      </div>
      {shown && invited && <Invitation space={space} />}
      {shown && touched && (walks || mode === "free") && (
        <TouchControls bindings={bindings} thumbs={helm} buttons={helm.walking} />
      )}
      {shown && !helm.walking && (
        <CameraChoice cameras={cameras} players={walks ? [] : session.players()} />
      )}
      {shown && netGraph && <NetGraph space={space} />}
      {children}
      {failure ? <p className="vacancy">{failure}</p> : curtain}
    </div>
  );
}

/** Gives the stage its place, keeps it drawn, and listens to input over it. */
function useSurfaces(space: Space) {
  const picture = useRef<HTMLDivElement>(null);
  const hud = useRef<HTMLCanvasElement>(null);
  useEffect(() => {
    const { session, helm, cameras, element, projector } = space;
    if (!picture.current || !hud.current) return;
    picture.current.prepend(element);
    const stops = [
      session.focus.startWith(helm),
      helm.mouse.start(picture.current),
      cameras.subscribe(() => helm.tell()),
      drawFrames(projector.drawOn(hud.current)),
    ];
    return () => {
      for (const stop of stops) stop();
    };
  }, [space]);
  return { picture, hud };
}

/** The menu, the console and a pause get the mouse, and give it back if the browser allows. */
function useLock({ session, helm: { mouse }, walks }: Space): void {
  const { layers } = useStore(session.focus);
  const { link } = useStore(session.link);
  const covered = layers.some((layer) => layer !== "chat");
  const wanted = walks && !covered && !session.match.paused && link !== "taken";
  useEffect(() => {
    mouse.locks = wanted;
    if (wanted) mouse.relock();
    else mouse.unlock();
  }, [mouse, wanted]);
}

/** A click goes through it to the picture. */
function Invitation({ space: { bindings } }: { space: Space }) {
  const { controls } = useStore(bindings);
  const keysOf = (...names: string[]) =>
    names.flatMap((name) => bindings.named(name)?.keys[0] ?? []);
  const clicked = controls.find(({ keys }) => keys.includes("Mouse1"));
  const hints: [string, string[]][] = [
    ["Move", keysOf("forward", "left", "back", "right")],
    ["Jump", keysOf("jump")],
    ["Crouch", keysOf("crouch")],
    [clicked?.label ?? "", clicked ? ["Mouse1"] : []],
    ["Camera", keysOf("camera")],
  ];
  return (
    <div className="invitation">
      <p className="title">Click to play</p>
      <ul>
        {hints
          .filter(([, keys]) => keys.length > 0)
          .map(([label, keys]) => (
            <li key={label}>
              {keys.map((place) => (
                <kbd key={place}>{labelOf(place)}</kbd>
              ))}
              {label}
            </li>
          ))}
      </ul>
    </div>
  );
}
