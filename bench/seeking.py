"""How long the exported page of a 3D replay takes to open and to seek, in Chromium."""

import os
import random
import shutil
import time
from dataclasses import dataclass
from pathlib import Path

from playwright.sync_api import Browser, ViewportSize, sync_playwright
from servers import CORES

SEEKS = 30
WINDOW: ViewportSize = {"width": 480, "height": 360}  # Without a graphics card, pixels are dear.
FLAGS = ["--disable-background-networking", "--disable-gpu", "--enable-unsafe-swiftshader"]
PATIENCE_MS = 120_000

# The stage says which tick it has drawn.
SEEK = """([tick, view]) => new Promise((resolve) => {
    const stage = document.querySelector(".stage");
    const began = performance.now();
    const observer = new MutationObserver(() => {
        if (stage.dataset.tick !== String(tick)) return;
        observer.disconnect();
        resolve(performance.now() - began);
    });
    observer.observe(stage, { attributes: true });
    history.replaceState(null, "", `#tick=${tick}&view=${view}`);
    dispatchEvent(new HashChangeEvent("hashchange"));
})"""


@dataclass
class Viewing:
    opening_seconds: float  # Until the first picture, with the level lit.
    heap_mib: float  # Of JavaScript, after the seeks.
    seeks_ms: list[float]


def view_in(browser: Browser, path: Path, ticks: int, seats: int) -> Viewing:
    """Seeks to random ticks, each in a random view."""
    chance = random.Random(1)
    goals = [[tick, chance.randint(0, seats)] for tick in chance.sample(range(1, ticks), SEEKS)]
    with browser.new_page(viewport=WINDOW) as page:
        began = time.perf_counter()
        page.goto(f"{path.as_uri()}#tick=0", timeout=PATIENCE_MS)
        page.locator(".stage[data-tick='0']").wait_for(timeout=PATIENCE_MS)
        opened = time.perf_counter()
        seeks = [page.evaluate(SEEK, goal) for goal in goals]
        heap = page.context.new_cdp_session(page).send("Runtime.getHeapUsage")
    return Viewing(opened - began, heap["usedSize"] / 2**20, seeks)


def view(path: Path, ticks: int, seats: int) -> Viewing:
    """The browser has every core, as it stands in for a graphics card too."""
    own = os.sched_getaffinity(0)
    os.sched_setaffinity(0, CORES)
    with sync_playwright() as playwright:
        os.sched_setaffinity(0, own)
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=FLAGS)
        return view_in(browser, path, ticks, seats)
