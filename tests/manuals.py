"""Reads what the manual and the commands' help say."""

import re

from harness import ROOT


def examples(page, language, holding=""):
    """The blocks of code on a page of docs/ that are in this language, and hold these words."""
    blocks = re.findall(rf"```{language}\n(.*?)```", (ROOT / "docs" / page).read_text(), re.DOTALL)
    return [block for block in blocks if holding in block]


def commands_in(listing):
    return re.findall(r"^  fray ([a-z]+(?: [a-z]+)?) ", listing, re.MULTILINE)


def flags_in(explanation):
    return re.findall(r"^  (--[a-z-]+)", explanation, re.MULTILINE)
