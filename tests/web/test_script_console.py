"""A mapper tests a script from the page's console, in Chromium."""

import pytest
from court_page import CourtTab
from harness import write_files
from mounted_maps import YARD, plain
from playwright.sync_api import expect

SCRIPT = """local fray = require("fray")
print("<b>loaded</b>")
fray.on_tick(function() assert(fray.tick() ~= 5, "too early") end)
fray.on_touch("crate", function() end)
"""


@pytest.mark.acceptance
def test_the_host_sees_prints_warnings_the_profile_and_a_broken_save(fray, serve, visit):
    work = write_files(fray.folder / "work", {"my.map": plain(), "my.lua": SCRIPT})
    server = serve("--games", YARD)
    match = server.create("yard", ["human"], options={"map": str(work / "my.map")})
    tab = CourtTab(visit, server, match).loaded()
    lines = tab.page.locator(".game-console .log-lines")
    tab.keyboard.press("Backquote")
    expect(lines).to_contain_text("<b>loaded</b>")
    expect(lines.locator('[data-kind="error"]').last).to_contain_text("work/my.lua:3: too early")
    tab.type_command("scripts")
    expect(lines).to_contain_text("work/my.lua: running")

    write_files(work, {"my.lua": "\nif"})
    expect(lines.locator('[data-kind="error"]').last).to_contain_text("work/my.lua:2: ")
    tab.keyboard.press("Escape")
    expect(tab.page.locator(".map-notice")).to_contain_text("work/my.lua:2: ")
    write_files(work, {"my.lua": SCRIPT})
    expect(tab.page.locator(".map-notice")).to_have_count(0)
    tab.page.close()
