// The mixer on a blank page, for test_sound.py. That gives it the sounds' addresses as `files`.

import { loudness } from "../../web/sound/loudness";
import { Mixer } from "../../web/sound/mixer";
import { listenerAt, listenerOf, place } from "../../web/sound/space";

const { files } = window;
const names = ["tone.wav", "bad.wav", "gone.wav"];
const assets = new Map(names.map((name) => [name, { name, kind: "sound", media: [name] }]));

/** Runs a function on a mixer, and measures what comes out once all changes have eased in. */
async function render(act) {
  const context = new OfflineAudioContext(2, 19200, 48000);
  const mixer = new Mixer(
    (path) => files[path],
    () => context,
  );
  mixer.listener = listenerOf([0, 0], [20, 10]);
  await Promise.all([...assets.values()].map((asset) => mixer.load(asset)));
  await act(mixer, (options) => mixer.play("tone.wav", assets, options));
  const rendered = await context.startRendering();
  mixer.destroy();
  const [left, right] = [0, 1].map((ear) => rendered.getChannelData(ear).slice(3840));
  const peak = (samples) => Math.max(...samples.map(Math.abs));
  const rises = left.slice(1, 481).filter((each, i) => each > 0 && left[i] <= 0).length;
  return { left: peak(left), right: peak(right), hertz: rises * 100 };
}
Object.assign(window, { render, loudness, assets, listenerAt, listenerOf, place });

const live = new Mixer((path) => files[path]);
const playLive = () => live.play("tone.wav", assets);
Object.assign(window, { playLive });
live
  .load(assets.get("tone.wav"))
  .then(playLive)
  .then(() => {
    console.log(`${window.contexts.length} contexts before a gesture`);
  });
