"""What a game tells its clients: events, sounds, precached assets, and the scene's details."""

from formats import CUES, FILE, FRAME, read_replay
from snippets import assert_blamed, cases, messages, resume, write_game


def cues_of(replay):
    """Each with the tick of the frame that it comes before."""
    return [(each.tick + 1, *cue) for each in replay.records(CUES) for cue in each.value]


def sound(name):
    return {"kind": "sound", "media": [name]}


def write_whisperer(fray):
    for name in "horn.wav", "secret.wav":
        fray.write(f"sample/{name}", "RIFF")
    step = """
        if fray.tick() == 1 then
          fray.send(nil, "wave", { number = 2, names = { "<b>" } })
          fray.send(2, "whisper")
          fray.sound { name = "secret.wav", seat = 2, position = { 1.5, 2 }, volume = 0.5,
            maker = 1 }
          fray.sound { name = "horn.wav", volume = 0 }
        end
    """
    write_game(fray, init='fray.precache("horn.wav") fray.precache("horn.wav")', step=step)
    messages(fray)


SECRET = {"volume": 0.5, "pitch": 1, "position": [1.5, 2], "maker": 1}
PUBLIC = [
    (0, "asset", 0, "horn.wav", sound("horn.wav")),
    (2, "event", 0, "wave", {"names": ["<b>"], "number": 2}),
]


def test_a_replay_holds_each_cue_with_the_frame_after_its_step(fray):
    write_whisperer(fray)
    assert cues_of(read_replay(fray)) == [
        PUBLIC[0],
        (2, "asset", 2, "secret.wav", sound("secret.wav")),
        PUBLIC[1],
        (2, "event", 2, "whisper", None),
        (2, "sound", 2, "secret.wav", SECRET),
    ]
    fray.run("replay", "verify", "match.replay")


def test_another_seats_view_has_neither_its_cues_nor_the_names_of_its_assets(fray):
    write_whisperer(fray)
    fray.run("replay", "view", "match.replay", 1, "own.replay")
    own = read_replay(fray, "own.replay")
    assert cues_of(own) == PUBLIC
    assert [each.value[1] for each in own.records(FILE)] == ["horn.wav"]


def test_too_many_cues_end_a_match_alike_whether_or_not_it_is_recorded(fray):
    step = 'for _ = 1, 3000 * fray.tick() do fray.sound("a.wav") end'
    write_game(fray, step=step)
    words = "sample", "random", "random"
    plain = fray.match(*words, status=1)
    assert plain == fray.match(*words, "--record", "match.replay", status=1)
    assert (plain["ticks"], "256 KiB" in plain["reason"]) == (3, True)


def test_a_changed_event_does_not_verify(fray):
    write_whisperer(fray)
    replay = read_replay(fray)
    record = replay.records(CUES)[1]
    record.body = record.body.replace(b'"number":2', b'"number":9')
    (fray.folder / "match.replay").write_bytes(replay.encode())
    assert "the recorded events" in fray.run("replay", "verify", "match.replay", status=1).stderr


def test_a_loaded_match_still_precaches(fray):
    write_whisperer(fray)
    messages(fray, "--max-ticks", 3, "--save", "game.save")
    resume(fray, "game.save", "--record", "on.replay")
    assert cues_of(read_replay(fray, "on.replay")) == [(3, *PUBLIC[0][1:])]


def test_a_missing_asset_is_warned_of_once_and_fails_the_check(fray):
    write_game(fray, step='fray.sound("gone.wav")', render='scene:draw { sprite = "gone.png" }')
    warnings = [line for line in messages(fray).splitlines() if "warning" in line]
    assert ["gone.png" in line for line in warnings] == [True, False]
    assert "gone.wav" in warnings[1]
    missing = [cue[4] for cue in cues_of(read_replay(fray)) if cue[1] == "asset"]
    assert [data["missing"] for data in missing] == [True, True]
    said = fray.run("check", "sample", status=1)
    assert "gone.png" in said.stdout + said.stderr


def test_the_camera_and_a_clients_data_are_unseen_items(fray):
    render = "scene:camera(fray.tick(), 2.5) scene:data { ammo = 6 } scene:draw { hud = true }"
    write_game(fray, render=render)
    messages(fray)
    camera, data, item = read_replay(fray).records(FRAME)[3].value["views"][0][1]
    assert (camera["id"], camera["x"], camera["y"], camera["kind"]) == (b"@camera", 3000, 2500, 0)
    assert (data["id"], data["data"], item["flags"]) == (b"@data", b'{"ammo":6}', 8)


@cases(
    ("function", "line", "phrase"),
    {
        "no seat": ("step", 'fray.send("boom")', "a seat first, or nil"),
        "a far seat": ("step", 'fray.send(3, "boom")', "a seat from 1 to 2"),
        "a function": ("step", 'fray.send(1, "boom", { f = print })', "fray.send: data.f"),
        "too much": ("step", 'fray.send(1, "boom", ("x"):rep(300000))', "256 KiB"),
        "from render": ("render", 'fray.sound("a.wav")', "cannot be called from render"),
        "no maker": ("step", 'fray.sound { name = "a.wav", maker = 3 }', "a seat from 1 to 2"),
        "too loud": ("step", 'fray.sound { name = "a.wav", volume = 2 }', "0 to 1"),
        "nowhere": ("step", 'fray.sound { name = "a.wav", position = { 0/0, 0 } }', "finite"),
        "misspelt": ("step", 'fray.sound { name = "a.wav", pich = 2 }', "did you mean 'pitch'"),
        "sized sprite": ("render", 'scene:draw { sprite = "a.png", size = { 1, 1 } }', "scale"),
        "scaled shape": ("render", "scene:draw { scale = 2 }", "only a sprite"),
        "two cameras": ("render", "scene:camera(0, 0) scene:camera(1, 1)", "camera already"),
    },
)
def test_a_mistake_is_blamed_on_its_line(fray, function, line, phrase):
    write_game(fray, **{function: f"{line} -- here"})
    assert_blamed(fray, phrase)


@cases(
    ("declare", "phrase"),
    {
        "rate": ({"tick_rate": "20", "snapshot_rate": "30 -- here"}, "expected int 0..20"),
        "option": ({"live_options": '{ "pace" } -- here'}, "has no 'pace'"),
        "pointer": ({"controls": '{ pointer = { down = "move" } } -- here'}, "must be a bool"),
        "command": ({"console": '{ "Give all" } -- here'}, "name -- comment"),
    },
)
def test_a_wrong_declaration_is_refused(fray, declare, phrase):
    write_game(fray, declare=declare)
    assert_blamed(fray, phrase)
