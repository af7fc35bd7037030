// The 3D picture of a replay or a broadcast, with the choice of a camera over it.

import { type ReactNode, useEffect, useEffectEvent, useLayoutEffect } from "react";
import { createPortal } from "react-dom";
import type { Shot } from "../../replay/address";
import type { Drive } from "../../stage/display";
import type { LocateAsset } from "../../stage/pictures";
import { useCreation } from "../../ui/useCreation";
import { CameraChoice } from "../cameras/CameraChoice";
import type { Eye } from "../eye";
import { flyByKeys, turnByDragging } from "./steering";
import { SpaceViewer } from "./viewer";

export interface SpaceViewProps {
  locateAsset: LocateAsset;
  drive: Drive;
  /** Whose view this is: the camera starts at their eyes. 0 is a spectator's. */
  seat?: number;
  /** Those who can be followed. Without them, the picture has no controls. */
  players?: readonly { seat: number; name: string }[];
  /** The keyboard plays the game, so it does not fly the camera. */
  playing?: boolean;
  shot?: Shot;
  onEye?: (eye: Eye) => void;
  /** The level is on show, or never will be. */
  onReady?: () => void;
  /** Laid exactly over the HUD. */
  children?: ReactNode;
}

export function SpaceView({ locateAsset, drive, seat, players, shot, ...rest }: SpaceViewProps) {
  const { element, created: viewer, failure } = useCreation(SpaceViewer.create, locateAsset);
  const steered = players !== undefined;
  const report = useEffectEvent((eye: Eye) => rest.onEye?.(eye));
  const declareReady = useEffectEvent(() => rest.onReady?.());

  useLayoutEffect(() => {
    if (seat) viewer?.frame({ follow: seat, camera: "first" });
  }, [viewer, seat]);
  useLayoutEffect(() => {
    if (shot) viewer?.frame(shot);
  }, [viewer, shot]);
  useLayoutEffect(() => {
    if (!viewer) return;
    viewer.onEye = (eye) => report(eye);
    return drive(viewer);
  }, [viewer, drive]);
  useEffect(() => {
    if (viewer && steered)
      return turnByDragging(viewer.stage.canvas, viewer.cameras, viewer.redraw);
  }, [viewer, steered]);
  useEffect(() => {
    if (viewer && steered && !rest.playing) return flyByKeys(viewer.cameras, viewer.redraw);
  }, [viewer, steered, rest.playing]);
  useEffect(() => {
    if (failure) declareReady();
    else viewer?.stage.ready.then(() => declareReady());
  }, [viewer, failure]);

  if (failure) return <p className="vacancy">{failure.message}</p>;
  return (
    <div ref={element} className="stage space-view" data-steered={steered}>
      <span className="unseen" role="img" aria-label="The match" />
      {viewer && createPortal(<div className="overlay">{rest.children}</div>, viewer.stage.hud)}
      {viewer && players && <CameraChoice cameras={viewer.cameras} players={players} />}
    </div>
  );
}
