"""A Chromium for the whole session, and ways to open replays and the app in it."""

import shutil
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import pytest
from app_visitor import Visitor
from playwright.sync_api import Browser, Playwright, sync_playwright
from replay_builder import Json
from viewer_page import OpenReplay, Viewer, write_page

CHROMIUM_FLAGS = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-gpu",
    "--disable-quic",
    "--disable-sync",
    "--enable-unsafe-swiftshader",
    "--no-first-run",
]


@pytest.fixture(scope="session")
def playwright() -> Iterator[Playwright]:
    with sync_playwright() as started:
        yield started


def launch(playwright: Playwright, name: str) -> Browser:
    program = shutil.which(name)
    assert program, f"these tests need {name} on PATH"
    return playwright.chromium.launch(executable_path=program, args=CHROMIUM_FLAGS)


@pytest.fixture(scope="session")
def whole_browser(playwright: Playwright) -> Browser:
    return launch(playwright, "chromium")


@pytest.fixture(scope="session")
def browser(request: pytest.FixtureRequest, playwright: Playwright) -> Browser:
    """For the quick tests, Chromium without its windows, at half the cost.

    That cannot lock the pointer, so a file whose quick tests do puts `whole_browser` in its place.
    """
    if any(test.get_closest_marker("acceptance") for test in request.session.items):
        return request.getfixturevalue("whole_browser")
    return launch(playwright, "chromium-headless-shell")


@pytest.fixture
def open_replay(browser: Browser, tmp_path: Path) -> Iterator[OpenReplay]:
    """Opens a replay from a file. The test fails if the page logs an error or makes a request."""
    viewers: list[Viewer] = []

    def open_replay(replay: Json, fragment: str = "#tick=0", **options: Any) -> Viewer:
        path = write_page(tmp_path / f"replay{len(viewers)}.html", replay)
        viewers.append(Viewer(browser, path, fragment, **options))
        return viewers[-1]

    yield open_replay
    for viewer in viewers:
        viewer.page.close()
    assert [problem for viewer in viewers for problem in viewer.problems] == []


@pytest.fixture
def visit(browser: Browser) -> Iterator[Callable[..., Visitor]]:
    """Opens a page of the app in a new browser. The test fails if that has any problems."""
    visitors: list[Visitor] = []

    def visit(server: Any, path: str, **options: bool) -> Visitor:
        visitors.append(Visitor(browser, server, **options))
        visitors[-1].page.goto(path)
        return visitors[-1]

    yield visit
    for visitor in visitors:
        visitor.context.close()
    assert [problem for visitor in visitors for problem in visitor.problems] == []
