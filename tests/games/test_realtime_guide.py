"""The game of docs/realtime-guide.md. Its page is in tests/web/test_realtime_guide_page.py."""

from exported import export, stream
from guides import follow


def test_the_guide_builds_a_game_that_a_standing_room_serves(fray, serve):
    printed, flags = follow(fray, "realtime-guide.md", "fireflies")
    assert "ok      its types, against the contract" in printed
    assert "fireflies 1.0.0 passes every check" in printed
    assert "warning" not in printed

    updates = stream(export(fray, "fireflies.replay"), 0)
    drawn = {(it.get("class"), it.get("asset")) for each in updates for it in each["changes"]}
    assert {("player", None), ("firefly", "firefly.json")} <= drawn
    result = fray.match("./fireflies", "house", "random", "--set", "seconds=20")
    house, random = (player["score"] for player in result["players"])
    assert (result["end"], house > 2 * random, house > 10) == ("finished", True, True)

    server = serve(*flags)
    assert [room["name"] for room in server.get("/api/rooms")] == ["fireflies"]
    assert "Sunrise in" in server.request("GET", server.get("/api/games/fireflies")["client"]).text
