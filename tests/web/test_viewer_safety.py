"""A replay is someone else's data: none of it may run, and the page may reach nothing."""

from playwright.sync_api import expect
from replay_builder import RED, item, replay, result, still_replay, svg
from viewer_page import TEMPLATE, OpenReplay

MARKUP = "</script><img id=planted src=x onerror=console.error('ran')><!--"


def test_the_template_has_one_marker_and_its_libraries_licences() -> None:
    template = TEMPLATE.read_text("utf-8")
    assert template.count("{{replay}}") == 1
    assert '<script type="application/json" id="replay">{{replay}}</script>' in template
    for holder in ("Meta Platforms", "Mathew Groves"):
        assert holder in template


def test_markup_stays_text_everywhere(open_replay: OpenReplay) -> None:
    data = replay(
        [[item(MARKUP, "text", 0, 0, text=MARKUP)]],
        names=(MARKUP, "bob"),
        seed=MARKUP,
        options={MARKUP: MARKUP},
        damage=MARKUP,
        result=result("win", "loss", reason=MARKUP),
    )
    data["game"].update(name=MARKUP, author=MARKUP)
    data["frames"][0].update(
        actions=[{"seat": 1, "action": {MARKUP: MARKUP}}],
        misses=[{"seat": 2, "reason": MARKUP}],
        logs=[{"seat": 0, "text": MARKUP}],
    )
    viewer = open_replay(data)
    viewer.expect_drawn(0)
    for place in ("h1", ".notice", ".player", ".reason", ".action", ".miss", ".log", "dd"):
        expect(viewer.page.locator(place).first).to_contain_text(MARKUP)
    expect(viewer.page.locator("#planted")).to_have_count(0)


def test_a_scripted_svg_is_drawn_but_does_not_run(open_replay: OpenReplay) -> None:
    repaint = "document.querySelector('rect').setAttribute('fill', 'blue'); console.error('ran')"
    body = f'<rect width="1" height="1" fill="red"/><script>{repaint}</script>'
    assets = {"sly.svg": svg(f'viewBox="0 0 1 1" onload="{repaint}"', body)}
    viewer = open_replay(replay([[item("a", "object", 1, 1, assetPath="sly.svg")]], assets=assets))
    assert viewer.picture(4, 0).at(1.5, 1.5) == RED


def test_the_page_may_not_fetch_even_its_own_data(open_replay: OpenReplay) -> None:
    viewer = open_replay(still_replay(1))
    refused_by = viewer.page.evaluate(
        """() => new Promise((resolve) => {
            addEventListener("securitypolicyviolation", (event) => {
                resolve(event.violatedDirective);
            });
            fetch("data:,hello").then(() => resolve("nothing"), () => {});
        })"""
    )
    assert refused_by == "connect-src"
    viewer.page.close()
    viewer.problems.clear()  # The refusal itself is logged as an error.
