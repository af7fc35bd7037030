"""Plays arena in Chromium, and tells what its HUD says and which sounds it plays."""

import wave

from court_page import CourtTab
from harness import PROGRAM
from serving import wait_for

GAME = PROGRAM.parent / "share/games/arena"

# A sound is known by its length. The texts are those of the latest whole frame.
EAVESDROPPER = """
Object.assign(window, { texts: [], drawing: [], played: [] });
const spy = (type, name, hear) => {
  const call = type.prototype[name];
  type.prototype[name] = function (...all) { hear(this, ...all); return call.apply(this, all); };
};
const onHud = ({ canvas }) => canvas.className === "hud";
spy(CanvasRenderingContext2D, "fillText", (on, text) => onHud(on) && drawing.push(text));
spy(CanvasRenderingContext2D, "clearRect", (on) => onHud(on) && (texts = drawing.splice(0)));
spy(AudioBufferSourceNode, "start", ({ buffer }) => played.push(buffer.duration));
"""

TAP = """picture => {
  for (const type of ["mousedown", "mouseup"]) {
    picture.dispatchEvent(new MouseEvent(type, { bubbles: true }));
  }
}"""


class ArenaTab(CourtTab):
    def prepare(self):
        self.page.context.add_init_script(EAVESDROPPER)

    def reads(self, *texts):
        """Waits until the HUD has them all."""
        self.page.wait_for_function("all => all.every((one) => texts.includes(one))", arg=texts)

    def says(self, sentence):
        """Waits until the HUD has it, on one line or several."""
        script = "one => texts.join(' ').replace(/ +/g, ' ').includes(one)"
        self.page.wait_for_function(script, arg=sentence)

    def times_played(self, name):
        with wave.open(str(next(GAME.glob(f"**/sounds/{name}.wav")))) as sound:
            seconds = sound.getnframes() / sound.getframerate()
        return sum(abs(each - seconds) < 0.0005 for each in self.page.evaluate("played"))

    def forget_sounds(self):
        """Some are as long as others: the start of play, for one, is as long as a frag."""
        self.page.evaluate("played.length = 0")

    def hears(self, name):
        wait_for(lambda: self.times_played(name))

    def tap_trigger(self):
        """In one task, so that it is one shot however slow the machine is."""
        self.page.locator(".picture").evaluate(TAP)
