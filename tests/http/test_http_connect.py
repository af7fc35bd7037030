"""A Battlesnake plays on a Fray server, through `fray connect`."""

import serving
from connecting import aim


def test_a_battlesnake_is_told_of_a_match_on_a_server_as_of_a_local_one(fray, serve):
    snake = serve()
    with serving.Server(fray) as host:
        match = host.create("snake", ["remote"], options={"width": 9}, turn_ms=0, max_ticks=4)
        aim(fray, host.url, match)
        fray.run("connect", snake.url)
        result = host.wait_until_ended(match["id"])["result"]
    assert (result["ticks"], result["players"][0]["missed"]) == (4, 0)
    assert snake.verbs() == ["greet", "start", *["move"] * 4, "end"]
    assert [(body["turn"], body["board"]["width"]) for body in snake.bodies("move")] == [
        (turn, 9) for turn in range(4)
    ]
