"""Sound, judged by the samples that Chromium renders."""

import io
import json
import math
import struct
import wave

import pytest
from page_code import bundle
from playwright.sync_api import expect
from replay_builder import address, still_replay
from viewer_page import Viewer, export_match

LEVEL = 0.25  # Of the tone's peaks.
CENTRED = LEVEL * math.sqrt(0.5)  # In each ear, as panning keeps the power.


def tone(seconds=0.2, hertz=500, rate=48_000):
    count = int(seconds * rate)
    samples = [int(32767 * LEVEL * math.sin(math.tau * hertz * i / rate)) for i in range(count)]
    out = io.BytesIO()
    with wave.open(out, "wb") as file:
        file.setparams((1, 2, rate, 0, "NONE", ""))
        file.writeframes(struct.pack(f"<{count}h", *samples))
    return out.getvalue()


# Keeps the loudest sample that has gone to each speaker.
WIRETAP = """{
    Object.assign(window, { peaks: [0, 0], contexts: [] });
    window.AudioContext = class extends AudioContext {
        constructor() {
            super();
            contexts.push(this);
            this.tap = this.createScriptProcessor(2048, 2, 2);
            this.tap.onaudioprocess = ({ inputBuffer: heard }) => {
                peaks = peaks.map((peak, ear) => Math.max(peak, ...heard.getChannelData(ear)));
            };
            this.tap.connect(super.destination);
        }
        get destination() { return this.tap; }
    };
}"""


@pytest.fixture(scope="module")
def bench_page(browser, tmp_path_factory):
    folder = tmp_path_factory.mktemp("sound")
    files = {"tone.wav": address(tone(), "audio/wav"), "bad.wav": address(b"no sound", "audio/wav")}
    (folder / "bench.js").write_text(bundle('import "./sound_bench.mjs"'))
    (folder / "bench.html").write_text('<script src="bench.js"></script>')
    page = browser.new_page()
    page.add_init_script(f"window.files = {json.dumps(files)}")
    page.add_init_script(WIRETAP)
    with page.expect_console_message(lambda said: "gesture" in said.text) as first:
        page.goto((folder / "bench.html").as_uri())
    page.at_first = first.value.text
    yield page
    page.close()


@pytest.fixture
def bench(bench_page):
    bench_page.evaluate("loudness.set({ volume: 1, muted: false })")
    return bench_page


def render(page, body):
    return page.evaluate(f"render(async (mixer, play) => {{ {body} }})")


def ears(heard):
    return [heard["left"], heard["right"]]


def test_a_sound_without_a_place_is_in_the_middle_at_its_volume_and_pitch(bench):
    plain = render(bench, "await play()")
    assert ears(plain) == pytest.approx([CENTRED, CENTRED], rel=0.02)
    changed = render(bench, "await play({ volume: 0.5, pitch: 2 })")
    assert changed["left"] == pytest.approx(CENTRED / 2, rel=0.02)
    assert (plain["hertz"], changed["hertz"]) == (500, 1000)


def test_left_is_left_and_right_is_right(bench):
    left, right = (render(bench, f"await play({{ position: [{x}, 5] }})") for x in (0, 20))
    assert left["left"] > 4 * left["right"] > 0
    assert ears(right) == pytest.approx(ears(left)[::-1], rel=0.01)


def test_beyond_the_view_twice_as_far_is_half_as_loud(bench):
    heard = [render(bench, f"await play({{ position: [10, {y}] }})") for y in (5, 10, 25, 45)]
    assert [each["left"] / CENTRED for each in heard] == pytest.approx([1, 1, 0.5, 0.25], rel=0.02)


def test_a_playing_sound_follows_the_listener(bench):
    moved = "await play({ position: [20, 5] }); mixer.listener = listenerOf([20, 0], [20, 10])"
    heard = render(bench, moved)
    assert heard["left"] > 4 * heard["right"]


def test_in_3d_a_sound_is_heard_from_the_eye(bench):
    facing_north = {"position": [0, 0, 100], "angles": [0, 90, 0]}
    placed = "([eye, source]) => place(listenerAt(eye), source)"
    assert bench.evaluate(placed, [facing_north, [400, 0, 100]]) == {"pan": 0.8, "gain": 0.5}
    assert bench.evaluate(placed, [facing_north, [0, 0, 900]]) == {"pan": 0, "gain": 0.25}


def test_no_more_than_32_sounds_play_at_once(bench):
    heard = render(bench, "for (let i = 0; i < 50; i++) await play({ volume: 0.1 })")
    assert heard["left"] == pytest.approx(3.2 * CENTRED, rel=0.02)


def test_impossible_numbers_count_as_the_defaults(bench):
    heard = render(bench, "await play({ position: [NaN, 0], volume: NaN, pitch: Infinity })")
    assert ears(heard) == pytest.approx([CENTRED, CENTRED], rel=0.02)


def test_the_volume_scales_all_sounds_and_mute_silences_them(bench):
    assert render(bench, "await play(); loudness.set({ muted: true })")["left"] < 1e-4
    assert ears(render(bench, "await play()")) == [0, 0]
    heard = render(bench, "loudness.set({ volume: 0.5, muted: false }); await play()")
    assert heard["left"] == pytest.approx(CENTRED / 4, rel=0.02)


def test_a_hidden_tab_is_silent(bench):
    hide = """
        await play();
        Object.defineProperty(document, "hidden", { value: true, configurable: true });
        document.dispatchEvent(new Event("visibilitychange"));
        await play();
        delete document.hidden;
    """
    assert ears(render(bench, hide)) == [0, 0]


def test_a_missing_or_broken_sound_is_named_in_one_warning(bench):
    warnings = []
    bench.on("console", lambda said: warnings.append(said.text))
    plays = "for (const name of ['bad.wav', 'gone.wav', 'x.wav']) await mixer.play(name, assets);"
    assert ears(render(bench, plays * 2)) == [0, 0]
    assert sorted(text.split()[2] for text in warnings) == ["bad.wav", "gone.wav", "x.wav"]


def test_sounds_load_before_the_first_gesture_and_play_after_it(bench):
    assert bench.at_first == "0 contexts before a gesture"
    bench.mouse.click(5, 5)
    bench.wait_for_function("contexts[0].state === 'running'")
    bench.wait_for_function("playLive() && peaks[0] > 0.1", polling=300)


GAME = """
    local fray = require("fray")
    local game = fray.game {
      name = "beeper", author = "Tests", version = "1", players = { 1, 1 }, max_ticks = 8,
      player_state = {}, player_action = {},
    }
    function game.init()
      fray.after(1, function() fray.sound { name = "tone.wav", position = { 100, 2 } } end)
    end
    function game.observe() return {} end
    function game.step() end
    function game.render(_, scene)
      scene:grid(4, 4)
      scene:camera(100, 0)
    end
    return game
"""


def peaks_after_a_while(page):
    """The page's clock stands still, but the speakers' does not."""
    until = page.evaluate("contexts[0].currentTime") + 0.25
    while page.evaluate("contexts[0].currentTime") < until:
        page.wait_for_timeout(50)
    return page.evaluate("peaks")


def test_an_exported_page_plays_sounds_only_while_it_plays(fray, browser):
    fray.write("beeper/game.lua", GAME)
    (fray.folder / "beeper/tone.wav").write_bytes(tone(seconds=3))
    viewer = Viewer(browser, export_match(fray, "beeper", "random"), "#tick=0", webgl=False)
    page = viewer.page
    page.add_init_script(WIRETAP)
    page.reload()

    for key in ["ArrowRight"] * 3 + ["ArrowLeft", "End", "Home"]:
        viewer.press(key)
        viewer.wait(300)
    assert peaks_after_a_while(page) == [0, 0]

    viewer.button("Play").click()
    viewer.wait(600)
    left, right = peaks_after_a_while(page)
    assert left > 4 * right > 0

    page.get_by_role("slider", name="Volume").fill("35")
    viewer.button("Mute").click()
    page.reload()
    viewer.button("Unmute").click()
    expect(page.get_by_role("slider", name="Volume")).to_have_value("35")
    page.close()
    assert viewer.problems == []


def test_a_replay_without_sounds_has_no_volume_control(open_replay):
    viewer = open_replay(still_replay(2), webgl=False)
    expect(viewer.button("Play")).to_be_visible()
    expect(viewer.button("Mute")).to_have_count(0)
