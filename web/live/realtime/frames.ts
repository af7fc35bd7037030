// The screen's own beat.

/** Draws the first frame at once, even in a hidden tab. Returns the function that stops it. */
export function drawFrames(projector: { draw(): void }): () => void {
  let request = 0;
  const loop = () => {
    request = requestAnimationFrame(loop);
    projector.draw();
  };
  loop();
  return () => cancelAnimationFrame(request);
}
