"""A site on a stopped clock, and browsers that report each answer to a listener as a step."""

import os
import re
from contextlib import contextmanager
from unittest.mock import patch

import webapp
from tests.release.masks import ANY, masked

START = 1_800_000_000_000  # 2027-01-15 08:00 UTC
DAY = 24 * 60 * 60
_HEADERS = ("Content-Type", "Content-Disposition", "Location", "Retry-After")


def environment(**settings):
    """This process's, with these as the only BURROW_* settings."""
    others = {name: value for name, value in os.environ.items() if not name.startswith("BURROW_")}
    named = {f"BURROW_{name.upper()}": str(value) for name, value in settings.items()}
    return others | {"BURROW_SOLVERS": "0", "LANGUAGE": "", "LC_ALL": "C.UTF-8"} | named


@contextmanager
def running(listener, now=START, create=webapp.create_app, **settings):
    site = Site(listener, now)
    # The clock stops before the app starts, or old data would be swept away as expired.
    with (
        patch("time.time_ns", lambda: site.now * 1_000_000),
        patch.dict(os.environ, environment(**settings), clear=True),
    ):
        site.app = create()
        try:
            yield site
        finally:
            site.app.extensions["burrow"].close()


class Site:
    def __init__(self, listener, now):
        self.listener, self.now, self.app, self.chance = listener, now, None, ()

    def browser(self, name, cookie=None):
        return Browser(self, name, cookie)

    def wait(self, seconds):
        self.now += round(seconds * 1000)

    def note(self, what, **facts):
        self.listener({"step": what, **facts})

    def quietly(self):
        """For steps that only set the scene."""
        return patch.object(self, "listener", lambda step: None)

    def by_chance(self, *fields):
        """For steps in which these fields, sent or answered, differ from run to run."""
        return patch.object(self, "chance", (*self.chance, *fields))


class Browser:
    def __init__(self, site, name, cookie):
        self.site, self.name, self.client = site, name, site.app.test_client()
        self.response = None
        if cookie:
            self.client.set_cookie("burrow", cookie)

    @property
    def cookie(self):
        return self.client.get_cookie("burrow").value

    def get(self, path, **options):
        return self.send("GET", path, **options)

    def post(self, path, /, **fields):
        return self.send("POST", path, fields)

    def page(self, path, fields=None):
        """As a browser asks. Only the status and headers are pinned, since pages may change."""
        self.send("GET" if fields is None else "POST", path, fields, {"Accept": "text/html"})
        return self.response.text

    def poll(self, path):
        """Gives a function that asks again with the ETag of this answer."""
        self.get(path)
        headers = {"If-None-Match": self.response.headers["ETag"]}
        return lambda: self.get(path, headers=headers)

    def start(self, game="gopher", **board):
        """The path of a new game."""
        return path_of(self.post("/games", game=game, **board))

    def play(self, game, *moves):
        return [self.post(f"{game}/moves", move=move) for move in moves][-1]

    def send(self, method, path, fields=None, headers=None):
        if method == "POST":
            self.site.wait(0.5)  # So that games have times, and no order rests on a tie.
        headers = headers or {}
        self.response = response = self.client.open(
            path, method=method, data=fields, headers={"Accept": "application/json"} | headers
        )
        sent = [
            f"{name}={ANY if name in self.site.chance else str(value)[:80]}"
            for name, value in (fields or {}).items()
        ]
        extra = [f"[{name}]" for name in headers if name != "Accept"]
        page = ["(page)"] if "Accept" in headers else []
        step = " ".join([f"{self.name}:", method, path, *sent, *extra, *page])
        self.site.note(step, **_answer(response, self.site.chance))
        return response.json


def path_of(view):
    return f"/games/{view['id']}"


def language_of(html):
    return re.search(r'<html[^>]* lang="(\w+)"', html)[1]


def _answer(response, by_chance):
    headers = {name: response.headers[name] for name in _HEADERS if name in response.headers}
    if "ETag" in response.headers:
        headers["ETag"] = ANY
    answer = {"status": response.status_code, "headers": headers, "cookie": _cookie(response)}
    if response.is_json:
        answer["json"] = masked(response.json, by_chance)
    elif response.mimetype in ("text/plain", "text/csv"):
        # Decoded by hand, to keep a byte-order mark and the line ends.
        answer["text"] = response.data.decode("utf-8").splitlines(keepends=True)
    return answer


def _cookie(response):
    for header in response.headers.getlist("Set-Cookie"):
        if header.startswith("burrow="):
            return dict(one.strip().partition("=")[::2] for one in header.split(";")[1:])
    return None
