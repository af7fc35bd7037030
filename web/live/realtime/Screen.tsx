// The picture of a real-time match, with the HUD and whatever else lies over it.

import { type ReactNode, useEffect, useMemo, useRef } from "react";
import { useStage } from "../../ui/useStage";
import { locateAsset } from "../connection";
import { isArrow } from "../KeyButtons";
import { useStore } from "../store";
import { swipesFor } from "../swipes";
import { Targets } from "../Targets";
import { drawFrames } from "./frames";
import { Projector } from "./projector";
import type { Session } from "./session";

export interface ScreenProps {
  session: Session;
  /** Covers all of it, as there may be no picture yet. */
  curtain: ReactNode;
  /** Laid exactly over the picture. */
  children: ReactNode;
}

export function Screen({ session, curtain, children }: ScreenProps) {
  const { game, link, pilot, focus } = session;
  const { stage: loaded, scene } = useStore(session);
  const { picked } = useStore(pilot);
  const { controller, layers } = useStore(focus);
  const { frame, element, picture, hud, failed } = useProjector(session);
  const swipes = useMemo(() => swipesFor(pilot), [pilot]);

  useEffect(() => (picture.current ? focus.start(picture.current) : undefined), [focus, picture]);
  useReturnOfFocus(picture, layers.length > 0);

  const playing = link.seat > 0 && !session.match.result && controller === "player";
  const swiped = playing && !game.pointer && Object.keys(game.keys).some(isArrow);
  const pointed = playing && (game.pointer !== null || game.client !== null);
  const grip = controller === "camera" ? "camera" : pointed ? "pointer" : swiped ? "swipes" : "";
  return (
    <div ref={frame} className="playfield" data-stage={loaded} data-grip={grip}>
      <div ref={element} className="stage live-stage">
        <div className="overlay">
          {/* biome-ignore lint/a11y/noStaticElementInteractions: a long press must open no menu */}
          <div
            ref={picture}
            className="picture"
            tabIndex={-1}
            onContextMenu={(event) => grip && event.preventDefault()}
            {...(swiped && swipes)}
          >
            <span className="unseen" role="img" aria-label="The match" />
            {game.client && <canvas ref={hud} className="hud" />}
          </div>
          {playing && (
            <Targets scene={scene} open legal={null} picked={picked} onPick={pilot.pick} />
          )}
          {!failed && children}
        </div>
      </div>
      {failed ? <p className="vacancy">This browser cannot draw the picture.</p> : curtain}
    </div>
  );
}

/** Keeps the session drawn, and says `ready` once all that it has loaded has been. */
function useProjector(session: Session) {
  const frame = useRef<HTMLDivElement>(null);
  const picture = useRef<HTMLDivElement>(null);
  const hud = useRef<HTMLCanvasElement>(null);
  const { element, stage, failed } = useStage(locateAsset, session.assets.sprites);
  const loaded = useStore(session).stage === "playing";

  useEffect(() => {
    if (loaded && failed) session.link.declareReady();
    if (!stage || !frame.current) return;
    const surfaces = { frame: frame.current, stage, hud: hud.current };
    const stop = drawFrames(new Projector(session, surfaces));
    if (loaded) stage.firstPicture.then(session.link.declareReady);
    return stop;
  }, [session, stage, failed, loaded]);

  return { frame, element, picture, hud, failed };
}

/** Else the button that opened the menu would take the game's Space and Enter. */
export function useReturnOfFocus(picture: { current: HTMLElement | null }, covered: boolean): void {
  const wasCovered = useRef(false);
  useEffect(() => {
    if (wasCovered.current && !covered) picture.current?.focus({ preventScroll: true });
    wasCovered.current = covered;
  }, [picture, covered]);
}
