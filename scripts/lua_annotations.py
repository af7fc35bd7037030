"""Reads annotations for the Lua language server, as far as Fray's own files use them."""

import re
from dataclasses import dataclass, field
from pathlib import Path

TEMPLATES = Path(__file__).resolve().parent.parent / "templates/annotations"
HEADING = "-- ## "
FUNCTION = re.compile(r"^function ([\w.:]+)\(", re.MULTILINE)


@dataclass
class Member:
    """A field, a parameter, a result, or one of an alias's values."""

    name: str
    type: str
    description: str
    optional: bool = False


@dataclass
class Entry:
    """A function, a class or an alias."""

    kind: str
    name: str
    description: str = ""
    base: str = ""  # What a class extends, or an alias stands for.
    members: list[Member] = field(default_factory=list)
    results: list[Member] = field(default_factory=list)


@dataclass
class Section:
    prose: list[str] = field(default_factory=list)
    entries: list[Entry] = field(default_factory=list)


def split_type(text: str) -> tuple[str, str]:
    """A type ends at the first space that is outside brackets, and follows no colon or comma."""
    depth = 0
    for place, letter in enumerate(text):
        depth += (letter in "({<[") - (letter in ")}>]")
        if letter == " " and depth == 0 and text[place - 1] not in ":,":
            return text[:place], text[place + 1 :]
    return text, ""


def read_member(text: str) -> Member:
    name, _, rest = text.partition(" ")
    return Member(name.removesuffix("?"), *split_type(rest), optional=name.endswith("?"))


def read_result(text: str) -> Member:
    kind, rest = split_type(text)
    name, _, description = rest.partition(" ")
    return Member(name, kind, description)


def read_tag(entry: Entry, tag: str, text: str) -> None:
    if tag in ("class", "alias"):
        name, _, entry.base = text.removeprefix("(partial) ").partition(" ")
        entry.kind, entry.name = tag, name.removesuffix(":")
    elif tag in ("field", "param"):
        entry.members.append(read_member(text))
    elif tag == "return":
        entry.results.append(read_result(text))


def read_entry(block: str) -> Entry | None:
    function = FUNCTION.search(block)
    entry = Entry("function", function[1] if function else "")
    said: list[str] = []  # It is about what comes next.
    for line in re.findall(r"^---(.*)", block, re.MULTILINE):
        if line.startswith("| "):
            value, _, description = line.removeprefix("| ").partition(" # ")
            entry.members.append(Member(value, "", description))
        elif not line.startswith("@"):
            said.append(line)
        else:
            tag, _, text = line.removeprefix("@").partition(" ")
            read_tag(entry, tag, text)
            described = entry.members[-1] if tag == "field" else entry
            described.description = " ".join(filter(None, [described.description, *said]))
            said = []
    entry.description = " ".join(filter(None, [entry.description, *said]))
    return entry if entry.name else None


def add_entry(section: Section, entry: Entry) -> None:
    """A class that is declared again gains members."""
    earlier = next((each for each in section.entries if each.name == entry.name), None)
    if earlier:
        earlier.members += entry.members
        earlier.description = earlier.description or entry.description
        earlier.base = earlier.base or entry.base
    else:
        section.entries.append(entry)


def read_sections(*paths: Path) -> dict[str, Section]:
    """By heading. What comes before a file's first is under the empty one."""
    sections: dict[str, Section] = {}
    for path in paths:
        section = sections.setdefault("", Section())
        for block in path.read_text().split("\n\n"):
            if block.startswith(HEADING):
                heading, *prose = block.splitlines()
                section = sections.setdefault(heading.removeprefix(HEADING), Section())
                section.prose += [line.removeprefix("--").strip() for line in prose]
            elif entry := read_entry(block):
                add_entry(section, entry)
    return sections


def read_entries(*paths: Path) -> dict[str, Entry]:
    """By name, whatever their sections."""
    whole = Section()
    for section in read_sections(*paths).values():
        for entry in section.entries:
            add_entry(whole, entry)
    return {entry.name: entry for entry in whole.entries}
