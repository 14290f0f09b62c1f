"""Starting and answering puzzles, over HTTP."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.support.learning import (
    FIRST,
    SAFEST,
    SECOND,
    answer,
    asked,
    right_answer,
    start,
    work,
    wrong_answer,
)
from tests.support.player import Player
from tests.support.sql import run_sql
from webapp.course import studying
from webapp.course.lessons import LESSONS
from webapp.infra.tables import metadata


def tried(player, lesson=FIRST):
    return player.get(f"/learn/{lesson}").json["tried"]


def other_tab(app, player):
    tab = Player(app)
    tab.client.set_cookie("burrow", player.client.get_cookie("burrow").value)
    return tab


def test_a_newcomer_sees_every_lesson_and_is_stored_nowhere(app, player):
    course = player.get("/learn").json
    assert [one["id"] for one in course["lessons"]] == list(LESSONS)
    assert {(one["state"], *one) for one in course["lessons"]} == {
        ("new", "id", "game", "title", "state")
    }
    assert course["next"] == FIRST
    for path in ("/learn", f"/learn/{FIRST}", f"/learn/{FIRST}/puzzles", "/practice/puzzles"):
        player.visit(path)
        assert player.response.status_code == 200
    assert player.client.get_cookie("burrow") is None
    assert run_sql(app, "SELECT * FROM sessions") == []


def test_looking_changes_nothing(app, player):
    def everything():
        return [run_sql(app, f"SELECT * FROM {name}") for name in metadata.tables if name != "site"]

    done = start(player)
    answer(player, done)
    paths = ["/learn", f"/learn/{FIRST}", *(f"/puzzles/{p['id']}" for p in (done, start(player)))]
    before = everything()
    for path in paths:
        assert player.get(path).status_code == player.client.get(path).status_code == 200
    assert everything() == before


def test_an_unanswered_puzzle_gives_nothing_away_and_cannot_be_skipped(player):
    puzzle = start(player)
    assert set(puzzle) == {"id", "game", "question", "rows", "total", "ask", "lesson", "from_game"}
    start(player, SECOND)
    assert start(player) == puzzle == player.get(f"/puzzles/{puzzle['id']}").json
    page = player.visit(f"/puzzles/{puzzle['id']}")
    assert not page.select(".mark-drawn, .steps, #picture, [checked]")


def test_a_puzzle_is_its_owners_alone(player, friend):
    puzzle = start(player)
    start(friend)
    for response in (friend.get(f"/puzzles/{puzzle['id']}"), answer(friend, puzzle)):
        assert (response.status_code, response.json["code"]) == (404, "no_such_puzzle")
    assert tried(player) == 0
    assert player.post("/learn/juggling/puzzles").status_code == 404


@pytest.mark.both_databases
def test_a_repeat_gets_the_first_result_whatever_it_says_and_however_late(player):
    puzzle = start(player)
    first = answer(player, puzzle, **wrong_answer(puzzle)).json
    assert (first["correct"], first["state"]) == (False, "started")
    assert [" ".join(map(str, cell)) for cell in first["safe"]] == right_answer(puzzle)["safe"]
    assert first["reason"] and first["counterexample"]
    assert work(player, "1111")[-1] == "mastered"
    for fields in (right_answer(puzzle), {}, {"safe": "nonsense"}):
        assert answer(player, puzzle, **fields).json == first
    assert player.get(f"/puzzles/{puzzle['id']}").json["result"] == first
    assert tried(player) == 5


@pytest.mark.both_databases
def test_tabs_that_race_share_one_puzzle_and_one_result(app, player):
    start(player, SECOND)
    tabs = [other_tab(app, player) for _ in range(6)]
    with ThreadPoolExecutor(len(tabs)) as threads:
        puzzle, *others = threads.map(start, tabs)
        assert others == [puzzle] * 5
        answers = [right_answer(puzzle), wrong_answer(puzzle)] * 3
        first, *rest = threads.map(lambda tab, a: answer(tab, puzzle, **a).json, tabs, answers)
    assert rest == [first] * 5
    assert player.get(f"/learn/{FIRST}").json["latest"] == [first["correct"]]


def test_an_answer_that_is_overtaken_while_being_marked_does_not_count(app, player, monkeypatch):
    puzzle, real_mark = start(player), studying.mark

    def overtaken(*arguments):
        monkeypatch.setattr(studying, "mark", real_mark)
        with ThreadPoolExecutor(1) as thread:
            thread.submit(answer, other_tab(app, player), puzzle, **wrong_answer(puzzle)).result()
        return real_mark(*arguments)

    monkeypatch.setattr(studying, "mark", overtaken)
    assert answer(player, puzzle, **right_answer(puzzle)).json["correct"] is False
    assert tried(player) == 1


def test_a_bad_answer_is_refused_clearly_and_uses_no_try(player):
    prove, safest = start(player), start(player, SAFEST)
    cell, (one, two, *_) = str(asked(prove)[0]), map(str, asked(safest))
    for puzzle, fields, cause in (
        (prove, {"safe": "40 40"}, "does not ask about 40 40"),
        (prove, {"safe": cell, "hazard": cell.replace(" ", ",")}, f"{cell} is in both lists"),
        (prove, {"hazard": [cell, "<b>left"]}, "“<b>left” is not a cell"),
        (prove, {"safe": f"flag {cell}"}, "is not a cell"),
        (prove, {"safe": "9" * 5000 + " 1"}, "is not a cell"),
        (prove, {f"at {cell}": "maybe"}, "give safe, hazard or unknown"),
        (safest, {}, "exactly one cell"),
        (safest, {"safe": [one, two]}, "exactly one cell"),
        (safest, {"safe": one, "hazard": two}, "exactly one cell"),
    ):
        response = answer(player, puzzle, **fields)
        assert (response.status_code, response.json["code"]) == (422, "bad_field")
        assert cause in response.json["error"]
    assert tried(player) == tried(player, SAFEST) == 0
    for puzzle in (prove, safest):
        assert answer(player, puzzle, **right_answer(puzzle)).json["correct"]


@pytest.mark.parametrize("form", ["({}, {})", " {},{} ", "[{}, {}]", "\ufeff{}，\u3000{}"])
def test_cells_may_be_typed_as_in_moves_repeated_or_left_blank(player, form):
    puzzle = start(player)
    typed = {
        name: ["", *(form.format(*cell.split()) for cell in cells * 2)]
        for name, cells in right_answer(puzzle).items()
    }
    assert answer(player, puzzle, **typed).json["correct"]


def test_starting_has_a_limit_of_its_own_that_does_not_stop_an_answer(make_app):
    player = Player(make_app(games_per_minute=2))
    puzzles = start(player), start(player, SECOND)
    refused = player.post(f"/learn/{SAFEST}/puzzles")
    assert (refused.status_code, refused.json["code"]) == (429, "too_fast")
    assert answer(player, puzzles[0]).status_code == 200
    player.start()


@pytest.mark.both_databases
def test_old_puzzles_go_but_what_they_added_up_to_stays(app, player, monkeypatch):
    monkeypatch.setattr(studying, "PUZZLES_KEPT", 3)
    start(player, SECOND)
    work(player, "0010011")
    kept = run_sql(app, "SELECT lesson, number, correct FROM puzzles ORDER BY lesson, number")
    assert kept == [(FIRST, 5, False), (FIRST, 6, True), (FIRST, 7, True), (SECOND, None, None)]
    summary = "SELECT tried, solved, first_tries, latest_tries FROM lesson_progress WHERE tried > 0"
    assert run_sql(app, summary) == [(7, 3, "00100", "10011")]
