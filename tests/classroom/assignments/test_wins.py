"""Assignments that ask for wins: setting them, running out of tries, changes and rankings."""

import ms_toollib
import pytest

from tests.classroom import pupils
from tests.classroom.assignments.set_work import (
    EASY,
    assign,
    go_on,
    in_days,
    lose,
    next_game,
    stored,
)
from tests.classroom.pupils import HintFollower, Reasoner
from tests.classroom.school import LESSON
from webapp.engine.catalog import GAMES
from webapp.games import marks


@pytest.fixture(autouse=True)
def _repeatable(monkeypatch):
    pupils.seed_the_site(monkeypatch, 2)
    monkeypatch.setattr(marks, "PATIENCE_SECONDS", 60)


def play(student, results):
    """W is a win, H a helped win and L a loss. Gives the state and the score."""
    players = {"W": Reasoner().play, "H": HintFollower().play, "L": lose}
    for result in results:
        players[result](student, go_on(student, again=1).json)
        standing(student)
    return standing(student)


def standing(student):
    work = student.get(f"{student.class_page}/assignments/1").json
    return work["state"], work["score"]


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"wins": 4, "boards": 3}, "Nobody can win 4 boards in 3 tries"),
        ({"wins": 2}, "Nobody can win 2 boards in 1 try"),
        ({"wins": 2, "layout": LESSON, "preset": "", "deal": ""}, "in 1 try"),
        *(({"wins": bad, "boards": 3}, "wins must be 1 to 100") for bad in (0, -1, "two", 1.5)),
    ],
)
def test_wins_that_cannot_be_are_refused(teacher, fields, cause):
    answer = teacher.post(f"{teacher.host}/assignments", **EASY | fields)
    assert answer.status_code == 422 and cause in answer.json["error"]
    assert teacher.see("/assignments")["assignments"] == []


@pytest.mark.both_databases
def test_it_is_done_at_the_last_win_needed(teacher, ada):
    assign(teacher, wins=2, boards=5)
    assert play(ada, "WL") == ("started", 50)
    assert play(ada, "W") == ("done", 100)
    assert go_on(ada).json["code"] == "assignment_done"


@pytest.mark.both_databases
def test_tries_run_out_and_the_teacher_can_give_more(teacher, ada):
    assign(teacher, wins=2, boards=3, deadline=in_days(1))
    assert play(ada, "LL") == ("started", 0), "one win is still worth having"
    assert play(ada, "W") == ("missed", 50)
    refused = go_on(ada).json
    assert refused["code"] == "assignment_done" and "all your tries" in refused["error"]
    teacher.visit(f"{teacher.host}/assignments/1")
    assert "Out of tries" in teacher.text and "More time" not in teacher.text
    teacher.submit("Save", boards=4)
    teacher.submit("Make the change")
    assert play(ada, "W") == ("done", 100)


def test_the_score_follows_a_change_of_wins_once_the_teacher_has_been_told(teacher, ada):
    assign(teacher, wins=1, boards=4)
    play(ada, "W")
    teacher.do("/assignments/1/close")
    teacher.visit(f"{teacher.host}/assignments/1")
    teacher.submit("Save", wins=4)
    assert "1 student’s score falls" in teacher.text and standing(ada) == ("done", 100)
    teacher.submit("Make the change")
    assert standing(ada) == ("done", 25)
    teacher.do("/assignments/1/reopen")
    assert standing(ada) == ("started", 25)
    teacher.do("/assignments/1", wins=1)
    assert standing(ada) == ("done", 100)


def test_wins_stay_until_they_are_changed_or_taken_off(teacher):
    assign(teacher, wins=3, boards=5)
    assert teacher.do("/assignments/1", boards=4, wins="")["wins"] == 3
    assert teacher.post(f"{teacher.host}/assignments/1", boards=2).status_code == 422
    assert teacher.do("/assignments/1", boards=2, wins=3, no_wins=1)["wins"] is None


def test_a_board_that_a_few_blind_digs_would_win_is_passed_over(teacher, ada):
    assign(teacher, wins=1, boards=12)
    for _ in range(12):
        view = next_game(ada)
        layout = stored(ada, view).layout
        board = [[-1 if symbol == "*" else 0 for symbol in row] for row in layout.rows]
        # One of its 3BV is the opening.
        assert ms_toollib.cal_bbbv(ms_toollib.cal_board_numbers(board)) - 1 >= 10
        lose(ada, view)


def test_a_size_with_only_short_boards_is_still_dealt(teacher, ada):
    assign(teacher, game="gopher", width=5, height=5, gophers=3, wins=1)
    assert next_game(ada)["status"] == "playing"


def test_the_teacher_is_warned_of_boards_that_blind_moves_can_win(teacher):
    tiny, sparse = ({"width": side, "height": side, "gophers": side} for side in (6, 12))
    usual = [{"game": name, "preset": size} for name in GAMES for size in GAMES[name].PRESETS]
    for fields in (tiny, sparse, {"layout": LESSON}, *usual):
        number = assign(teacher, **{"game": "gopher"} | fields)
        page = teacher.visit(f"{teacher.host}/assignments/{number}")
        assert bool(page.select("#too-easy")) == (fields not in usual)


def test_a_copy_asks_for_the_same_wins(teacher):
    assign(teacher, wins=3, boards=5)
    code = teacher.post("/classes", name="7C").json["code"]
    (copy,) = teacher.do("/assignments/copy", to=code)["assignments"]
    assert (copy["wins"], copy["boards"]) == (3, 5)


@pytest.mark.both_databases
def test_shared_boards_rank_by_the_tries_needed_and_ignore_later_ones(teacher):
    assign(teacher, wins=2, boards=4, same=1, hints=1)
    results = {"Slow": "LWW", "Short": "WLLL", "Quick": "HH", "Again": "HHLW", "Begun": "W"}
    for name, own in results.items():
        play(teacher.admit(name), own)
    places = {row["name"]: row["place"] for row in teacher.see("/assignments/1")["leaderboard"]}
    assert places == {"Quick": 1, "Again": 1, "Slow": 3, "Short": 4, "Begun": 5}


def test_shared_boards_stay_secret_while_an_extension_could_raise_a_score(teacher, ada, bo):
    assign(teacher, wins=1, boards=3, same=1, hints=1, deadline=in_days(1))
    review = f"/games/{lose(bo, next_game(bo))['id']}/review"
    teacher.do(
        f"/assignments/1/students/{teacher.student('Ada')['id']}/extend", deadline=in_days(2)
    )
    teacher.do("/assignments/1/close")
    assert play(ada, "H") == ("done", 50) and bo.get(review).status_code == 409
    assert play(ada, "W") == ("done", 100) and bo.get(review).status_code == 200


def test_a_closed_assignment_has_no_spare_try(teacher, ada):
    assign(teacher, wins=1, boards=3, hints=1)
    play(ada, "H")
    teacher.do("/assignments/1/close")
    assert go_on(ada, again=1).status_code == 409


@pytest.mark.parametrize("game", ["gopher", "escape"])
def test_the_form_asks_for_wins_on_boards_that_need_no_luck(teacher, game):
    teacher.visit(f"{teacher.host}/assignments/new")
    teacher.submit("Set the assignment", game=game)
    made = teacher.see("/assignments/1")
    assert (made["wins"], made["boards"]) == (3, 10) and made["deal"] in ("easy", "logic")
    assert made["board"].startswith("Small")
    assert not teacher.visit(f"{teacher.host}/assignments/1").select("#luck")
    assign(teacher, game=game, deal="classic")
    assert teacher.visit(f"{teacher.host}/assignments/2").select("#luck")


def test_the_units_boards_ask_for_wins_and_need_no_luck(teacher):
    boards = [one for one in teacher.do("/assignments/unit")["assignments"] if one["deal"]]
    assert all(1 < one["wins"] < one["boards"] == 10 for one in boards)
    assert {one["deal"] for one in boards} == {"easy", "tricky", "hard", "logic"}


def test_the_last_win_leads_to_the_score(teacher, ada):
    assign(teacher, wins=1, boards=3)
    ada.visit(f"/games/{Reasoner().play(ada, next_game(ada))['id']}")
    assert "Wins: 1 of 1 · Try 1 of 3" in ada.text
    ada.visit(ada.page.find("a", string=lambda words: words and "See your score" in words)["href"])
    assert "Score: 100" in ada.text
