"""A student takes a check."""

import json
import re
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.classroom.assignments.set_work import assign, go_on, in_days, row_of, seat_id, states
from tests.classroom.checks.sitting import (
    first_right,
    mistaken,
    own_work,
    reasoned,
    set_check,
    sit,
)
from tests.classroom.school import Student, Teacher
from tests.support import learning
from tests.support.server import Client
from tests.support.sql import count_rows
from webapp.classroom.checks.paper import LESSONS_ASKED, PUZZLES, SCORE_RULE
from webapp.classroom.classes import queries as class_queries
from webapp.classroom.classes import retention
from webapp.infra import clock


def code_of(answer):
    return answer.json["code"]


@pytest.mark.both_databases
def test_results_and_proofs_come_at_the_end(teacher, ada):
    number, results = set_check(teacher, "after"), "10110111101"
    assert own_work(ada)["score"] is None
    puzzles = sit(ada, number, results)
    work = own_work(ada)
    assert [work[key] for key in ("state", "played", "won", "score")] == ["done", 11, 8, 70]
    assert [(one["lesson"], one["correct"]) for one in work["puzzles"]] == [
        (lesson, result == "1") for lesson, result in zip(LESSONS_ASKED, results, strict=True)
    ]
    result = ada.get(f"/puzzles/{puzzles[1]['id']}").json["result"]
    assert [f"{x} {y}" for x, y in result["safe"]] == reasoned(puzzles[1])["safe"]
    assert result["reason"] and not result["correct"]
    seen = teacher.see(f"/assignments/1/students/{seat_id(teacher, 'Ada')}")
    assert seen["score"] == 70
    assert [one["rows"] for one in seen["mistakes"]] == [puzzles[at]["rows"] for at in (1, 4, 9)]
    assert code_of(go_on(ada)) == "assignment_done"


def test_every_check_has_other_puzzles_of_the_same_kinds(teacher, ada, bo):
    before, after = set_check(teacher, "before"), set_check(teacher, "after")
    dealt = [sit(*who, first_right(0)) for who in ((ada, before), (bo, before), (ada, after))]
    for alike in zip(*dealt, strict=True):
        assert len({json.dumps(one["rows"]) for one in alike}) == 3
        assert len({(one["game"], one["question"], len(one["ask"])) for one in alike}) == 1


@pytest.mark.parametrize("kind", ["before", "after"])
def test_nothing_tells_a_right_answer_from_a_wrong_one_before_the_end(app, pass_time, kind):
    def all_that_is_shown(result):
        teacher = Teacher(app)
        ada = teacher.admit("Ada")
        seat = seat_id(teacher, "Ada")
        first = sit(ada, set_check(teacher, kind), result * (PUZZLES - 1))[0]
        again = learning.answer(ada, first, **reasoned(first)).json
        shown = [again, ada.get(f"/puzzles/{first['id']}").json["result"]]
        own = [ada.class_page + path for path in ("", "/assignments", "/assignments/1")]
        hosts = ["/markbook", f"/markbook/{seat}", f"/assignments/1/students/{seat}", "/checks"]
        for who, urls in (
            (ada, [*own, "/learn", f"/learn/{LESSONS_ASKED[0]}", "/practice", "/me"]),
            (teacher, [teacher.host + path for path in hosts]),
        ):
            for url in urls:
                who.visit(url)
                shown += [who.text, who.get(url).text]
        (exported,) = ada.get("/me/export").json["seats"]
        for one in exported["checks"]:
            del one["puzzle"], one["answer"]
        codes = teacher.code, seat, ada.seat["seat_code"], teacher.host
        return re.sub("|".join(codes) + r"|\w{5}[ -]\w{5}(?= It moves)", "", str([shown, exported]))

    assert all_that_is_shown("1") == all_that_is_shown("0")


def test_a_reload_or_a_second_tab_gets_no_other_puzzle_and_no_second_answer(teacher, ada):
    set_check(teacher, "after")
    puzzle = go_on(ada).json
    assert go_on(ada).json == puzzle and puzzle["lesson"] is None
    assert learning.answer(ada, puzzle, **mistaken(puzzle)).json == {"left": PUZZLES - 1}
    assert learning.answer(ada, puzzle, **reasoned(puzzle)).json == {"left": PUZZLES - 1}
    ada.visit(f"/puzzles/{puzzle['id']}")
    assert "Puzzle 2 of 11" in ada.text
    sit(ada, 1, "1" * (PUZZLES - 1))
    assert own_work(ada)["won"] == PUZZLES - 1


@pytest.mark.both_databases
def test_tabs_that_race_share_one_deal_and_one_answer(server):
    host = Client(server.url)
    made = host.post("/classes", name="7B").json
    host.post(f"{made['host_url']}/assignments", check="after")
    ada = Client(server.url)
    ada.post("/join", code=made["code"], name="Ada")
    page = f"/classes/{made['code']}/assignments/1"

    def in_six_tabs(path):
        with ThreadPoolExecutor(6) as pool:
            tabs = [Client(server.url, ada.cookie) for _ in range(6)]
            return list(pool.map(lambda tab: tab.post(path).json, tabs))

    (puzzle_id,) = {one["id"] for one in in_six_tabs(f"{page}/next")}
    assert in_six_tabs(f"/puzzles/{puzzle_id}/answer") == [{"left": PUZZLES - 1}] * 6
    assert ada.get(page).json["played"] == 1


def test_a_check_by_its_pages_without_scripts(teacher, ada):
    set_check(teacher, "after")
    ada.visit(ada.class_page)
    ada.submit("Continue")
    assert "There are 11 puzzles" in ada.text and str(SCORE_RULE) in ada.text
    ada.submit("Continue")
    for number in range(1, PUZZLES + 1):
        assert f"Puzzle {number} of 11" in ada.text and ada.page.select_one("#rules")
        right = reasoned(ada.get(ada.url).json)
        fields = {
            name: next((claim for claim in right if name[3:] in right[claim]), "unknown")
            for name in (one["name"] for one in ada.page.select(".claim input"))
        }
        ada.submit("#answer button", **fields or {"safe": right["safe"][0]})
    assert "11 of 11 puzzles right" in ada.text and own_work(ada)["score"] == 100
    ada.follow("#results a")
    for number in range(1, PUZZLES + 1):
        assert f"Puzzle {number}:" in ada.text and ada.page.select_one("#reason")
        ada.follow("#onward")
    assert ada.page.select_one("#results")


def test_a_bad_answer_is_refused_and_uses_nothing_up(teacher, ada):
    set_check(teacher, "before")
    puzzle = go_on(ada).json
    assert learning.answer(ada, puzzle, safe="99 99").status_code == 422
    page = ada.client.post(f"/puzzles/{puzzle['id']}/answer", data={"safe": "99 99"})
    assert page.status_code == 422 and "Puzzle 1 of 11" in page.text
    assert go_on(ada).json == puzzle and own_work(ada)["played"] == 0


def test_a_check_follows_its_seat_and_nobody_else(app, teacher, ada, bo):
    set_check(teacher, "before")
    sit(ada, 1, "1")
    puzzle = go_on(ada).json
    elsewhere = Student(app, teacher.code, seat_code=ada.seat["seat_code"])
    assert go_on(elsewhere).json == puzzle
    for other in (ada, bo, teacher):
        assert code_of(other.get(f"/puzzles/{puzzle['id']}")) == "no_such_puzzle"
        assert code_of(learning.answer(other, puzzle)) == "no_such_puzzle"


def test_the_opening_check_is_never_a_grade(teacher, ada, bo):
    assign(teacher, lesson=learning.FIRST)
    number = set_check(teacher, "before", title="Baseline")
    sit(ada, number, first_right(PUZZLES))
    teacher.do(f"/assignments/{number}/close")
    assert [own_work(one, number)["score"] for one in (ada, bo)] == [None, None]
    assert row_of(teacher, "Ada")["assignments"][1]["score"] is None
    for form in ("scores", "canvas"):
        sheet = teacher.client.get(f"{teacher.host}/markbook.csv?format={form}").text
        assert "A full number" in sheet and "Baseline" not in sheet


@pytest.mark.both_databases
def test_a_deadline_ends_it_and_more_time_takes_it_up_again(teacher, ada, bo, pass_time):
    set_check(teacher, "after", deadline=in_days(1))
    sit(ada, 1, "1110")
    waiting = go_on(ada).json
    pass_time(2 * clock.DAY)
    assert code_of(learning.answer(ada, waiting, **reasoned(waiting))) == "assignment_closed"
    assert "result" not in ada.get(f"/puzzles/{waiting['id']}").json
    work = own_work(ada)
    assert (work["state"], work["score"], len(work["puzzles"])) == ("missed", 20, 4)
    assert own_work(bo)["score"] == 0
    teacher.do(f"/assignments/1/students/{seat_id(teacher, 'Ada')}/extend", deadline=in_days(1))
    assert go_on(ada).json == waiting
    sit(ada, 1, "1" * 7)
    assert states(ada) == {1: "done"} and own_work(ada)["score"] == 90


@pytest.mark.both_databases
def test_answers_are_exported_and_go_with_their_check_seat_or_class(app, teacher, ada, bo):
    for kind in ("before", "after"):
        number = set_check(teacher, kind)
        sit(bo, number, "1")
        sit(ada, number, first_right(1) if kind == "before" else "1")
    (seat,) = ada.get("/me/export").json["seats"]
    assert [(one["assignment"], one["correct"]) for one in seat["checks"]] == [
        (1, True),
        *[(1, False)] * (PUZZLES - 1),
        (2, None),
    ]
    for path, left in (
        ("/assignments/1/delete", 2),
        (f"/students/{seat_id(teacher, 'Bo')}/remove", 1),
        ("/delete", 0),
    ):
        teacher.do(path)
        assert count_rows(app, "check_puzzles") == left * PUZZLES


def test_an_answer_counts_as_a_use_of_the_class(make_app, pass_time):
    teacher = Teacher(make_app(class_days=30))
    ada = teacher.admit("Ada")
    set_check(teacher, "before")
    pass_time(20 * clock.DAY)
    sit(ada, 1, "1")
    with teacher.app.extensions["burrow"].database.read() as tx:
        class_ = class_queries.find(tx, "code", teacher.code)
        assert retention.last_use(tx, class_) == clock.now()
