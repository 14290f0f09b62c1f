"""The bots in docs/examples, run as a student runs them."""

import json
import subprocess
import sys
from http.server import BaseHTTPRequestHandler, HTTPServer
from threading import Thread

import pytest

from benchmarks.starters import EXAMPLES, starter, wins
from tests.support.server import Client, free_port
from tests.web.browser.rooms import Room

BOTS = {"gopher": EXAMPLES / "bot.py", "escape": EXAMPLES / "escape_bot.py"}
each_game = pytest.mark.parametrize("game", BOTS)


def run(game, *arguments):
    # With -I and -S it can import nothing but the standard library.
    command = [sys.executable, "-I", "-S", BOTS[game], *map(str, arguments)]
    done = subprocess.run(command, capture_output=True, text=True, timeout=120, check=False)
    assert "Traceback" not in done.stderr, done.stderr
    return done


def set_boards(room, game, boards, **terms):
    fields = {"title": "Cup", "game": game, "preset": "small", "boards": boards}
    return room.do("/assignments", **fields, **terms)["number"]


def take_a_seat(room):
    browser = Client(room.server.url)
    return browser, browser.post("/join", code=room.code, name="Ada").json["seat_code"]


def marks(room):
    (student,) = room.bot.get(f"{room.host}/markbook").json["students"]
    return {one["number"]: one for one in student["assignments"]}


@pytest.fixture
def server(shared_server):
    return shared_server


@pytest.fixture
def scripted_site():
    """Gives these answers in turn, each a status, headers and a body, and notes the forms."""
    answers, forms = [], []

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            forms.append(self.rfile.read(int(self.headers["Content-Length"])))
            status, headers, body = answers.pop(0)
            self.send_response(status)
            for header in headers.items():
                self.send_header(*header)
            self.end_headers()
            self.wfile.write((body if isinstance(body, str) else json.dumps(body)).encode())

    with HTTPServer(("127.0.0.1", 0), Handler) as site:
        Thread(target=site.serve_forever, args=[0.01]).start()
        yield f"http://127.0.0.1:{site.server_port}", answers, forms
        site.shutdown()


def test_the_starters_talk_to_the_site_with_the_same_code():
    gopher, escape = (bot.read_text().split("# The rest talks")[1] for bot in BOTS.values())
    assert gopher.replace('choose_move(view["rows"])', "choose_move(view)") == escape


def test_the_escape_starter_plays_one_board(server):
    done = run("escape", server.url, "burrow", "--level", "logic")
    assert done.returncode == 0
    assert done.stdout.startswith("check: ") and f"Try its board: {server.url}/b/" in done.stdout


@each_game
def test_a_starter_finishes_the_first_assignment_of_its_game(server, game):
    room = Room(server)
    room.do("/assignments", title="Lesson", lesson={"gopher": "total"}.get(game, "escape-wrap"))
    set_boards(room, *BOTS.keys() - {game}, 1)
    first, second = set_boards(room, game, 3, same=1), set_boards(room, game, 1)
    browser, seat_code = take_a_seat(room)
    begun = browser.post(f"/classes/{room.code}/assignments/{first}/next").json

    done = run(game, server.url, "--seat", seat_code)
    assert done.returncode == 0
    assert [one["played"] for one in marks(room).values()] == [0, 0, 3, 0]
    assert done.stdout.endswith(f"Played 3 of 3 boards, and won {marks(room)[first]['won']}.\n")

    assert browser.get(f"/classes/{room.code}").status == 404
    assert f"{server.url}/join" in done.stdout
    browser.post("/join", seat_code=seat_code)
    assert browser.get(f"/games/{begun['id']}").json["status"] in ("won", "lost")

    assert f"assignment {second}: Cup" in run(game, server.url, "--seat", seat_code).stdout
    nothing = run(game, server.url, "--seat", seat_code)
    assert nothing.returncode == 1 and "Nothing to play" in nothing.stderr


def test_a_starter_plays_the_assignment_that_is_named_or_says_why_not(server):
    room = Room(server)
    closed, named = set_boards(room, "gopher", 2), set_boards(room, "gopher", 1)
    escape, (_, seat_code) = set_boards(room, "escape", 1), take_a_seat(room)

    def play(number):
        return run("gopher", server.url, "--seat", seat_code, "--assignment", number)

    assert play(named).returncode == 0
    assert [one["played"] for one in marks(room).values()] == [0, 1, 0]
    room.do(f"/assignments/{closed}/close")
    ending = play(closed).stdout
    assert "is closed" in ending and "Played 0 of 2 boards" in ending
    for number in (escape, 99):
        assert f"no assignment {number} of Gopher Hunt boards" in play(number).stderr

    wrong = run("gopher", server.url, "--seat", "22222-22222")
    refusal = Client(server.url).post("/join", seat_code="22222-22222").json["error"]
    assert (wrong.returncode, wrong.stderr) == (1, f"{refusal}\n")


def test_a_starter_waits_as_it_is_told_and_sends_the_same_request_again(scripted_site):
    url, answers, forms = scripted_site
    busy = {"error": "Busy.", "code": "too_fast"}
    answers += [(429, {"Retry-After": "1"}, busy), (503, {"Retry-After": "0"}, busy)]
    answers += [(201, {}, {"status": "won", "rows": [], "link": "here"})]
    done = run("gopher", url)
    assert "wait 1 s" in done.stdout and "The bot won" in done.stdout
    assert forms == [forms[0]] * 3 and b"key=" in forms[0]


def test_a_starter_says_why_it_stops(scripted_site):
    url, answers, _ = scripted_site
    answers += [(429, {}, {"error": "No room.", "code": "too_many_games"})]
    assert run("gopher", url).stderr == "No room.\n"
    answers += [(502, {}, "<h1>Bad gateway</h1>")]
    for site in (url, f"http://127.0.0.1:{free_port()}"):
        assert f"Burrow is not answering at {site}." in run("gopher", site).stderr
    assert "must start with http://" in run("gopher", "127.0.0.1").stderr
    assert "needs --seat" in run("gopher", url, "--assignment", 1).stderr


def test_the_gopher_starter_never_loses_where_one_number_is_enough():
    assert wins(starter("gopher"), "gopher", "small", "easy", 20) == 20


@pytest.mark.parametrize(
    "boards",
    [("gopher", "medium", "tricky"), ("gopher", "medium", "hard"), ("escape", "small", "logic")],
)
def test_a_starter_wins_some_boards_that_need_no_luck_and_leaves_most(boards):
    assert 0 < wins(starter(boards[0]), *boards, 20) < 10
