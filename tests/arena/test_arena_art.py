"""Arena's models, sounds and icons, as its files have them."""

import re
import wave
from collections import Counter

import numpy
from arena_art import ctf, models
from PIL import Image
from proving_ground import ARENA


def files_like(pattern):
    found = list(ARENA.glob(pattern))
    assert found, pattern
    return found


def read_frames(path):
    """The faces of each object, as arrays of their corners with z up."""
    frames, corners = {}, []
    for keyword, *words in map(str.split, path.read_text().splitlines()):
        if keyword == "o":
            faces = frames[words[0]] = []
        elif keyword == "v":
            x, up, right = map(float, words)
            corners.append((x, -right, up))
        elif keyword == "f":
            faces.append(numpy.array([corners[int(word)] for word in words]))
    return frames


def test_the_models_are_as_their_scripts_write_them():
    for name, content in (models.files() | ctf.models()).items():
        assert (ARENA / name).read_bytes() == content, name


def test_every_model_and_sound_that_the_game_names_is_there():
    sources = [path for path in ARENA.rglob("*") if path.suffix in (".c", ".json", ".ts")]
    pattern = r'"((?:models|sounds|icons)/\w+\.\w+)"'
    named = {name for path in sources for name in re.findall(pattern, path.read_text())}
    assert len(named) > 40
    assert [name for name in named if not (ARENA / name).exists()] == []


def test_models_are_closed_face_outward_and_use_the_shared_materials():
    materials = set(re.findall(r"newmtl (.*)", (ARENA / "models/arena.mtl").read_text()))
    for path in files_like("**/models/*.obj"):
        assert set(re.findall(r"usemtl (.*)", path.read_text())) <= materials, path.name
        faces = next(iter(read_frames(path).values()))
        edges = Counter((*face[i - 1], *face[i]) for face in faces for i in range(len(face)))
        assert edges == {edge[3:] + edge[:3]: count for edge, count in edges.items()}, path.name
        fans = [face[[0, i - 1, i]] for face in faces for i in range(2, len(face))]
        assert numpy.linalg.det(fans).sum() > 0, path.name


def test_the_robot_stands_on_the_floor_and_its_wreck_lies_there():
    frames = read_frames(ARENA / "models/robot.obj")
    heights = {name: numpy.concatenate(faces)[:, 2] for name, faces in frames.items()}
    for name, top in ("stand1", 36), ("crouch1", 8), ("die6", -5):  # A third of its height.
        assert -27 < heights[name].min() <= -24, name
        assert top - 6 < heights[name].max() <= top, name


def test_no_sound_clicks_or_clips():
    for path in files_like("**/sounds/*.wav"):
        with wave.open(str(path)) as file:
            assert file.getnchannels() == 1
            samples = numpy.frombuffer(file.readframes(file.getnframes()), "<i2") / 32768
        assert 0.1 < abs(samples).max() < 0.9, path.name
        assert max(abs(samples[0]), abs(samples[-1]), abs(samples.mean())) < 0.01, path.name


def test_icons_are_white_on_clear():
    for path in files_like("icons/*.png"):
        with Image.open(path) as icon:
            assert (icon.size, icon.getextrema()) == ((64, 64), ((255, 255), (0, 255))), path.name


def test_a_page_has_little_to_load():
    for folder, most in ("models", 600_000), ("sounds", 700_000), ("icons", 20_000):
        assert 0 < sum(path.stat().st_size for path in (ARENA / folder).iterdir()) < most
