"""The compiler holds a game's client module to web/client/contract.ts."""

import json
import re
import subprocess

import pytest
from harness import ROOT
from manuals import examples
from toolchains import NODE_TOOLS

FAITHFUL = """
import type { ClientGame, ClientModule, GameTypes } from "fray-client";

interface Types extends GameTypes {
  data: { ammo: number };
  events: { hit: { points: number } };
  entities: { spark: { life: number } };
  action: { fire: boolean };
}

export default {
  name: "duel",
  author: "Ada",
  create: (engine): ClientGame<Types> => ({
    events: { hit: ({ points }) => engine.print(points.toFixed()) },
    entities: { spark: { think: (spark) => spark.data.life < 0 && spark.remove() } },
    init: () => engine.spawn("spark", { position: { x: 0, y: 0 }, data: { life: 1 } }),
    input: () => engine.send({ fire: true }),
    calcView: () => engine.calcView(),
    drawOverlay: (hud) => hud.text(`${engine.data?.ammo}`, 1, 1),
  }),
} satisfies ClientModule<Types>;
"""

# What is changed, into what, and a word of the compiler's complaint.
DRIFTS = {
    "no_author": ('author: "Ada",', "", "author"),
    "misspelt_hook": ("drawOverlay:", "drawOverLay:", "drawOverLay"),
    "wrong_result": ("engine.calcView()", "({ x: 0, y: 0 })", "position"),
    "narrower_parameter": ("(hud) => hud.text(", "(hud: string) => hud.concat(", "Hud"),
    "unknown_engine_call": ("engine.print", "engine.log", "log"),
    "unknown_event": ("{ hit: (", "{ miss: (", "miss"),
    "unknown_class": ('spawn("spark"', 'spawn("smoke"', "smoke"),
    "unknown_datum": ("data?.ammo", "data?.armour", "armour"),
    "wrong_action": ("fire: true", "fire: 1", "boolean"),
}


@pytest.fixture(scope="module")
def complaints(tmp_path_factory: pytest.TempPathFactory) -> dict[str, str]:
    """What one run of the compiler, with the project's settings, says of each module."""
    folder = tmp_path_factory.mktemp("modules")
    (folder / "faithful.mts").write_text(FAITHFUL)
    modules = [block for block in examples("client.md", "ts") if block.startswith("import ")]
    assert len(modules) == 2
    for index, module in enumerate(modules):
        (folder / f"manual{index}.mts").write_text(module)
    for name, (old, new, _) in DRIFTS.items():
        assert FAITHFUL.count(old) == 1
        (folder / f"{name}.mts").write_text(FAITHFUL.replace(old, new))
    settings = {"extends": str(ROOT / "tsconfig.json"), "include": ["*.mts"]}
    (folder / "tsconfig.json").write_text(json.dumps(settings))
    command = [NODE_TOOLS / "tsc", "--pretty", "false"]
    output = subprocess.run(command, cwd=folder, capture_output=True, text=True, check=False).stdout
    found: dict[str, str] = {}
    for name, text in re.findall(r"^(\w+)\.mts\((.*(?:\n .*)*)", output, re.MULTILINE):
        found[name] = found.get(name, "") + text
    return found


def test_a_faithful_module_and_the_manuals_pass(complaints: dict[str, str]) -> None:
    assert complaints.keys() == DRIFTS.keys()


@pytest.mark.parametrize("drift", DRIFTS)
def test_a_module_that_drifts_fails_the_type_check(complaints: dict[str, str], drift: str) -> None:
    assert DRIFTS[drift][2] in complaints[drift]
