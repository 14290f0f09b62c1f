"""`burrow bot` in a class's assignment, on a real server and through a proxy that loses things."""

import http.client
import itertools
import json
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, HTTPServer
from importlib import import_module
from threading import Thread

import pytest
from click.testing import CliRunner

from tests.exercises.bots.players import QUITTER, RANDOM, python, run_bot, shell, starter
from tests.support.server import Client, free_port, wait_until
from tests.web.browser.rooms import Room
from webapp.exercises.bots import bot as bots
from webapp.exercises.bots import site as sites
from webapp.exercises.bots.assignment import Assignment, take_seat
from webapp.exercises.bots.bot import Bot
from webapp.exercises.bots.site import Site, SiteError
from webapp.exercises.program import CannotStart


class Cup(Room):
    def set(self, game, boards, **terms):
        fields = {"game": game, "preset": "small", "seed": "cup", "same": 1} | terms
        return self.do("/assignments", title="Cup", boards=boards, **fields)["number"]

    def seat(self, name):
        return Client(self.server.url).post("/join", code=self.code, name=name).json["seat_code"]

    def table(self, number=1):
        def marked():
            rows = self.bot.get(f"{self.host}/assignments/{number}").json["leaderboard"]
            return all(row["gambles"] is not None for row in rows) and rows

        return {row.pop("name"): row for row in wait_until(marked)}


@pytest.fixture
def cup(shared_server):
    return Cup(shared_server)


@pytest.fixture(autouse=True)
def short_pauses(monkeypatch):
    monkeypatch.setattr(sites, "_FIRST_PAUSE", 0.001)
    monkeypatch.setattr(sites, "FIRST_PATIENCE", 60)


def play(url, seat_code, game, command, number=None):
    site, told = Site(url, tell=print), []
    assignment = Assignment(site, take_seat(site, seat_code), game, number)
    ending = assignment.play(Bot(command, 60), lambda *game: told.append(game))
    return assignment, told, ending


@contextmanager
def proxy(server, mishap):
    """`mishap(path)` says what becomes of each request, and None passes it on."""

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            form = self.rfile.read(int(self.headers.get("Content-Length", 0)))
            fate = mishap(self.path)
            if isinstance(fate, tuple):
                return self.answer(*fate)
            if fate == "request lost":
                return None
            connection = Client(server.url).connect()
            try:
                connection.request(self.command, self.path, form, dict(self.headers))
                response = connection.getresponse()
                body = response.read()
            except (OSError, http.client.HTTPException):
                return self.answer(502, {}, b"<h1>Bad gateway</h1>")
            finally:
                connection.close()
            if fate != "answer lost":
                self.answer(response.status, response.headers, body[:9] if fate else body)
            return None

        do_GET = do_POST

        def answer(self, status, headers, body):
            self.send_response(status)
            for header in headers.items():
                self.send_header(*header)
            self.end_headers()
            self.wfile.write(body)

        def log_message(self, *_):
            pass

    with HTTPServer(("127.0.0.1", 0), Handler) as front:
        Thread(target=front.serve_forever, args=[0.01]).start()
        try:
            yield f"http://127.0.0.1:{front.server_port}"
        finally:
            front.shutdown()


def test_the_command_plays_the_first_unfinished_assignment_of_its_game(cup, tmp_path):
    cup.do("/assignments", lesson="total"), cup.set("escape", 1)
    number, later, code = cup.set("gopher", 3), cup.set("gopher", 1), cup.seat("Ada")
    options = f"gopher --site {cup.server.url}/ --seat {code}"
    done, results = run_bot(tmp_path, options, starter("gopher"))
    assert (done.returncode, done.stderr) == (0, "")
    row = cup.table(number)["Ada"]
    assert (results["played"], results["won"], results["moves"]) == (3, row["wins"], row["moves"])
    assert row["wins"] and f"Wins: {row['wins']} of 3" in done.stdout
    assert "Game 3 of 3" in done.stdout and f"{cup.server.url}/join" in done.stdout
    assert code[:5] not in done.stdout

    again, same = run_bot(tmp_path, f"{options} --assignment {number}", QUITTER)
    assert again.returncode == 0 and same == results | {"gambles": row["gambles"]}
    assert play(cup.server.url, code, "gopher", QUITTER)[0].number == later


@pytest.mark.parametrize("game", ["gopher", "escape"])
def test_a_bad_line_changes_nothing_in_the_table(cup, game):
    busy = b'{"error": "Busy.", "code": "too_fast"}'
    troubles = ["request lost", "cut short", (429, {"Retry-After": "0"}, busy)]
    troubles += [(503, {}, busy), (502, {}, b"<h1>Bad gateway</h1>")]
    # Each request meets one of those, then loses its answer, and only then goes through.
    fates = itertools.cycle([fate for one in troubles for fate in (one, "answer lost", None)])
    cup.set(game, 2)
    command = starter(game) if game == "gopher" else RANDOM
    play(cup.server.url, cup.seat("Ada"), game, command)
    with proxy(cup.server, lambda _: next(fates)) as url:
        assignment, told, _ = play(url, cup.seat("Bo"), game, command)
        tally = assignment.tally()
    table = cup.table()
    assert table["Bo"] == table["Ada"] and tally.moves == table["Bo"]["moves"] > 7
    assert [(number, fault) for number, _, fault in told] == [(1, None), (2, None)]


def test_it_outlasts_a_restart_and_goes_on_when_run_again(make_server, monkeypatch):
    server = make_server().start()
    cup, moves = Cup(server), itertools.count(1)
    cup.set("gopher", 2)
    play(server.url, cup.seat("Ada"), "gopher", starter("gopher"))

    def mishap(path):
        count = next(moves) if path.endswith("/moves") else 0
        if count == 2:
            server.kill()
        elif count == 4:
            server.start()
        elif count == 7:
            monkeypatch.setattr(sites, "PATIENCE", 0)
            return "answer lost"
        return None

    code = cup.seat("Bo")
    with proxy(server, mishap) as url, pytest.raises(SiteError, match="Run the same command"):
        play(url, code, "gopher", starter("gopher"))
    monkeypatch.setattr(sites, "PATIENCE", 60)
    _, told, _ = play(server.url, code, "gopher", starter("gopher"))
    table = cup.table()
    assert told and table["Bo"] == table["Ada"]


@pytest.mark.parametrize(("game", "boards"), [("gopher", 3), ("escape", 1)])
def test_a_failed_game_is_lost_and_giving_up_gains_nothing(cup, game, boards):
    cup.set(game, boards)
    commands = {"Starter": starter(game), "Quitter": QUITTER, "Babbler": shell("echo hello; cat")}
    told = {
        name: play(cup.server.url, cup.seat(name), game, commands[name])[1] for name in commands
    }
    assert [(status, fault.kind) for _, status, fault in told["Quitter"]] == [
        ("lost", "exit")
    ] * boards
    assert "stderr" in str(told["Babbler"][0][2].message)
    table = cup.table()
    assert (table["Quitter"]["played"], table["Quitter"]["wins"]) == (boards, 0)
    assert table["Starter"]["place"] == 1 < table["Quitter"]["place"] == table["Babbler"]["place"]


def test_it_stops_once_the_wins_are_in(cup):
    cup.set("gopher", 5, wins=2, deal="easy")
    assignment, told, ending = play(cup.server.url, cup.seat("Ada"), "gopher", starter("gopher"))
    assert (told, ending) == ([(1, "won", None), (2, "won", None)], None)
    assert assignment.tally()[:2] == (2, 2)


def test_a_mistyped_script_costs_no_board(cup):
    cup.set("gopher", 2)
    code = cup.seat("Ada")
    with pytest.raises(CannotStart):
        play(cup.server.url, code, "gopher", python("no_such_bot.py"))
    assert len(play(cup.server.url, code, "gopher", QUITTER)[1]) == 2


def test_a_wrong_seat_game_or_assignment_is_named(cup):
    url, code = cup.server.url, cup.seat("Ada")
    with pytest.raises(SiteError, match="no open assignment of Gopher Hunt"):
        play(url, code, "gopher", QUITTER)
    cup.do("/assignments", lesson="total"), cup.set("escape", 1), cup.set("gopher", 1)
    for number, words in {1: "no boards", 2: "is for Escape, not", 9: "no assignment 9"}.items():
        with pytest.raises(SiteError, match=words):
            play(url, code, "gopher", QUITTER, number)
    with pytest.raises(SiteError, match="No seat has that code"):
        play(url, "22222-22222", "gopher", QUITTER)
    cup.do("/assignments/3/close")
    with pytest.raises(SiteError, match="is closed"):
        play(url, code, "gopher", QUITTER, 3)


def test_an_assignment_that_closes_midway_still_gives_its_figures(cup):
    cup.set("gopher", 3, deal="easy")
    site, code = Site(cup.server.url, tell=print), cup.seat("Ada")
    assignment = Assignment(site, take_seat(site, code), "gopher", None)
    ending = assignment.play(Bot(starter("gopher"), 60), lambda *_: cup.do("/assignments/1/close"))
    assert "is closed" in str(ending) and assignment.tally()[:2] == (1, 1)


def test_a_bot_that_never_moves_keeps_its_other_boards(cup, tmp_path):
    cup.set("gopher", 8, deal="easy")
    code = cup.seat("Ada")
    done, results = run_bot(tmp_path, f"gopher --site {cup.server.url} --seat {code}", QUITTER)
    assert (done.returncode, results["played"]) == (0, 3)
    assert "the run stops here" in done.stdout and "include the losing moves" in done.stdout
    # One that has moved plays on, however often it then fails.
    once = shell(f'[ -e {tmp_path}/moved ] && exit 1; touch {tmp_path}/moved; exec "$@"')
    _, told, ending = play(cup.server.url, code, "gopher", [*once, "sh", *starter("gopher")])
    assert [fault and fault.kind for *_, fault in told] == [None, *["crash"] * 4]
    assert (told[0][:2], ending) == ((4, "won"), None)


def test_a_silence_on_a_site_leaves_the_next_game_its_whole_time(cup, monkeypatch):
    bot_command = import_module("webapp.cli.bot")
    for module in (bot_command, bots):
        monkeypatch.setattr(module, "SECONDS", 0.02)
    monkeypatch.setattr(bots, "_FEWEST_SECONDS", 0)
    monkeypatch.setattr(bots, "_SECONDS_TO_LEAVE", 0)
    cup.set("gopher", 2)
    options = f"gopher --site {cup.server.url} --seat {cup.seat('Ada')} --json - -- sleep 600"
    output = CliRunner().invoke(bot_command.bot, options).output
    faults = json.loads(output[output.index("{") :])["faults"]
    assert ["within 0.02 s" in fault["message"] for fault in faults] == [True, True]


def test_it_stops_when_a_browser_takes_the_seat_back(cup):
    cup.set("gopher", 1)
    code = cup.seat("Ada")

    def take_it_back(path):
        if path.endswith("/moves"):
            Client(cup.server.url).post("/join", seat_code=code)

    with proxy(cup.server, take_it_back) as url, pytest.raises(SiteError, match="taken the seat"):
        play(url, code, "gopher", starter("gopher"))


@pytest.mark.parametrize(
    ("answer", "words"),
    [
        ((200, {}, b"<h1>Welcome</h1>"), "is not a Burrow site"),
        ((200, {}, b"{}"), "is not a Burrow site"),
        ((404, {}, b'{"code": "no_such_page"}'), "is not a Burrow site"),
        ((301, {"Location": "/elsewhere"}, b""), "redirects to /elsewhere"),
    ],
)
def test_another_site_is_named_and_is_never_sent_the_seat_code(answer, words):
    asked = []
    with (
        proxy(None, lambda path: asked.append(path) or answer) as url,
        pytest.raises(SiteError, match=words),
    ):
        play(url, "22222-22222", "gopher", QUITTER)
    assert asked == ["/join"]


def test_an_address_with_no_site_is_named(monkeypatch):
    monkeypatch.setattr(sites, "FIRST_PATIENCE", 0)
    with pytest.raises(SiteError, match=r"not answering .* Check the address"):
        play(f"http://127.0.0.1:{free_port()}", "22222-22222", "gopher", QUITTER)
