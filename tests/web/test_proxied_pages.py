"""Chromium, through each proxy of the guide."""

import pytest
from live_page import Tab, invitation
from playwright.sync_api import expect
from proxying import PROXIES, Proxy


@pytest.mark.acceptance
@pytest.mark.parametrize("kind", PROXIES)
def test_an_invited_person_plays_and_keeps_the_seat_by_a_secure_cookie(kind, serve, visit):
    server = serve("--behind-proxy")
    match = server.create("connect4", ["human", "house"], pace_ms=0)
    with Proxy(kind, server) as proxy:
        visitor = visit(proxy, invitation(match, 1))
        tab = Tab(visitor.page)
        tab.expect_turn(0)
        tab.target("column 3").click()
        tab.expect_turn(2)
        assert [cookie["secure"] for cookie in visitor.context.cookies()] == [True]
        tab.page.reload()
        tab.expect_turn(2)
        expect(tab.page).to_have_url(f"{proxy.url}/m/{match['id']}?seat=1")
        tab.page.close()
