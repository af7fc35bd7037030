"""docs/limits.md and the constants in the sources say the same."""

import functools
import re
from collections import defaultdict

from harness import ROOT

NAME = re.compile(r"\b_?[A-Z][A-Z0-9_]+\b")
DEFINITION = re.compile(
    rf"(?:({NAME.pattern}) =|#define ({NAME.pattern})) +([-+*/<() .\w]+?) *(?:[,;}}]|//|#|$)", re.M
)
SOURCES = {"include": "h", "src": "[ch]", "games": "[ch]", "web": "ts", "sdk": "[pt][ys]"}

# Values are compared in bytes and seconds. A constant's unit is the end of its name.
UNITS = {"KiB": 2**10, "MiB": 2**20, "GiB": 2**30, "ms": 1e-3}
UNITS |= {"minutes": 60, "hour": 3600, "hours": 3600, "days": 86400}
ENDINGS = {"_MIB": 2**20, "_MS": 1e-3, "_HOURS": 3600}

# Bounds in headers that no input can meet, or that only make room for a limit that is listed.
INTERNAL = {
    "CLIENT_MAX_HEADERS",
    "COURSE_MAX_PATIENCE",
    "GRAPH_MAX_REGIONS",
    "METER_MAX_BEAT_MS",
    "NOTE_MAX_SIZE",
    "PILOT_MAX_MISS",
    "STABLE_MAX_BOTS",
    "STATEMENT_MAX_WORDS",
    "VENUE_MAX_SLOTS",
    "VOLUME_MAX_FILE_SIZE",
    "WORK_MAX_OFFERED_MEDIA",
}


@functools.cache
def definitions():
    """For each constant's name, its formula in each file that has one."""
    found = defaultdict(dict, INT32_MAX={"stdint.h": str(2**31 - 1)})
    for folder, ending in SOURCES.items():
        for path in (ROOT / folder).rglob(f"*.{ending}"):
            for plain, macro, formula in DEFINITION.findall(path.read_text()):
                found[plain or macro][str(path.relative_to(ROOT))] = formula
    return found


def worked_out(formula, file="", endings=None):
    def value(match):
        name = match[0]
        formulas = definitions()[name]
        places = [path for path in formulas if path.endswith(file)] or formulas
        assert len(places) == 1, f"{name} must be defined in one file, and is in {list(places)}"
        (place,) = places
        unit = next((size for end, size in (endings or {}).items() if name.endswith(end)), 1)
        return f"({worked_out(formulas[place], place) * unit})"

    return eval(NAME.sub(value, formula), {"__builtins__": {}})


def rows():
    """The first number of each limit that a constant sets, with its formula and its file."""
    for line in (ROOT / "docs/limits.md").read_text().splitlines():
        if row := re.fullmatch(r"\| .* \| (.*) \| .* \| `([^`a-z]+)`(?: in `(.*)`)? \|", line):
            number, unit = re.search(r"(\d[\d,]*(?:\.\d+)?) ?(\w*)", row[1]).groups()
            yield float(number.replace(",", "")) * UNITS.get(unit, 1), row[2], row[3] or ""


def test_each_value_on_the_page_is_that_of_its_constant():
    wrong = [
        f"{formula} is {actual}, and the page says {stated}"
        for stated, formula, file in rows()
        if (actual := worked_out(formula, file, ENDINGS)) != stated
    ]
    assert wrong == []


def test_each_maximum_in_a_header_is_on_the_page():
    listed = {name for _, formula, _ in rows() for name in NAME.findall(formula)}
    declared = {
        name
        for name, places in definitions().items()
        if "MAX" in name.split("_") and any(re.match(r"(src|include)/.*h$", at) for at in places)
    }
    assert declared - listed == INTERNAL


def test_each_file_that_the_page_gives_for_a_limit_exists():
    files = re.findall(r"\| `([\w/]+\.\w+)` \|$", (ROOT / "docs/limits.md").read_text(), re.M)
    assert files
    assert [file for file in files if not (ROOT / file).exists()] == []
