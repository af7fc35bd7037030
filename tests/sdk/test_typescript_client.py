"""What a bot can do with the TypeScript SDK."""

import re
import subprocess

import pytest
from bot_traces import actions_of, notes
from generated_games import solo_game
from harness import FREE_OR_CONFINED
from manuals import examples
from mirror_game import NOTHING, write_game
from typescript_bots import bundle, type_errors, write_bot

LOOP = """
    for (;;) {
      const client = AWAIT connect();
      let state = client.state;
      while (!client.done) {
        look(client);
        state = AWAIT client.doAction({ count: state.count + 1 });
      }
      look(client);
    }
"""
FORMS = {
    "callback": "run((state, client) => look(client) ?? { count: state.count + 1 }, {onEnd: look})",
    "async": """
        async function choose(state) {
          await new Promise((resolve) => setTimeout(resolve, 1));
          return look(currentClient()) ?? { count: state.count + 1 };
        }
        run(choose, { onEnd: look });
    """,
    "loop": LOOP.replace("AWAIT ", ""),
    "awaited loop": LOOP.replace("AWAIT", "await"),
}


@pytest.mark.parametrize("form", FORMS)
def test_one_process_knows_each_matchs_ticks_misses_and_result(fray, form):
    look = "const look = (c) => note([process.pid, c.tick, c.seat, c.done, c.lastMiss, c.result]);"
    game = write_game(fray, ticks=3, states=[{"count": 9}, {"count": 4}])

    results = fray.matches(game, write_bot(fray, look + FORMS[form]), "--matches", 2, "--reuse")

    assert [result["players"][0]["missed"] for result in results] == [2, 2]
    miss = "PlayerAction.count: expected int -9..9, got 10"
    result = {"end": "finished", "reason": "all shown", "scores": [2.5], "ranks": [1]}
    pid = notes(fray)[0][0]
    assert notes(fray) == 2 * [
        [pid, 0, 1, False, "", None],
        [pid, 1, 1, False, miss, None],
        [pid, 2, 1, False, "", None],
        [pid, 3, 1, True, miss, result],
    ]


def test_run_waits_for_its_hooks_and_settles_after_the_last_match(fray):
    body = """
        const later = (text) => new Promise((go) => setTimeout(() => go(note(text)), 1));
        const played = run(() => note(BELOW) ?? {}, {
          onStart: () => later("start"),
          onEnd: () => later("end"),
        });
        const BELOW = ["turn"].join();
        await played;
        note("settled");
    """
    fray.matches(write_game(fray), write_bot(fray, body), "--matches", 2, "--reuse")
    assert notes(fray) == ["start", "turn", "end", "start", "turn", "end", "settled"]


def test_a_bot_knows_its_time(fray):
    game = write_game(fray)
    bot = write_bot(fray, "run((_, client) => note([client.timeMs, client.timeLeftMs()]) ?? {})")
    fray.match(game, bot, "--turn-ms", 60000)
    fray.match(game, bot, "--turn-ms", 0)
    (limit, left), unlimited = notes(fray)
    assert 0 < left < limit == 60000
    assert unlimited == [0, "Infinity"]


def test_an_aborted_match_leaves_the_last_state_and_a_result(fray):
    game = write_game(fray, ticks=2, states=[{"count": 3}, {"count": 99}])
    body = "run(() => ({}), { onEnd: (client) => note([client.state.count, client.result.end]) })"
    fray.match(game, write_bot(fray, body), status=1)
    assert notes(fray) == [[3, "aborted"]]


MISTAKES = {
    "undefined": ": expected PlayerAction, got undefined",
    "null": ": expected PlayerAction, got null",
    "[3]": ": expected PlayerAction, got an Array",
    "Promise.resolve({})": ": expected PlayerAction, got a Promise",
    "{ cuont: 1 }": ': PlayerAction has no field "cuont", only count, aim, fire, ',
    "JSON.parse('{\"__proto__\": 1}')": ': PlayerAction has no field "__proto__"',
    "{ count: '3' }": '.count: expected int, got "3"',
    "{ count: [][0] }": ".count: expected int, got undefined",
    "{ count: null }": ".count: expected int, got null",
    "{ count: NaN }": ".count: expected int, got NaN",
    "{ count: 3n }": ".count: expected int, got 3n",
    "{ count: Symbol('s') }": ".count: expected int, got Symbol(s)",
    "{ count: 2 ** 32 - 1 }": ".count: expected int of 32 bits, got 4294967295",
    "{ aim: 1 / 0 }": ".aim: expected float, got Infinity",
    "{ aim: Math.random }": ".aim: expected float, got a Function",
    "{ fire: 1 }": ".fire: expected bool, got 1",
    "{ taunt: Object.create(null) }": ".taunt: expected string, got an Object",
    "{ taunt: '\\ud800' }": '.taunt: expected valid Unicode, got "\\ud800"',
    "{ taunt: 'é'.repeat(600000) }": ": it is larger than 1 MiB",
    "{ side: 'toString' }": '.side: expected Side ("left", "right"), got "toString"',
    "{ path: new Set() }": ".path: expected an Array, got a Set",
    "{ path: new Array(2) }": ".path[0]: expected Point, got undefined",
    "{ path: [{}, { y: 2.5 }] }": ".path[1].y: expected int, got 2.5",
    "{ path: [{ x: 1, z: 2 }] }": '.path[0]: Point has no field "z", only x, y',
    "{ rows: [[], [1, '']] }": '.rows[1][1]: expected int, got ""',
    "{ rows: Array(1e5).fill(Array(1e5).fill(0)) }": ": it is larger than 1 MiB",
    "{ from: { next: 7 } }": ".from.next: expected Node, got 7",
    "{ from: ring }": ".from: it holds itself",
}


def test_an_action_that_cannot_be_sent_is_a_miss_that_names_the_field(fray):
    body = f"""
        const ring = {{}};
        ring.next = ring;
        const client = connect();
        for (const action of [{", ".join(MISTAKES)}]) {{
          client.doAction(action);
          note(client.lastMiss);
        }}
        client.doAction({{ count: 1 }});
    """
    trace = fray.trace(write_game(fray, ticks=len(MISTAKES) + 1), write_bot(fray, body))
    for reason, expected in zip(notes(fray), MISTAKES.values(), strict=True):
        assert f"PlayerAction{expected}" in reason
    assert actions_of(trace) == [None] * len(MISTAKES) + [{**NOTHING, "count": 1}]


def test_an_action_takes_instances_and_nothing_for_what_may_be_absent(fray):
    body = """
        class Cell { x = -0; get y() { return -4; } }
        run(() => ({ path: [new Cell()], from: { next: null }, rows: Object.freeze([[1]]) }));
    """
    (action,) = actions_of(fray.trace(write_game(fray), write_bot(fray, body)))
    assert action == {**NOTHING, "path": [{"x": 0, "y": -4}], "from": {"next": None}, "rows": [[1]]}


def test_a_bot_can_pass_in_both_forms(fray):
    body = """
        const client = connect();
        client.passTurn("nothing to do");
        note(client.lastMiss);
        await run(() => pass("nor now"), { onEnd: (client) => note(client.lastMiss) });
    """
    results = fray.matches(write_game(fray), write_bot(fray, body), "--matches", 2, "--reuse")
    assert [result["players"][0]["missed"] for result in results] == [1, 1]
    first, second = notes(fray)
    assert "nothing to do" in first
    assert "nor now" in second


def test_choose_may_answer_through_the_client(fray):
    body = """
        await run((_, client) => {
          if (client.tick === 1) return { count: 1 };
          return client.tick === 0 ? client.passTurn() : client.doAction({});
        });
        note(currentClient().tick);
    """
    trace = fray.trace(write_game(fray, ticks=3), write_bot(fray, body))
    assert actions_of(trace) == [None, {**NOTHING, "count": 1}, NOTHING]
    assert notes(fray) == [3]


def test_messages_of_every_size_arrive_whole(fray):
    sizes = [0, 123, 124, 125, 126, 127, 128, 1019, 16379, 16383, 16384, 65531, 600_000, 1]
    fields, records = ["box: Box"], {"Box": ["text: string"]}
    states = ", ".join(f"{{ box = {{ text = ('a'):rep({size}) }} }}" for size in sizes)
    source = solo_game(fields, fields, records=records, states=f"{{ {states} }}", ticks=len(sizes))
    trace = fray.trace(fray.write("game.lua", source), write_bot(fray, "run((state) => state)"))
    assert actions_of(trace) == [{"box": {"text": "a" * size}} for size in sizes]


@pytest.mark.parametrize("keyword", ["", "async "])
def test_an_error_ends_the_bot_with_its_own_files_and_lines(fray, keyword):
    fray.write("bot/plan.ts", "type Id = number;\n\nexport const plan = (id: Id) => [][id].x;")
    imports = 'import { run } from "fray-bot";\nimport { plan } from "./plan";\n'
    fray.write("bot/main.ts", f"{imports}run({keyword}() => ({{ count: plan(1) }}));")
    errors = fray.run("match", write_game(fray, ticks=2), "bot").stderr
    assert errors.count("TypeError: Cannot read properties of undefined") == 1
    assert re.search(r"at plan \(.*plan\.ts:3:\d+\)\n.*main\.ts:3:\d+", errors)
    assert "exited with status 1" in errors


def test_acting_after_the_end_is_an_error_that_says_so(fray):
    bot = write_bot(fray, "const client = connect();\nfor (;;) client.doAction({});")
    assert "the match is over" in fray.run("match", write_game(fray), bot).stderr


@FREE_OR_CONFINED
def test_a_bot_finds_its_data_as_either_kind_of_module_would(fray, flags):
    fray.write("my böt/book.json", '{"opening": 3}')
    fray.write("my böt/weight.txt", "4")
    fray.write("my böt/old.cjs", 'exports.read = (path) => +require("fs").readFileSync(path);')
    source = """
        import { fileURLToPath } from "node:url";
        import { run } from "fray-bot";
        import book from "./book.json";
        import { read } from "./old.cjs";
        const paths = [".", __dirname, import.meta.dirname].map((each) => `${each}/weight.txt`);
        const weights = [...paths, new URL("weight.txt", import.meta.url)].map(read);
        if (process.argv[1] === fileURLToPath(import.meta.url)) {
          await run(() => ({ count: book.opening, rows: [weights] }));
        }
    """
    fray.write("my böt/main.ts", source)
    trace = fray.trace(write_game(fray), "my böt", *flags)
    assert actions_of(trace) == [{**NOTHING, "count": 3, "rows": [[4, 4, 4, 4]]}]


def test_a_bot_can_think_in_a_worker_thread(fray):
    body = """
        import { once } from "node:events";
        import { isMainThread, parentPort, Worker } from "node:worker_threads";
        if (isMainThread) run(async () => (await once(new Worker(__filename), "message"))[0]);
        else parentPort.postMessage({ count: 5 });
    """
    assert actions_of(fray.trace(write_game(fray), write_bot(fray, body)))[0]["count"] == 5


def test_a_stale_copy_of_the_sdk_is_ignored(fray):
    fray.run("new", "bot", fray.write("game.lua", solo_game([], ["count: int"])), "typescript", "b")
    game = fray.write("game.lua", solo_game(["score: int"], ["aim: float", "count: int"]))
    assert fray.match(game, "b")["players"][0]["missed"] == 0


def test_a_bot_started_by_hand_says_how_to_run_it(fray):
    fray.run("new", "bot", "connect4", "typescript", ".")
    command = bundle(fray.folder, "main.ts")
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    advice = (
        "This is a bot: set SERVER_NAME and FRAY_TOKEN to play on a server, or try:\n"
        "    fray match connect4 main.ts house\n"
    )
    assert (done.returncode, done.stderr) == (1, advice)


def test_the_manuals_bots_check_and_play_without_a_miss(fray):
    sources = examples("sdk-typescript.md", "typescript")
    bots = [fray.write(f"example{place}.ts", text) for place, text in enumerate(sources)]
    assert len(bots) == 3
    for bot in bots:
        result = fray.match("connect4", bot, "random", "--turn-ms", 0)
        assert (result["end"], result["players"][0]["missed"]) == ("finished", 0), bot
    fray.run("sdk", "connect4", "typescript", ".")
    assert type_errors(fray.folder) == []
