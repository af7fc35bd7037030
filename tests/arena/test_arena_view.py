"""What arena sends to a seat's page, and to a spectator's."""

import json
import re

import pytest
from entity_maps import box, map_of
from following import Follower
from proving_ground import BUILT_ARENA, spawn
from serving import Server

pytestmark = pytest.mark.acceptance

WALL = box((480, -1024, 0), (520, 1024, 512))


def data_of(snapshot, name):
    return json.loads(snapshot.item(name)["data"])


def ids_seen_by(follower):
    every = {item["id"].decode() for each in follower.snapshots for item in each.scene[1]}
    return {name for name in every if name.startswith(("vitals", "streak"))}


@pytest.mark.parametrize(("brushes", "streaks"), [([], {"streak1"}), ([WALL], set())])
def test_a_seat_gets_its_own_vitals_and_only_the_shots_that_it_can_see(fray, brushes, streaks):
    fray.write("ground.map", map_of(spawn(0, 0), spawn(1000, 0), brushes=brushes))
    options = {"map": str(fray.folder / "ground.map"), "countdown": 0}
    with Server(fray) as server:
        match = server.create("arena", ["human", "human"], options=options)
        with (
            Follower(server, match, 1) as shooter,
            Follower(server, match, 2) as other,
            Follower(server, match, 0, server.admin) as viewer,
        ):
            shooter.start()
            other.start()
            shooter.snapshot(lambda snapshot: snapshot.tick > 0)
            while data_of(shooter.snapshots[-1], "vitals1")["ammo"] > 97:
                shooter.act(fire=True, yaw=90)
                shooter.snapshot()
            for follower in other, viewer:
                follower.snapshot(lambda snapshot: snapshot.tick >= shooter.snapshots[-1].tick - 4)

    assert ids_seen_by(other) == {"vitals2", *streaks}
    assert ids_seen_by(viewer) == {"vitals1", "vitals2", "streak1"}
    shots = [data for name, data in other.cues("sound") if name == "sounds/machine_gun.wav"]
    assert {shot["maker"] for shot in shots} == {1}
    assert data_of(other.snapshots[-1], "@data")["rows"] == [[1, 0, 0, 0], [2, 0, 0, 0]]
    guns = data_of(other.snapshots[-1], "armory")["guns"]
    assert [gun["ticks"] for gun in guns] == [24, 6, 60, 48, 48, 3, 90, 6]


def test_every_model_sound_and_icon_is_loaded_ahead(fray):
    with Server(fray) as server:
        match = server.create("arena", ["human"])
        with Follower(server, match) as follower:
            follower.start()
    assets = dict(follower.cues("asset"))
    patterns = "models/*.obj", "sounds/*.wav", "icons/*.png"
    files = {
        str(path.relative_to(BUILT_ARENA))
        for pattern in patterns
        for path in BUILT_ARENA.glob(pattern)
    }
    assert {name for name in assets if re.match("models/|sounds/|icons/", name)} == files
