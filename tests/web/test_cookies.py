"""How long the cookie lasts, and two sites that share a host and so a browser's cookies."""

import secrets
from http.cookies import SimpleCookie

import pytest

from tests.challenges import friends
from tests.classroom.school import Teacher
from tests.support.boards import CORNER
from tests.support.player import JSON
from tests.support.sql import count_rows

BROWSER = {"Origin": "http://localhost"}
as_browser_or_program = pytest.mark.parametrize("headers", [BROWSER, {}], ids=["browser", "bot"])


class Jar:
    """One host's cookies, sent to whichever site is asked."""

    def __init__(self, headers, only=None, **cookies):
        self.headers, self.only, self.cookies = headers, only, cookies

    def send(self, app, path, method="GET", **fields):
        sent = "; ".join(f"{name}={value}" for name, value in self.cookies.items())
        headers = JSON | self.headers | {"Cookie": sent}
        client = app.test_client(use_cookies=False)
        return client.open(path, method=method, data=fields, headers=headers)

    def keep(self, answer):
        for header in answer.headers.getlist("Set-Cookie"):
            name, value = header.partition(";")[0].split("=")
            if self.only in (None, name):
                self.cookies[name] = value
        return answer

    def start(self, app):
        started = self.keep(self.send(app, "/games", "POST", game="gopher", layout=CORNER))
        return f"/games/{started.json['id']}"

    def can_play(self, app, game):
        seen = self.keep(self.send(app, game))
        moved = self.keep(self.send(app, f"{game}/moves", "POST", move="1 1"))
        return (seen.status_code, moved.status_code) == (200, 200)


@pytest.fixture
def other(make_app, tmp_path):
    return make_app(data=tmp_path / "other")


def test_visits_and_posts_renew_the_cookie_for_400_days(player):
    game = f"/games/{player.start(layout=CORNER)['id']}"
    token = player.client.get_cookie("burrow").value
    visits = [player.client.get(path) for path in ("/", "/learn", "/history", game)]
    for answer in (*visits, player.get(game), player.post(f"{game}/moves", move="1 1")):
        cookie = SimpleCookie(answer.headers["Set-Cookie"])["burrow"]
        assert (cookie.value, int(cookie["max-age"])) == (token, 400 * 24 * 3600)
        assert answer.headers["Cache-Control"] == "no-store"


def test_the_cookie_follows_flasks_settings(app):
    def attributes():
        started = Jar({}).send(app, "/games", "POST", game="gopher")
        cookie, *parts = started.headers["Set-Cookie"].split("; ")
        return cookie.partition("=")[0], {one for one in parts if not one.startswith("Expires")}

    assert attributes() == ("burrow", {"HttpOnly", "Max-Age=34560000", "Path=/", "SameSite=Lax"})
    app.config.update(
        SESSION_COOKIE_NAME="mine",
        SESSION_COOKIE_DOMAIN="a.example",
        SESSION_COOKIE_PATH="/games",
        SESSION_COOKIE_SECURE=True,
        SESSION_COOKIE_HTTPONLY=False,
        SESSION_COOKIE_SAMESITE="None",
        PERMANENT_SESSION_LIFETIME=60,
    )
    chosen = {"Domain=a.example", "Max-Age=60", "Path=/games", "SameSite=None", "Secure"}
    assert attributes() == ("mine", chosen)
    app.config["SESSION_COOKIE_PARTITIONED"] = True
    assert attributes() == ("mine", chosen | {"Partitioned"})
    jar = Jar(BROWSER)
    assert jar.can_play(app, jar.start(app)) and all(one.startswith("mine") for one in jar.cookies)


def test_polls_and_what_a_cache_may_keep_carry_no_cookie(app):
    teacher = Teacher(app)
    page = teacher.client.get(teacher.host)
    poll = teacher.client.get(teacher.host, headers={"If-None-Match": page.headers["ETag"]})
    picture = teacher.visit(friends.make(teacher)).select_one("[property='og:image']")["content"]
    picture = teacher.client.get(picture)
    assert (poll.status_code, picture.cache_control.public) == (304, True)
    assert ["Set-Cookie" in one.headers for one in (page, poll, picture)] == [True, False, False]


@as_browser_or_program
def test_sites_on_one_host_keep_their_own_players(app, other, make_app, tmp_path, headers):
    jar, sites = Jar(headers), (app, other, make_app(data=tmp_path / "third"))
    games = [(site, jar.start(site)) for site in sites * 2]
    assert all(jar.can_play(site, game) for site, game in games)
    assert [count_rows(site, "sessions") for site in sites] == [1, 1, 1]


def test_a_browsers_only_cookie_is_left_to_its_site_even_by_a_slow_visit(app, other):
    program = Jar({})
    first = program.start(app)
    jar = Jar(BROWSER, **program.cookies)
    slow = jar.send(app, first)
    second = jar.start(other)
    assert jar.cookies["burrow"] == program.cookies["burrow"]
    jar.keep(slow)
    assert jar.can_play(app, first) and jar.can_play(other, second)


def test_a_browser_may_open_two_sites_at_the_same_moment(app, other):
    jar = Jar(BROWSER)
    answers = {site: jar.send(site, "/games", "POST", game="gopher") for site in (app, other)}
    games = {site: f"/games/{jar.keep(answer).json['id']}" for site, answer in answers.items()}
    assert all(jar.can_play(site, game) for site, game in games.items())


def test_a_copy_of_a_site_does_not_take_its_cookie(app, other):
    other.extensions["burrow"].secret = app.extensions["burrow"].secret
    jar = Jar(BROWSER, burrow=secrets.token_urlsafe(32))
    games = [(site, jar.start(site)) for site in (app, other)]
    assert all(jar.can_play(site, game) for site, game in games)


def test_a_site_that_moves_to_another_port_loses_nobody(app, other, make_app):
    jar = Jar(BROWSER)
    jar.start(other)
    game = jar.start(app)
    jar.headers = {"Origin": "http://localhost:8001", "Host": "localhost:8001"}
    assert jar.can_play(make_app(), game)


@pytest.mark.parametrize("stale", ["chosen", "A" * 43])
def test_a_program_that_keeps_only_the_named_cookie_recovers_from_a_stale_one(app, stale):
    jar = Jar({}, only="burrow", burrow=stale)
    assert jar.can_play(app, jar.start(app))


@as_browser_or_program
def test_a_made_up_token_is_not_adopted_under_any_name(app, headers):
    honest = Jar(BROWSER)
    honest.start(app)
    made_up = dict.fromkeys(honest.cookies, "A" * 43)
    jar = Jar(headers, **made_up)
    assert "Set-Cookie" not in jar.send(app, "/").headers
    game = jar.start(app)
    assert jar.can_play(app, game)
    assert Jar(headers, **made_up).send(app, game).status_code == 404


def test_each_site_keeps_its_own_language(app, other):
    jar = Jar(BROWSER)
    for site, tag in ((app, "es"), (other, "en")):
        jar.keep(jar.send(site, "/language", "POST", lang=tag))
    assert [jar.send(site, "/").content_language[0] for site in (app, other)] == ["es", "en"]
