"""Requests that must be refused, and input that must never give a 500."""

import gzip
import io

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from tests.support.boards import CORNER
from tests.support.player import JSON, Player
from tests.support.sql import count_rows
from webapp.infra import clock

SCHOOL = "http://burrow.test:8000"


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({}, 303),
        ({"Origin": SCHOOL}, 303),
        ({"Referer": f"{SCHOOL}/b/abc"}, 303),
        ({"Origin": "http://other.test:8000"}, 403),
        ({"Origin": "http://burrow.test:8001"}, 403),
        ({"Origin": "http://burrow.test:8000.other.test"}, 403),
        ({"Origin": "null"}, 403),
        ({"Origin": "http://["}, 403),
        ({"Referer": "http://other.test/"}, 403),
        ({"Sec-Fetch-Site": "cross-site"}, 403),
        ({"Origin": "http://other.test", "X-Forwarded-Host": "other.test"}, 403),
    ],
)
def test_only_our_own_pages_and_bots_may_post(app, headers, status):
    response = app.test_client().post(f"{SCHOOL}/games", data={"game": "escape"}, headers=headers)
    assert response.status_code == status
    assert count_rows(app, "games") == (status == 303)


@pytest.mark.parametrize("host", ["my_box", "my_box:8000", "_a.B_c.test:81", "[::1]:8000"])
@pytest.mark.parametrize("proxied", [False, True])
def test_any_host_name_that_a_browser_opens_can_post_and_share(make_app, host, proxied):
    client, site = make_app(proxies=int(proxied)).test_client(), f"http://{host}"
    headers = JSON | {"X-Forwarded-Host" if proxied else "Host": host}
    fields = {"game": "gopher", "layout": CORNER}
    started = client.post("/games", data=fields, headers=headers | {"Origin": site.lower()})
    assert started.json["link"].startswith(f"{site}/b/")
    for other in ("http://my-box", "http://other_box:8000"):
        refused = client.post("/games", data=fields, headers=headers | {"Origin": other})
        assert refused.status_code == 403
    for path in ("/learn/", "/learn//full-number"):
        moved = client.get(path, headers=headers)
        assert moved.location.lower().startswith((f"{site.lower()}/learn", "/learn"))


@pytest.mark.parametrize("host", ["my_box/evil", "my_box@evil", 'my_box"<', "my_box:99999"])
def test_a_malformed_host_never_reaches_a_link(app, host):
    fields, environ = {"game": "gopher", "layout": CORNER}, {"HTTP_HOST": host}
    client = app.test_client(use_cookies=False)
    started = client.post("/games", data=fields, headers=JSON, environ_overrides=environ)
    assert "my_box" not in started.text


@pytest.mark.parametrize("streamed", [False, True])
@pytest.mark.parametrize(("size", "status"), [(256 * 1024, 201), (256 * 1024 + 1, 413)])
def test_a_request_over_256_kb_is_refused(app, size, status, streamed):
    chunked = {"Transfer-Encoding": "chunked"} if streamed else {}
    response = app.test_client().post(
        "/games",
        input_stream=io.BytesIO(b"game=gopher&padding=".ljust(size, b"x")),
        content_type="application/x-www-form-urlencoded",
        headers=JSON | chunked,
        environ_overrides={"wsgi.input_terminated": streamed},
    )
    assert response.status_code == status


def test_a_body_is_read_even_where_the_route_takes_no_field(app):
    """Or the server would drop the connection."""
    body = io.BytesIO(b"ticket=unused")
    form = "application/x-www-form-urlencoded"
    app.test_client().post("/classes/ABCDEF/leave", input_stream=body, content_type=form)
    assert body.read() == b""


def test_a_body_that_was_cut_short_changes_nothing(app):
    environ = {"wsgi.input_terminated": True, "CONTENT_LENGTH": "25"}
    response = app.test_client().post("/games", data={"game": "gopher"}, environ_overrides=environ)
    assert (response.status_code, count_rows(app, "games")) == (400, 0)


def test_no_view_waits_for_the_body_of_a_get(app):
    body, form = io.BytesIO(b"name=unused"), "application/x-www-form-urlencoded"
    assert app.test_client().get("/join", input_stream=body, content_type=form).status_code == 200
    assert body.tell() == 0


@pytest.mark.parametrize(("count", "status"), [(10_000, 201), (10_001, 422)])
def test_a_form_of_over_10_000_fields_is_refused(player, count, status):
    assert player.post("/games", game=["gopher"] * count).status_code == status


@pytest.mark.parametrize(("padding", "read"), [(900, True), (1000, False)])
def test_only_the_start_of_a_long_header_is_parsed(player, padding, read):
    headers = {"Accept": "a/b," + " " * padding + "application/json"}
    assert player.client.get("/nowhere", headers=headers).is_json == read


def test_a_json_body_is_told_to_be_a_form(player):
    response = player.client.post("/games", json={"game": "gopher"}, headers=JSON)
    assert (response.status_code, "form fields" in response.json["error"]) == (422, True)


@pytest.mark.parametrize("path", ["/", "/nowhere", "/b/damaged", "/static/nothing.css"])
def test_every_page_has_the_sites_frame_and_a_strict_policy(player, path):
    assert player.visit(path).select_one("header a[href='/']")
    policy = player.response.headers["Content-Security-Policy"]
    assert "default-src 'none'" in policy
    assert "unsafe" not in policy


def test_pages_are_compressed_and_assets_cached_under_a_fingerprint(player):
    page = player.client.get("/", headers={"Accept-Encoding": "gzip"})
    assert b"<html" in gzip.decompress(page.data)
    assert page.headers["Cache-Control"] == "no-store"
    url = player.visit("/").select_one("link[rel=stylesheet]")["href"]
    style = player.client.get(url)
    assert "immutable" in style.headers["Cache-Control"]
    again = player.client.get(url, headers={"If-None-Match": style.headers["ETag"]})
    assert again.status_code == 304
    stale = player.client.get("/static/0000000000/" + url.split("/", 3)[3])
    assert (stale.data, stale.headers["Cache-Control"]) == (style.data, "no-cache")


@pytest.mark.both_databases
def test_one_players_rate_limit_leaves_the_school_playing(make_app, pass_time):
    app = make_app(games_per_minute=3)
    eager, classmate = Player(app), Player(app)
    answers = [eager.post("/games", game="gopher") for _ in range(6)]
    assert answers[-1].status_code == 429
    assert answers[-1].headers["Retry-After"] == "60"
    assert "Too many new games" in answers[-1].json["error"]
    classmate.start()
    pass_time(clock.MINUTE)
    eager.start()


def test_dropping_the_cookie_meets_the_addresss_limit(make_app):
    app = make_app(games_per_minute=1)
    statuses = [Player(app).post("/games", game="gopher").status_code for _ in range(11)]
    assert statuses == [201] * 10 + [429]


def test_past_the_games_limit_nothing_is_thrown_away(make_app):
    player = Player(make_app(max_games=2))
    kept = [player.play(player.start(layout=CORNER), "0 0"), player.start()]
    response = player.post("/games", game="gopher")
    assert (response.status_code, "limit" in response.json["error"]) == (429, True)
    assert [player.get(f"/games/{view['id']}").json for view in kept] == kept


FIELDS = "game preset width height gophers seed deal layout code move turn key ticket patch at"
AWKWARD = ["gopher", "escape", "5", "-1", "9" * 5000, "²", "٣", "\0", "1 1", CORNER, "{0}", "%s"]


@pytest.mark.both_databases
@settings(
    max_examples=60,
    deadline=None,
    derandomize=True,
    suppress_health_check=[HealthCheck.function_scoped_fixture, HealthCheck.differing_executors],
)
@given(
    fields=st.dictionaries(
        st.sampled_from(FIELDS.split()), st.sampled_from(AWKWARD) | st.text(max_size=12)
    ),
    as_bot=st.booleans(),
)
def test_nothing_posted_gives_a_500(player, fields, as_bot):
    game, headers = f"/games/{player.start(layout=CORNER)['id']}", JSON if as_bot else {}
    for path, given_too in (("/games", {"game": "gopher"}), (f"{game}/moves", {})):
        response = player.client.post(path, data=given_too | fields, headers=headers)
        assert response.status_code in (200, 201, 303, 409, 422)
    assert player.client.get(game, query_string=fields, headers=headers).status_code == 200


@pytest.mark.parametrize("host", ["a" * 64, "a..b"])
@pytest.mark.parametrize("accept", ["text/html", "application/json"])
def test_a_host_that_is_no_name_is_a_bad_request(app, host, accept):
    response = app.test_client().get(
        "/", headers={"Accept": accept}, environ_overrides={"HTTP_HOST": host}
    )
    assert (response.status_code, "could not be read" in response.text) == (400, True)
