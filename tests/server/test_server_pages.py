"""The web app's files, the metrics, and requests that fit no route."""

import gzip
import re

import grpc
import pytest
from prometheus_client.parser import text_string_to_metric_families
from serving import TIMEOUT
from stock_grpc import fails_with, open_channel

HTML = {"Accept": "text/html,*/*"}


@pytest.mark.parametrize(
    "path", ["/", "/games/snake", "/m/abc", "/m/abc/replay", "/replays", "/sign-in"]
)
def test_each_page_is_the_app_under_a_strict_policy(server, path):
    page = server.request("GET", path)
    assert (page.status, page.headers["Content-Type"]) == (200, "text/html; charset=utf-8")
    assert page.headers["Cache-Control"] == "no-cache"
    assert page.headers["X-Content-Type-Options"] == "nosniff"
    assert page.headers["Referrer-Policy"] == "same-origin"
    policy = page.headers["Content-Security-Policy"].split("; ")
    assert {"default-src 'self'", "frame-ancestors 'none'", "base-uri 'none'"} <= set(policy)
    assert [rule for rule in policy if "unsafe" in rule] == ["script-src 'self' 'wasm-unsafe-eval'"]


def test_the_apps_script_is_packed_and_cached_for_good(server):
    path = re.search(r'src="(/app/[^"]+\.js)"', server.request("GET", "/").text)[1]
    plain = server.request("GET", path, headers={"Accept-Encoding": "gzip;q=0, identity"})
    packed = server.request("GET", path, headers={"Accept-Encoding": "br, gzip;q=0.5"})
    assert gzip.decompress(packed.body) == plain.body
    assert (plain.headers["Content-Encoding"], packed.headers["Content-Encoding"]) == (None, "gzip")
    assert plain.headers["ETag"] != packed.headers["ETag"]
    assert plain.headers["Content-Type"].startswith("text/javascript")
    assert "immutable" in plain.headers["Cache-Control"]

    again = server.request("GET", path, headers={"If-None-Match": f"W/{plain.headers['ETag']}"})
    assert (again.status, again.body) == (304, b"")
    assert server.request("HEAD", path).headers["Content-Length"] == str(len(plain.body))


@pytest.mark.parametrize("name", ["..", "../replay.html", "..%2Freplay.html", "x" * 300, "gone.js"])
def test_no_file_outside_the_app_is_served(server, name):
    assert server.request("GET", f"/app/{name}").status in (400, 404)


def test_a_wrong_address_gets_the_app_only_in_a_browser(server):
    page = server.request("GET", "/no/such/page", headers=HTML)
    assert (page.status, page.body) == (404, server.request("GET", "/").body)
    for path, headers in ("/no/such/page", {}), ("/api/nothing", HTML), ("/api/games/", HTML):
        response = server.request("GET", path, headers=headers)
        assert (response.status, "no such route" in response.error) == (404, True)


def test_a_wrong_method_is_told_the_right_ones(server):
    response = server.request("PUT", "/api/session")
    assert (response.status, response.headers["Allow"]) == (405, "GET, HEAD, POST, DELETE")


def test_a_body_over_its_routes_limit_is_refused(server):
    assert server.request("POST", "/api/session", body=b" " * 4096).status == 400
    assert server.request("POST", "/api/session", body=b" " * 4097).status == 413


@pytest.mark.parametrize(
    ("method", "token", "code"),
    [
        ("Resign", None, grpc.StatusCode.UNIMPLEMENTED),
        ("Join", None, grpc.StatusCode.UNAUTHENTICATED),
        ("DoAction", "SEAT-0123456789abcdef-1-no", grpc.StatusCode.UNAUTHENTICATED),
        ("Join", "admin", grpc.StatusCode.PERMISSION_DENIED),
    ],
)
def test_grpc_is_refused_in_its_own_terms(server, method, token, code):
    token = server.admin if token == "admin" else token
    metadata = [("authorization", f"Bearer {token}")] if token else []
    with open_channel(server) as channel, fails_with(code):
        channel.unary_unary(f"/fray.snake.Game/{method}")(b"", metadata=metadata, timeout=TIMEOUT)


def test_prometheus_reads_the_metrics_and_they_count(server):
    before = server.metrics()
    server.wait_until_ended(server.create("connect4", ["random", "random"])["id"])
    server.request("GET", "/api/nothing")
    families = list(text_string_to_metric_families(server.request("GET", "/metrics").text))
    assert all(family.documentation and family.type in ("counter", "gauge") for family in families)
    after = server.metrics()
    for name in "fray_matches_finished_total", 'fray_responses_total{status="4xx"}':
        assert after[name] == before[name] + 1
    assert after["process_cpu_seconds_total"] > before["process_cpu_seconds_total"]
