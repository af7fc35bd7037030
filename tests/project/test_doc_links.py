"""The manual's links lead somewhere, and the README leads to all of it."""

import functools
import re
from urllib.parse import unquote

from harness import ROOT

DOCS = sorted((ROOT / "docs").glob("*.md"))
PAGES = [ROOT / "README.md", ROOT / "DEVELOPERS.md", *DOCS]


def prose_of(page):
    return re.sub(r"^ *```.*?^ *```", "", page.read_text(encoding="utf-8"), flags=re.M | re.S)


@functools.cache
def anchors_of(page):
    """As GitHub makes them from headings."""
    headings = re.findall(r"^#+ (.*)", prose_of(page), re.M)
    slugs = [re.sub(r"[^\w -]", "", each.lower()).replace(" ", "-") for each in headings]
    repeats = [slugs[:place].count(slug) for place, slug in enumerate(slugs)]
    return {f"{slug}-{n}" if n else slug for slug, n in zip(slugs, repeats, strict=True)}


def links_of(page):
    """The file and the anchor of each that stays within the project."""
    text = re.sub(r"(`+).+?\1", "", prose_of(page))
    for link in re.findall(r"\]\((?!https?:)([^)\s]+)\)", text):
        path, _, anchor = unquote(link).partition("#")
        yield (page.parent / path).resolve() if path else page, anchor


def test_every_link_names_a_file_and_a_heading_that_exist():
    broken = [
        f"{page.name}: {target.name}#{anchor}"
        for page in PAGES
        for target, anchor in links_of(page)
        if not target.exists() or (anchor and anchor not in anchors_of(target))
    ]
    assert broken == []


def test_the_readme_links_to_every_page():
    assert set(DOCS) - {target for target, _ in links_of(ROOT / "README.md")} == set()


def test_every_picture_is_shown():
    shown = {target for page in PAGES for target, _ in links_of(page)}
    assert set((ROOT / "docs/images").iterdir()) - shown == set()
