"""What a game draws is what its replay holds and its page shows, in every tick and view."""

import json
import random

import pytest
from formats import FRAME, read_replay
from sample_games import adder, page_of

TICKS, SEATS = 80, 2

# The game draws the film that the test has made up.
PROJECTOR = """
    local film = require("film")
    function game.render(_, scene, seat)
      local view = film[fray.tick() + 1][(seat or 0) + 1]
      scene:grid(view.grid[1], view.grid[2])
      scene:background(view.background)
      for _, item in ipairs(view.items) do scene:draw(item) end
    end
"""


def lua(value):
    if isinstance(value, dict):
        return "{" + ",".join(f"{key}={lua(each)}" for key, each in value.items()) + "}"
    if isinstance(value, list):
        return "{" + ",".join(map(lua, value)) + "}"
    return json.dumps(value, ensure_ascii=False)


class Artist(random.Random):
    """Makes up scenes, each a few changes away from the last. No value is its field's default."""

    def number(self):
        return self.choice([self.randint(-9, 9), self.randint(-9000, 9000) / 1000, 2e6, -2e6])

    def point(self):
        return [self.number(), self.number()]

    def color(self):
        return f"#{self.randrange(2**24):06x}" + self.choice(["", "80"])

    def item(self, name):
        content = [
            {"shape": "rect", "radius": 0.25},
            {"shape": "circle", "stroke": 0.125},
            {"shape": "line", "points": [self.point() for _ in range(self.randint(1, 5))]},
            {"asset": "dot.svg"},
            {"text": self.choice(["é", "è", 'a "b" </script>', "a", ""]), "align": "left"},
        ]
        extras = [
            {"rotation": self.number() or 1},
            {"opacity": self.choice([0, 0.5])},
            {"action": {"add": self.randrange(3)}},
            {"action": {"add": 7}, "partial": True},
        ]
        item = {"id": name, "position": self.point(), "color": self.color()}
        item |= {"size": [self.randrange(3), self.randrange(3) / 2], "layer": self.randint(-2, 2)}
        return item | self.choice(content) | self.choice([{}, *extras])

    def altered(self, item):
        if points := item.get("points"):
            new = [self.point()]
            paths = [new + points[:-1], new + points, points + new, points[1:] + new, points[:1]]
            return item | {"points": self.choice(paths)}
        return self.choice([item | {"position": self.point()}, self.item(item["id"])])

    def next_view(self, view):
        items = [item for item in view["items"] if self.random() > 0.08]
        items = [self.altered(item) if self.random() < 0.3 else item for item in items]
        unused = sorted({f"é{number}" for number in range(30)} - {item["id"] for item in items})
        for name in self.sample(unused, min(len(unused), self.randrange(3))):
            items.insert(self.randint(0, len(items)), self.item(name))
        if items and self.random() < 0.4:
            items.insert(self.randrange(len(items)), items.pop(self.randrange(len(items))))
        items = self.choices([items, items[::-1], []], [20, 2, 1])[0]
        stage = {"grid": [self.randint(1, 9), 2.5], "background": self.color()}
        return view | (stage if self.random() < 0.1 else {}) | {"items": items}

    def film(self):
        """Seat 1 sees what the spectator does at first; then each seat does so now and then."""
        views = [{"grid": [4, 4], "background": "#102030", "items": []}] * (SEATS + 1)
        for tick in range(TICKS + 1):
            views = [self.next_view(view) for view in views]
            for seat in range(1, SEATS + 1):
                if (seat == 1 and tick < 10) or self.random() < 0.3:
                    views[seat] = views[0]
            yield views


def as_drawn(change):
    item = {key: value for key, value in change.items() if key not in ("type", "after")}
    return {"asset" if key == "assetPath" else key: value for key, value in item.items()}


def play_back(stream):
    """Applies updates as docs/viewer.md says."""
    view = {"items": []}
    for index, update in enumerate(stream):
        assert update["index"] == index
        items = list(view["items"])
        for change in update["changes"]:
            assert as_drawn(change) not in items or "after" in change, "it has not changed"
            ids = [item["id"] for item in items]
            if change["id"] in ids:
                place = ids.index(change["id"])
                del items[place], ids[place]
            if "after" in change:
                place = 0 if change["after"] is None else ids.index(change["after"]) + 1
            if not change.get("removed"):
                items.insert(place, as_drawn(change))
        view = view | {key: update[key] for key in ("grid", "background") if key in update}
        view["items"] = items
        yield view


@pytest.fixture(params=range(4))
def film(fray, request):
    film = list(Artist(request.param).film())
    fray.write("adder/film.lua", "return " + lua(film))
    fray.write("adder/dot.svg", '<svg xmlns="http://www.w3.org/2000/svg"/>')
    game = adder(fray, PROJECTOR, f"max_ticks = {TICKS},")
    fray.run("match", game, "--players", SEATS, "--record", "match.replay")
    return film


def test_the_pages_changes_rebuild_every_view(fray, film):
    page, _ = page_of(fray)
    for seat in range(SEATS + 1):
        shown = play_back(page["streams"][page["streamOf"][seat]])
        for tick, (view, drawn) in enumerate(zip(shown, film, strict=True)):
            assert view == drawn[seat], f"tick {tick}, view {seat}"


def test_the_files_changes_rebuild_every_view(fray, film):
    def measures(pair):
        return [round(number * 1000) for number in pair]

    frames = read_replay(fray).records(FRAME)
    for frame, views in zip(frames, film, strict=True):
        for (stage, items), view in zip(frame.value["views"], views, strict=True):
            assert stage[:2] == measures(view["grid"])
            for item, drawn in zip(items, view["items"], strict=True):
                assert (item["id"].decode(), item["layer"]) == (drawn["id"], drawn["layer"])
                assert [item["x"], item["y"]] == measures(drawn["position"])
                assert f"#{item['color'] % 2**32:08x}" == (drawn["color"] + "ff")[:9]
                assert item["points"] == [[*measures(p), 0] for p in drawn.get("points", [])]
    fray.run("replay", "verify", "match.replay")


def test_seats_that_see_what_the_spectator_does_share_its_stream(fray):
    game = adder(fray, "function game.render(_, s, seat) s:draw { text = tostring(seat == 2) } end")
    fray.run("match", game, "--players", 3, "--record", "match.replay")
    assert page_of(fray)[0]["streamOf"] == [0, 0, 1, 0]


@pytest.mark.parametrize(("parameters", "calls"), [("_, s", 1), ("_, s, seat", 4), ("...", 4)])
def test_a_render_that_has_no_seat_runs_once_for_all_views(fray, parameters, calls):
    game = adder(fray, f'function game.render({parameters}) print("drawn at", fray.tick()) end')
    done = fray.run("match", game, "--players", 3, "--record", "match.replay")
    assert done.stderr.count("drawn at\t2") == calls


@pytest.mark.parametrize("asset", ["missing.svg", "game.lua", "../outside.svg"])
def test_only_pictures_of_the_games_own_reach_the_page(fray, asset):
    fray.write("outside.svg", "<svg/>")
    game = adder(fray, f"function game.render(_, scene) scene:draw {{ asset = '{asset}' }} end")
    messages = fray.run("match", game, "random", "--record", "match.replay").stderr
    assert messages.count("a placeholder is drawn") == 1
    assert page_of(fray)[0]["assets"] == {}
