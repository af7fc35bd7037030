"""Browsing replays, and opening a replay file."""

import pytest
from playwright.sync_api import expect

DROP = """([name, bytes]) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([new Uint8Array(bytes)], name));
    for (const type of ["dragenter", "drop"]) {
        const event = new DragEvent(type, { dataTransfer, bubbles: true });
        document.querySelector("nav").dispatchEvent(event);
    }
}"""


def finished(server, game, **members):
    match = server.create(game, ["random", "random"], pace_ms=0, **members)
    return server.wait_until_ended(match["id"])


@pytest.mark.acceptance
def test_a_public_replay_is_found_watched_saved_and_dropped_back_in(server, visit):
    match = finished(server, "connect4", public=True, names=["<u>Ada</u>", "Bob"], seed="secret")
    finished(server, "battleship", public=True, max_ticks=3)
    private = finished(server, "connect4")
    visitor = visit(server, "/replays")
    page = visitor.page
    visitor.expect_heading("No replays yet")
    visitor.field("Public").check()
    rows = page.get_by_role("list", name="Replays").get_by_role("link")
    expect(rows).to_contain_text(["Battleship", "<u>Ada</u>"])
    visitor.field("Game").select_option("connect4")
    expect(rows).to_have_count(1)
    rows.click()

    expect(page.locator(".stage canvas")).to_be_visible()
    page.keyboard.press("End")
    page.keyboard.press("v")
    expect(page.locator(".stage")).to_have_attribute("data-tick", str(match["result"]["ticks"]))
    expect(visitor.button("Spectator")).to_have_attribute("aria-pressed", "true")
    expect(page.locator(".player:disabled")).to_have_count(2)
    visitor.button("Details and shortcuts").click()
    expect(page.get_by_role("dialog")).not_to_contain_text("Seed")
    page.keyboard.press("Escape")
    name, saved = visitor.download("Download")

    page.go_back()
    expect(rows).to_have_count(1)
    page.evaluate(DROP, ["notes.txt", list(b"no replay at all")])
    visitor.expect_heading("“notes.txt” cannot be shown")
    page.evaluate(DROP, [name, list(saved.read_bytes())])
    expect(page.locator(".player .name")).to_have_text(["<u>Ada</u>", "Bob"])
    page.go_back()
    page.locator("input[type=file]").set_input_files(saved)
    expect(page.locator(".stage canvas")).to_be_visible()

    page.goto(f"/m/{private['id']}/replay")
    visitor.expect_heading("This match is private")
    visitor.page.get_by_role("main").get_by_role("link", name="Sign in").click()
    visitor.field("Token").fill(server.admin)
    page.keyboard.press("Enter")
    expect(page.locator(".player:enabled")).to_have_count(2)


@pytest.mark.acceptance
def test_older_replays_come_a_page_at_a_time(serve, visit):
    server = serve()
    ids = [finished(server, "connect4", public=True, max_ticks=1)["id"] for _ in range(103)]
    visitor = visit(server, "/replays?show=public")
    rows = visitor.page.get_by_role("list", name="Replays").get_by_role("link")
    expect(rows).to_have_count(100)
    visitor.button("Show older matches").click()
    expect(rows).to_have_count(103)
    addresses = rows.evaluate_all("rows => rows.map(row => row.pathname)")
    assert addresses == [f"/m/{match_id}/replay" for match_id in reversed(ids)]
    expect(visitor.button("Show older matches")).to_be_hidden()
