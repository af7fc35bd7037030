// The page's one way out to the speakers, which a browser opens only after a gesture.

/** Where sounds go now, or null while they could not be heard. */
export type Speakers = () => BaseAudioContext | null;

/** On a touch screen, only lifting the finger counts. */
const GESTURES = ["pointerdown", "pointerup", "keydown"];

let context: AudioContext | null = null;
/** Until a page has a sound, it leaves the audio device alone. */
let wanted = false;
let touched = false;

function unlock(): void {
  if (!wanted || !(touched || navigator.userActivation?.hasBeenActive)) return;
  context ??= new AudioContext();
  if (context.state !== "running") context.resume().catch(() => {});
}

for (const gesture of GESTURES) {
  const notice = () => {
    touched = true;
    unlock();
  };
  addEventListener(gesture, notice, { capture: true });
}

export const pageSpeakers: Speakers = () => {
  wanted = true;
  if (!context) unlock();
  // Sounds given to a suspended context would all burst out when it resumes.
  return context?.state === "running" ? context : null;
};
