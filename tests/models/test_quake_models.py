"""Quake's .mdl, as clients get it."""

import io
import random
import struct

import pytest
from model_files import PALETTE, SAMPLES, TRIANGLE, bake, frame, mdl, read_mdl
from PIL import Image
from sprite_games import delays, runs


def picture(model, name):
    return Image.open(io.BytesIO(model.media[name]))


def colors(palette, pixels, shown):
    return b"".join(
        palette[3 * each : 3 * each + 3] if shown(each) else bytes(3) for each in pixels
    )


def assert_same(model, data, palette):
    skins, triangles, frames = read_mdl(data)
    coats = model.description["surfaces"][0]["coats"]
    for coat, skin in zip(coats, skins, strict=True):
        lit = picture(model, coat["picture"]).convert("RGB").tobytes()
        assert lit == colors(palette, skin, lambda each: each < 224)
        glow = (
            picture(model, coat["glow"]).convert("RGB").tobytes()
            if coat["glow"]
            else bytes(len(lit))
        )
        assert glow == colors(palette, skin, lambda each: each >= 224)
    assert len(model.description["frames"]) == len(frames)
    for baked, clockwise in zip(model.triangles, triangles, strict=True):
        for vertex, (point, *place) in zip(baked, reversed(clockwise), strict=True):
            found, wanted = list(model.vertices[vertex][:2]), place
            for index in {0, len(frames) // 2, len(frames) - 1}:
                found += model.point(vertex, index)
                wanted += frames[index][point]
            assert max(abs(one - other) for one, other in zip(found, wanted, strict=True)) < 0.002


@pytest.mark.skipif(not SAMPLES.exists(), reason=f"there are no samples in {SAMPLES}")
def test_every_sample_has_the_triangles_frames_and_skins_of_its_file(fray):
    files = {path.name: path.read_bytes() for path in SAMPLES.glob("progs/*.mdl")}
    palette = (SAMPLES / "palette.lmp").read_bytes()
    models, warnings = bake(fray, {**files, "gfx/palette.lmp": palette})
    assert (warnings, len(models)) == ([], 12)
    for name, data in files.items():
        assert_same(models[name], data, palette)
    flames = runs(models["flame2.mdl"].description, "from", "to")
    assert flames == {"flame": (0, 6), "group0": (0, 6), "flameb": (7, 13), "group1": (7, 13)}


def test_seams_groups_and_glowing_colours_are_kept(fray):
    moved = [(x + 5, y, z + 200) for x, y, z in TRIANGLE]
    data = mdl(
        frames=[
            frame("run1"),
            frame("run2", moved),
            [(0.05, frame("burn_1")), (0.3, frame("burn_2", moved))],
            frame("sixteen_letters_"),
        ],
        skins=[bytes(range(10)), [(0.2, bytes(range(220, 230))), (0.5, bytes(10))]],
        size=(5, 2),
        places=[(32, 0, 0), (0, 1, 0), (32, 1, 1)],
        triangles=[(1, 0, 1, 2), (0, 2, 1, 0), (0, 0, 2, 1)],
        scale=(0.5, 2, 0.25),
        offset=(-3, 1, 8),
        random=1,
    )
    models, warnings = bake(fray, {"a.MDL": data, "palette.lmp": PALETTE})
    model = models["a.MDL"]
    assert_same(model, data, PALETTE)
    described = model.description
    assert (warnings, described["vertexCount"], described["phase"]) == ([], 5, "random")
    assert delays(described) == [100, 100, 50, 250, 100]
    sequences = {"run": (0, 1), "burn": (2, 3), "group2": (2, 3), "sixteen_letters": (4, 4)}
    assert runs(described, "from", "to") == sequences
    coats = described["surfaces"][0]["coats"]
    assert [(coat["skin"], coat["ms"]) for coat in coats] == [(0, 100), (1, 200), (1, 300)]


def test_a_clockwise_triangle_faces_whoever_sees_it_so(fray):
    models, _ = bake(fray, {"a.mdl": mdl(), "palette.lmp": PALETTE})
    assert models["a.mdl"].normal(0) == pytest.approx([0, 0, 1], abs=0.02)


def test_the_last_colour_is_a_hole_only_if_the_model_says_so(fray):
    skins = [bytes([255, 1] * 4)]
    files = {"holes.mdl": mdl(skins=skins, flags=1 << 14), "whole.mdl": mdl(skins=skins)}
    models, _ = bake(fray, {**files, "palette.lmp": PALETTE})
    for name, alphas in [("holes.mdl", [0, 255]), ("whole.mdl", [255, 255])]:
        skin = picture(models[name], f"{name}/skin0.png").convert("RGBA")
        assert [skin.getpixel((x, 0))[3] for x in (0, 1)] == alphas


def test_without_a_palette_each_ramp_of_colours_is_one_of_greys(fray):
    models, warnings = bake(
        fray, {"a.mdl": mdl(skins=[bytes([0, 15, 16, 31, 143, 128, 159, 144])])}
    )
    greys = picture(models["a.mdl"], "a.mdl/skin0.png").convert("L").tobytes()
    assert max(greys[0::2]) < 40
    assert min(greys[1::2]) > 200
    assert len(warnings) == 1
    assert "a.mdl: it is drawn in greys: the game has no gfx/palette.lmp" in warnings[0]


def patched(at, layout, value):
    data = bytearray(mdl())
    struct.pack_into(layout, data, at, value)
    return bytes(data)


def test_a_cut_or_inconsistent_file_is_refused_with_the_reason(fray):
    cases = {
        "this is not a Quake model": b"IDP2" + mdl()[4:],
        "only Quake's version 6 is supported, and this is 7": mdl(version=7),
        "it is cut short before its number of skins": mdl()[:30],
        "it is cut short in its header": mdl()[:80],
        "it is cut short in its skins": mdl()[:90],
        "it is cut short in its skin coordinates": mdl()[:100],
        "it is cut short in its triangles": mdl()[:140],
        "it is cut short in its frames": mdl()[:-1],
        "triangle 0 has vertex 3, and the last is 2": mdl(triangles=[(1, 0, 1, 3)]),
        "triangle 0 has vertex -1, and the last is 2": mdl(triangles=[(0, 0, -1, 1)]),
        "expected 1 to 4096 pixels across a skin, got -4": patched(52, "<i", -4),
        "expected 1 to 4096 frames, got 0": patched(68, "<i", 0),
        "expected 1 to 4096 frames in a group, got 0": mdl(frames=[[]]),
        "its scale or its origin is nan": patched(8, "<f", float("nan")),
        "a model may reach 131072 units from its origin, and this reaches 1000000": mdl(
            scale=[1e5] * 3
        ),
    }
    files = {f"{index}.mdl": data for index, data in enumerate(cases.values())}
    models, warnings = bake(fray, {**files, "palette.lmp": PALETTE})
    assert set(models.values()) == {None}
    lead = "warning: a placeholder is drawn:"
    assert warnings == [f"{lead} {index}.mdl: {reason}" for index, reason in enumerate(cases)]


def test_no_damage_crashes_the_reader(fray):
    whole = mdl(frames=[frame("a"), [(0.1, frame("b"))]], skins=[[(0.1, bytes(8))]])
    chance = random.Random(7)
    files = {f"cut{size}.mdl": whole[:size] for size in range(len(whole))}
    for index in range(150):
        data = bytearray(whole)
        data[chance.randrange(len(data))] = chance.choice([0, 127, 128, 255, chance.randrange(256)])
        files[f"changed{index}.mdl"] = bytes(data)
    models, _ = bake(fray, {**files, "palette.lmp": PALETTE})
    assert not any(model for name, model in models.items() if name.startswith("cut"))
    assert any(models.values())
    for model in filter(None, models.values()):
        assert max(map(max, model.triangles)) < len(model.vertices)
