"""What a class's scores say, and that every screen says the same."""

import csv
import io
import random

import pytest

from tests.classroom.school import LESSON, LOSING, WINNING
from tests.support.boards import TUNNEL
from webapp.infra import clock

pytestmark = pytest.mark.both_databases

GAMBLING = ("3 0", "2 2", "2 1", "3 1", "3 2", "1 3", "2 3")
"""Wins, but 3 0 was a guess while 2 2 was proved."""


def places(table):
    return [(row["place"], row["name"]) for row in table]


def shown(page):
    rows = page.select_one("table.leaderboard").select("tr")
    return [[cell.get_text(strip=True) for cell in row.select("th, td")] for row in rows]


def csv_rows(teacher):
    text = teacher.client.get(f"{teacher.host}/results.csv").data.decode("utf-8-sig")
    return list(csv.DictReader(io.StringIO(text)))


@pytest.fixture
def win(pass_time):
    def in_time(student, moves, milliseconds):
        student.begin(moves[0])
        pass_time(milliseconds)
        assert student.begin(*moves[1:])["status"] == "won"

    return in_time


@pytest.mark.parametrize("board", [{"layout": LESSON}, {"game": "escape", "layout": TUNNEL}])
def test_a_student_who_never_moved_has_explored_nothing(teacher, ada, board):
    teacher.open(**board)
    ada.begin()
    assert teacher.student("Ada")["progress"] == 0
    assert teacher.see("/results")["overall"][0]["explored"] == 0
    assert shown(teacher.visit(teacher.host))[1] == ["1", "Ada", "0% explored"]
    assert csv_rows(teacher)[0]["explored_percent"] == "0"


def test_progress_is_the_share_of_what_the_start_left(teacher):
    def dug(view):
        return sum(symbol not in "+F!" for row in view["rows"] for symbol in row)

    chance = random.Random(1)
    teacher.open(layout="", preset="small", seed="progress")
    for number in range(4):
        student = teacher.admit(f"Random {number}")
        view = start = student.begin()
        while view["status"] == "playing":
            rows = view["rows"]
            covered = [
                f"{x} {y}" for y, row in enumerate(rows) for x, s in enumerate(row) if s == "+"
            ]
            before, view = view, student.play(view, chance.choice(covered))
        to_dig = view["width"] * view["height"] - view["gophers"] - dug(start)
        reached = dug(before if view["status"] == "lost" else view) - dug(start)
        assert teacher.student(f"Random {number}")["progress"] == pytest.approx(reached / to_dig)


def test_reasoning_beats_a_quicker_gamble_only_where_the_round_says_so(teacher, ada, bo, win):
    for terms, order, gambles in (
        ({}, ["Bo", "Ada"], [None, None]),
        ({"rank": "time"}, ["Bo", "Ada"], [None, None]),
        ({"rank": " Reasoning"}, ["Ada", "Bo"], [0, 1]),
    ):
        number = teacher.open(**terms)["number"]
        win(ada, WINNING, 9 * clock.SECOND)
        win(bo, GAMBLING, 2 * clock.SECOND)
        live = teacher.see()["leaderboard"]
        assert [(row["name"], row["gambles"]) for row in live] == [
            *zip(order, gambles, strict=True)
        ]
        teacher.do("/rounds/end")
        assert teacher.see(f"/rounds/{number}")["leaderboard"] == live
    assert shown(teacher.visit(teacher.host)) == [
        ["Place", "Name", "Result", "Gambles", "Time"],
        ["1", "Ada", "Won", "0", "0:09"],
        ["2", "Bo", "Won", "1", "0:02"],
    ]
    assert shown(teacher.visit(f"{teacher.host}/results")) == [
        ["Place", "Name", "Wins", "Gambles"],
        ["1", "Ada", "3", "0"],
        ["2", "Bo", "3", "1"],
    ]
    assert [row["place"] for row in csv_rows(teacher)[-2:]] == ["1", "2"]


def test_the_pages_rank_by_reasoning_unless_told_not_to(teacher):
    teacher.visit(f"{teacher.host}/rounds")
    teacher.submit("Open the round")
    assert teacher.see()["round"]["rank"] == "reasoning"
    assert teacher.open()["rank"] == "time"
    refused = teacher.post(f"{teacher.host}/rounds", game="gopher", rank="luck")
    assert (refused.status_code, "reasoning or time" in refused.json["error"]) == (422, True)


def test_times_that_would_look_tied_show_what_parts_them(teacher, win):
    teacher.open()
    for name, time in (("A", 5310), ("B", 5340), ("C", 5900), ("D", 7100), ("E", 7100)):
        win(teacher.admit(name), WINNING, time)
    table = shown(teacher.visit(teacher.host))[1:]
    assert [row[0] for row in table] == ["1", "2", "3", "4", "4"]
    assert [row[-1] for row in table] == ["0:05.31", "0:05.34", "0:05.90", "0:07", "0:07"]


def test_shares_that_would_look_tied_show_what_parts_them(teacher, ada, bo):
    rows = ["." * 30, "*" * 30] * 20
    teacher.open(layout="\n".join(rows))
    ada.begin("0 0", "1 0"), bo.begin("0 0")
    table = shown(teacher.visit(teacher.host))
    assert [row[-1] for row in table[1:]] == ["0.3% explored", "0.2% explored"]
    table = shown(teacher.visit(f"{teacher.host}/results"))
    assert [row[-1] for row in table] == ["Boards explored", "0.003", "0.002"]


def test_the_csv_and_the_dashboard_show_the_students_own_figures(teacher, ada, bo, pass_time):
    def on_dashboard():
        cards = teacher.visit(teacher.host).select(".student-card .figures")
        return [" ".join(card.text.split()[1:]) for card in cards]

    teacher.open()
    game = f"/games/{ada.begin('2 2')['id']}"
    bo.begin("2 2")
    pass_time(35_700)
    bo.begin("2 1", LOSING)
    for event, seconds in (("pause", 45), ("resume", 45), ("end", 55)):
        pass_time(10 * clock.SECOND)
        teacher.do(f"/rounds/{event}")
        assert ada.get(game).json["seconds"] == teacher.student("Ada")["clock"] == seconds + 0.7
        # 1 and 2 of the 7 cells left are 14.3% and 28.6%.
        assert on_dashboard() == [f"14% · 0:{seconds}", "29% · 0:35"]
        figures = [(row["explored_percent"], row["seconds"]) for row in csv_rows(teacher)]
        assert figures == [("14", str(seconds)), ("29", "35")]


def test_numbers_in_names_sort_as_numbers(teacher):
    teacher.open()
    for name in ("Pupil 10", "pupil 2", "Pupil 1", "9 Lives", "10 Pin"):
        teacher.admit(name).begin()
    wanted = ["9 Lives", "10 Pin", "Pupil 1", "pupil 2", "Pupil 10"]
    for listed in (
        teacher.see()["leaderboard"],
        teacher.see("/students")["students"],
        csv_rows(teacher),
    ):
        assert [row["name"] for row in listed] == wanted


def test_nobody_is_playing_once_the_round_has_ended(teacher, ada):
    teacher.open()
    game = f"/games/{ada.begin('2 2')['id']}"
    teacher.do("/rounds/end")
    host, seat = teacher.host, teacher.student("Ada")["id"]
    pages = [
        teacher.visit(path)
        for path in (host, f"{host}/rounds/1", f"{host}/rounds/1/students/{seat}")
    ]
    pages += [ada.visit(path) for path in (ada.class_page, "/history", game)]
    for page in pages:
        assert "playing" not in " ".join(badge.text for badge in page.select(".badge")).lower()
