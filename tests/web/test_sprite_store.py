"""The browser's sprites without a stage, as a HUD uses them, and as a server hands them out."""

import pytest
from browsing import screenshot
from live_page import invitation
from page_code import bundle
from PIL import Image
from playwright.sync_api import expect
from serving import wait_for
from sprite_files import COLORS, counter, encode, solid, walker
from sprite_games import describe, write_game

LIBRARY = """
export { boxed } from "../../web/sprites/bounds";
export { drawSprite } from "../../web/sprites/draw";
export { SpriteStore } from "../../web/sprites/store";
"""
LOAD = """async ([description, bytes]) => {
    const address = `data:image/png;base64,${btoa(String.fromCharCode(...bytes))}`;
    window.asset = { kind: "sprite", name: "a.png", media: ["a.png"], description };
    window.sprite = await new library.SpriteStore(() => address).load(asset);
}"""
DRAW = """placement => {
    const context = new OffscreenCanvas(48, 32).getContext("2d");
    library.drawSprite(context, sprite, placement);
    return [...context.getImageData(0, 0, 48, 32).data];
}"""


def load(page, fray, picture, settings):
    """Gives the page `sprite` and `asset`."""
    sprites, _ = describe(fray, {"a.png": picture, "a.json": settings}, "a.png")
    page.add_script_tag(content=bundle(LIBRARY, "--global-name=library"))
    page.evaluate(LOAD, [sprites["a.png"], list(picture)])


def test_a_client_has_the_engines_indices_and_picks_the_view_by_angle(fray, browser):
    sequences = [{"name": "turn", "rotations": 3}, {"name": "once", "to": 2, "repeat": 1}]
    with browser.new_page() as page:
        load(page, fray, counter(6), {"sequences": sequences})
        ask = "all => all.map(name => [sprite.sequenceIndex(name), sprite.sequenceDuration(name)])"
        assert page.evaluate(ask, ["turn", "once", "no"]) == [[0, float("inf")], [1, 0.3], [-1, 0]]
        ask = (
            "all => all.map(viewAngle => sprite.frameAt({ sequence: 0, seconds: 0.1, viewAngle }))"
        )
        assert page.evaluate(ask, [0, 59, 61, 240, 301, -120, 840]) == [1, 1, 3, 5, 1, 5, 3]


def test_a_hud_draws_a_region_scaled_tinted_and_faded_and_a_click_has_its_box(fray, browser):
    frame = walker()[0]
    settings = {"filter": "nearest", "scale": 2, "origin": [6, 4], "regions": {"dot": [0, 0, 4, 4]}}
    with browser.new_page() as page:
        load(page, fray, encode(frame, "PNG"), settings)

        def draw(**placement):
            return Image.frombytes("RGBA", (48, 32), bytes(page.evaluate(DRAW, placement)))

        assert draw(position=[12, 8]) == frame.resize((48, 32), Image.NEAREST)
        wanted = Image.new("RGBA", (48, 32))
        wanted.paste((255, 0, 255, 51), (24, 24, 48, 32))
        look = {"region": "dot", "scale": [3, 1], "tint": "#ff00ff", "alpha": 0.2}
        assert draw(position=[48, 32], anchor=[1, 1], **look) == wanted

        ask = "item => library.boxed(item, new Map([[asset.name, asset]]))"
        item = {"type": "sprite", "asset": "a.png", "position": [100, 100], "size": [-1, 1]}
        mirrored = page.evaluate(ask, item)
        assert (mirrored["position"], mirrored["size"]) == ([64, 92], [48, 32])


def test_a_preview_fetches_an_animation_and_shows_the_frame_of_its_tick(fray, serve, visit):
    # Only its first tick shows the first frame, and with no grid the sprite fills the picture.
    animation = encode([solid(color) for color in COLORS[:2]], "GIF", duration=50)
    render = 'scene:draw { id = "a", sprite = "art/é 1.gif" }'
    write_game(fray, {"art/é 1.gif": animation}, ticks=20, render=render)
    page = visit(serve("--games", "sample"), "/games/sample").page
    preview = page.locator(".preview").first
    expect(preview).to_have_attribute("data-state", "shown")
    seen = screenshot(preview, animations="disabled")
    assert seen.getpixel((seen.width // 2, seen.height // 2)) == COLORS[1]


@pytest.mark.acceptance
def test_a_sprite_plays_in_a_live_match_whose_scene_never_changes(fray, serve, visit):
    render = 'scene:grid(4, 4) scene:draw { id = "a", sprite = "a.webp", position = { 2, 2 } }'
    animation = counter(3, 310, "WEBP", lossless=True)
    write_game(fray, {"a.webp": animation}, ticks=10_000, render=render)
    server = serve("--games", "sample")
    page = visit(server, invitation(server.create("sample", ["human"]), 1)).page
    shown = set()

    def has_shown_every_frame():
        seen = screenshot(page.locator(".stage"))
        shown.add(seen.getpixel((seen.width // 2, seen.height // 3)))
        return shown >= set(COLORS[:3])

    wait_for(has_shown_every_frame, 60)
