"""Writes the reference for scripts, from the annotations that `fray sdk arena lua` gives."""

import argparse
import re
import subprocess
import tempfile
from collections.abc import Iterable, Iterator
from pathlib import Path

from lua_annotations import Entry, Member, Section, read_entries, read_sections

ROOT = Path(__file__).resolve().parent.parent
NOTICE = "<!-- `make reference` writes this page from {}. -->"

ENGINE_OPENING = f"""\
{NOTICE.format("templates/annotations")}
# Reference for scripts

What every game gives a map's script or a mod, as `local fray = require("fray")`. Arena adds
[its own hooks, functions and fields](arena-reference.md), and [the guide](modding.md) shows them
in use. A `?` marks what may be left out, or be `nil`."""

ARENA_OPENING = f"""\
{NOTICE.format("the declarations in games/arena")}
# Arena's reference for scripts

What arena adds to [the engine's reference](script-reference.md), which has the other types.
[Modding arena](arena-modding.md) explains it. A `?` marks what may be left out, or be `nil`."""

FIRST = ["Hooks", "Classes", "Entities"]
LAST = ["Constants", "Lua's own library"]


def short(name: str) -> str:
    return re.sub(r"\b(fray|game)\.(?=[A-Z])", "", name)


def table(headings: list[str], rows: Iterable[list[str]]) -> list[str]:
    lines = [headings, ["---"] * len(headings), *rows]
    text = "\n".join(
        "| " + " | ".join(cell.replace("|", r"\|") for cell in line) + " |" for line in lines
    )
    return [text] if len(lines) > 2 else []


def marked(member: Member) -> str:
    return member.name + "?" * member.optional


def meaning_of(function: Entry) -> str:
    notes = [f"`{each.name}`: {each.description}" for each in function.members if each.description]
    notes += [f"→ {each.description}" for each in function.results if each.description]
    return "<br>".join([function.description, *notes])


class Page:
    def __init__(self, known: dict[str, Entry]) -> None:
        self.known = known

    def parameter(self, member: Member) -> str:
        """A function is shown as a script writes it."""
        alias = self.known.get(member.type)
        kind = alias.base if alias and alias.kind == "alias" else member.type
        if called := re.match(r"fun\((.*?)\)", kind):
            return "function(" + ", ".join(re.findall(r"(\w+)\??:", called[1])) + ")"
        return f"{marked(member)}: {short(member.type)}"

    def signature(self, function: Entry) -> str:
        parameters = [self.parameter(each) for each in function.members]
        if function.name.startswith("fray.on_"):
            parameters = [re.sub(r"\??: \w+$", "?", each) for each in parameters]
        results = ", ".join(short(each.type) for each in function.results)
        return f"`{function.name}({', '.join(parameters)})`" + f" → `{results}`" * bool(results)

    def functions(self, heading: str, functions: list[Entry]) -> list[str]:
        return table(
            [heading, "Meaning"],
            ([self.signature(each), meaning_of(each)] for each in functions),
        )

    def values(self, alias: Entry) -> list[list[str]]:
        """Those with one description go together. One that has a constant is described there."""
        constants = {(each.type, each.description) for each in self.known["fray"].members}
        groups: dict[str, list[str]] = {}
        for value in alias.members:
            described = (value.name, value.description) in constants
            groups.setdefault("" if described else value.description, []).append(f"`{value.name}`")
        return [[", ".join(names), description] for description, names in groups.items()]

    def aliases(self, aliases: list[Entry]) -> list[str]:
        if len(aliases) == 1 and not aliases[0].description:
            return table([short(aliases[0].name), "Meaning"], self.values(aliases[0]))
        rows = []
        for alias in aliases:
            lines = [f"`{short(alias.base)}`" * bool(alias.base), alias.description]
            lines += [": ".join(filter(None, value)) for value in self.values(alias)]
            rows.append([f"`{short(alias.name)}`", "<br>".join(filter(None, lines))])
        return table(["Type", "Is"], rows)

    def record(self, record: Entry, methods: list[Entry], alone: bool) -> Iterator[str]:
        if record.name.startswith("game.on_"):
            hook = self.known[record.name.replace("game.", "fray.")]
            yield from [f"### {hook.name}", f"{self.signature(hook)}: {hook.description}"]
        elif not alone and record.name != "fray":
            more = f" It also has the fields of `{short(record.base)}`." * bool(record.base)
            yield from [f"### {short(record.name)}", (record.description + more).strip()]
        yield from table(
            ["Name", "Type", "Meaning"],
            (
                [
                    f"`{'fray.' * (record.name == 'fray')}{marked(each)}`",
                    f"`{short(each.type)}`",
                    each.description,
                ]
                for each in record.members
                if not each.name.startswith("[")
            ),
        )
        yield from self.functions("Method", methods)

    def section(self, section: Section) -> Iterator[str]:
        """Hooks with details are shown with those, and methods with their class."""
        entries = [each for each in section.entries if not each.name.startswith("game.arguments.")]
        functions = [
            each
            for each in entries
            if each.kind == "function" and each.name.replace("fray.", "game.") not in self.known
        ]
        yield "\n".join(section.prose)
        yield from self.functions("Function", [each for each in functions if ":" not in each.name])
        yield from self.aliases([each for each in entries if each.kind == "alias"])
        for record in (each for each in entries if each.kind == "class"):
            methods = [each for each in functions if each.name.startswith(short(record.name) + ":")]
            yield from self.record(record, methods, alone=len(entries) == 1)

    def text(self, opening: str, sections: dict[str, Section]) -> str:
        shown = {name: each for name, each in sections.items() if name and each.entries}
        parts = [opening, " · ".join(f"[{name}](#{anchor(name)})" for name in shown)]
        for name, section in shown.items():
            parts += [f"## {name}", *self.section(section)]
        return "\n\n".join(filter(None, parts)) + "\n"


def anchor(heading: str) -> str:
    return re.sub(r"[^\w-]", "", heading.lower().replace(" ", "-"))


def pages(library: Path) -> dict[str, str]:
    """By their names in docs/, from the folder of arena's annotations."""
    engine = read_sections(library / "fray.lua", library / "script.lua")
    order = [*FIRST, *(name for name in engine if name not in FIRST + LAST), *LAST]
    page = Page(read_entries(*library.glob("*.lua")))
    return {
        "script-reference.md": page.text(ENGINE_OPENING, {name: engine[name] for name in order}),
        "arena-reference.md": page.text(ARENA_OPENING, read_sections(library / "declared.lua")),
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program", nargs="?", default=ROOT / "build/fray", help="a built fray")
    with tempfile.TemporaryDirectory() as folder:
        command = [parser.parse_args().program, "sdk", "arena", "lua", folder]
        subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
        for name, text in pages(Path(folder) / ".fray").items():
            (ROOT / "docs" / name).write_text(text)


if __name__ == "__main__":
    main()
