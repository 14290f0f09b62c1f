"""Setting an assignment, doing it, and changing it."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.classroom.assignments.set_work import (
    EASY,
    assign,
    go_on,
    in_days,
    lose,
    master,
    next_game,
    reason_out,
    row_of,
    seat_id,
    states,
    stored,
)
from tests.classroom.school import LESSON, WINNING, Student, Teacher
from tests.support import learning
from tests.support.player import Player
from tests.support.sql import count_rows
from webapp.classroom.assignments import service as assignment_service
from webapp.engine import links
from webapp.infra import clock

pytestmark = pytest.mark.both_databases

WORK_TABLES = ("assignees", "work", "assigned_games", "games", "marks")


def refused(answer):
    return answer.status_code, answer.json["code"]


def test_boards_are_played_one_after_another_until_done(teacher, ada):
    assert assign(teacher, title="Week one", boards=2) == 1
    (listed,) = ada.get(ada.class_page).json["assignments"]
    assert (listed["title"], listed["state"]) == ("Week one", "todo")
    first = next_game(ada)
    assert states(ada) == {1: "started"}
    assert next_game(ada)["id"] == first["id"]
    assert reason_out(ada, first)["status"] == "won"
    lose(ada, next_game(ada))
    assert row_of(teacher, "Ada")["assignments"] == [
        {"number": 1, "state": "done", "played": 2, "won": 1, "score": 50}
    ]
    assert refused(go_on(ada)) == (409, "assignment_done")


def test_a_lesson_is_done_once_mastered(teacher, ada):
    assign(teacher, lesson=learning.FIRST)
    for choose in (learning.wrong_answer, *[learning.right_answer] * 4):
        puzzle = next_game(ada)
        assert next_game(ada) == puzzle and states(ada) == {1: "started"}
        learning.answer(ada, puzzle, **choose(puzzle))
    assert row_of(teacher, "Ada")["assignments"] == [
        {"number": 1, "state": "done", "played": 5, "won": 4, "score": 100}
    ]
    assert refused(go_on(ada)) == (409, "assignment_done")


def test_a_lesson_counts_for_the_class_that_set_it(app, teacher, ada):
    ada.post("/join", code=Teacher(app, "Club").code, name="Ada", keep=1)
    assign(teacher, lesson=learning.FIRST)
    next_game(ada)
    master(ada)
    assert states(ada) == {1: "done"}


def test_mastery_after_the_deadline_is_late_until_it_is_extended(teacher, ada, bo, pass_time):
    assign(teacher, lesson=learning.FIRST, deadline=in_days(1))
    master(ada)
    pass_time(2 * clock.DAY)
    master(bo)
    learning.work(ada, "0")
    assert (states(ada), states(bo)) == ({1: "done"}, {1: "missed"})
    teacher.do("/assignments/1", deadline=in_days(1))
    assert states(bo) == {1: "done"}


def test_many_stay_open_through_live_rounds(teacher, ada):
    assign(teacher, boards=2), assign(teacher, game="escape", preset="small", deal="logic")
    view = next_game(ada)
    teacher.open()
    ada.begin(*WINNING)
    teacher.do("/rounds/pause")
    assert reason_out(ada, view)["status"] == "won"
    teacher.do("/rounds/end")
    assert reason_out(ada, next_game(ada, 2))["status"] == "won"
    assert states(ada) == {1: "started", 2: "done"}
    assert [row["rounds"] for row in teacher.see("/results")["overall"]] == [1]


def test_chosen_students_and_late_joiners(teacher, ada, bo):
    assign(teacher), assign(teacher, student=[seat_id(teacher, "Bo")])
    cy = teacher.admit("Cy")
    assert [list(states(one)) for one in (ada, bo, cy)] == [[1], [1, 2], [1]]
    assert refused(go_on(ada, 2)) == refused(go_on(ada, 3)) == (404, "no_such_assignment")
    assert ada.get(f"{ada.class_page}/assignments/2").status_code == 404
    teacher.do("/assignments/2", student="")
    assert list(states(cy)) == [1, 2]


def test_work_follows_the_seat(app, teacher, ada):
    assign(teacher)
    view = next_game(ada)
    at_home = Student(app, teacher.code, seat_code=ada.seat["seat_code"])
    assert next_game(at_home)["id"] == view["id"]
    assert refused(go_on(ada)) == (404, "not_seated")


@pytest.mark.parametrize("by_hand", [True, False])
def test_a_closed_assignment_takes_no_move_until_reopened(teacher, ada, bo, pass_time, by_hand):
    assign(teacher, deadline=in_days(1))
    view = next_game(ada)
    teacher.do("/assignments/1/close") if by_hand else pass_time(clock.DAY)
    assert states(ada) == states(bo) == {1: "missed"}
    assert refused(go_on(bo)) == refused(ada.move(view, "0 0")) == (409, "assignment_closed")
    reopened = teacher.do("/assignments/1/reopen")
    assert (reopened["phase"], bool(reopened["deadline"])) == ("open", by_hand)
    assert reason_out(ada, next_game(ada))["id"] == view["id"]
    assert states(ada) == {1: "done"}


def test_one_that_opens_later_is_hidden_until_then(teacher, ada, pass_time):
    assign(teacher, opens=in_days(1))
    assert states(ada) == {} and refused(go_on(ada)) == (404, "no_such_assignment")
    pass_time(clock.DAY)
    assert states(ada) == {1: "todo"}


def test_a_change_touches_only_what_it_names(teacher, ada):
    assign(teacher, title="A", hints=1, deadline=in_days(3), student=[seat_id(teacher, "Ada")])
    before = teacher.see("/assignments")["assignments"][0]
    lose(ada, next_game(ada))
    assert teacher.do("/assignments/1", boards=2, deadline="") == before | {"boards": 2}
    assert states(ada) == {1: "started"}
    after = teacher.do("/assignments/1", title=" ", no_deadline=1)
    assert (after["title"], after["deadline"]) == ("2 boards of Gopher Hunt: Small, Easy", None)


def test_nobody_is_left_with_more_boards_than_were_set(teacher, ada):
    assign(teacher, boards=5)
    lose(ada, next_game(ada)), next_game(ada)
    for path in ("/assignments/1", "/assignments/1/reopen"):
        assert "reached board 2" in teacher.post(teacher.host + path, boards=1).json["error"]
    assert teacher.see("/assignments/1")["boards"] == 5
    assert teacher.do("/assignments/1", boards=2)["boards"] == 2


def test_a_drawing_is_a_secret_only_the_first_time(teacher):
    made = [teacher.do("/assignments", game="gopher", layout=LESSON) for _ in range(2)]
    assert [one["secret"] for one in made] == [True, False]


def test_hints_are_off_unless_allowed(teacher, ada):
    assign(teacher), assign(teacher, hints=1)
    assert refused(ada.post(f"/games/{next_game(ada)['id']}/hint")) == (409, "hints_off")
    assert ada.post(f"/games/{next_game(ada, 2)['id']}/hint").status_code == 200


def boards_of(student, count, number=1):
    games = (lose(student, next_game(student, number)) for _ in range(count))
    return [stored(student, view).layout.cells for view in games]


def test_boards_are_each_students_own_unless_they_are_the_same(teacher, ada, bo):
    assign(teacher, boards=3), assign(teacher, boards=3, same=1)
    assert len({*boards_of(ada, 3), *boards_of(bo, 3)}) == 6
    shared = boards_of(ada, 3, 2)
    assert boards_of(bo, 3, 2) == shared and len(set(shared)) == 3


def test_a_seed_or_a_drawing_gives_everyone_that_board(teacher, ada, bo):
    seeded = teacher.do("/assignments", **EASY, seed="oak", boards=2)
    assert (seeded["same"], seeded["secret"]) == (True, False)
    solo = stored(teacher, teacher.start(**EASY, seed="oak")).layout.cells
    assert boards_of(ada, 2) == boards_of(bo, 2) and solo == stored_first(ada)
    drawn = teacher.do("/assignments", game="gopher", layout=LESSON)
    assert (drawn["same"], drawn["secret"]) == (True, True)
    assert ada.play(next_game(ada, 2), *WINNING)["status"] == "won"


def stored_first(student):
    games = student.get(f"{student.class_page}/assignments/1").json["games"]
    return stored(student, games[0]).layout.cells


def everything_shown(student, view):
    game = f"/games/{view['id']}"
    class_pages = (student.class_page + path for path in ("", "/assignments", "/assignments/1"))
    paths = (game, f"{game}/review", "/history", "/", *class_pages)
    return " ".join(student.get(path).text + student.client.get(path).text for path in paths)


def test_nothing_reveals_a_shared_board_until_the_assignment_closes(teacher, ada):
    assign(teacher, same=1, boards=2)
    view = lose(ada, next_game(ada))
    play = stored(ada, view)
    assert (view["link"], view["layout"]) == (None, None)
    assert "".join(view["rows"]).count("!") == 1 and not {"G", "*"} & {*"".join(view["rows"])}
    shown = everything_shown(ada, view)
    assert play.code not in shown and play.board.seed.hex() not in shown
    for path in ("practice", "delete", "hint", "odds"):
        assert ada.post(f"/games/{view['id']}/{path}").status_code == 409
    assert refused(ada.post("/challenges", name="A", game_id=view["id"])) == (409, "secret_board")
    assert refused(ada.get(f"/games/{view['id']}/review")) == (409, "assignment_open")

    assert teacher.do("/assignments/1/close")["secret"]
    assert play.code in everything_shown(ada, view)
    assert ada.get(f"/games/{view['id']}/review").status_code == 200
    assert not teacher.do("/assignments/1/reopen")["secret"]


def test_an_own_board_is_secret_only_while_it_is_played(teacher, ada):
    assign(teacher)
    view = next_game(ada)
    assert stored(ada, view).code not in everything_shown(ada, view)
    assert links.decode(lose(ada, view)["link"]) == stored(ada, view).board
    assert ada.get(f"/games/{view['id']}/review").status_code == 200


def test_nobody_reaches_anothers_work(app, teacher, ada, bo):
    assign(teacher), assign(teacher, lesson=learning.FIRST)
    view, puzzle = lose(ada, next_game(ada)), next_game(ada, 2)
    for path in (f"/games/{view['id']}", f"/games/{view['id']}/review", f"/puzzles/{puzzle['id']}"):
        assert bo.get(path).status_code == 404
    assert bo.get(f"{bo.class_page}/assignments/1").json["games"] == []
    other, adas = Teacher(app), seat_id(teacher, "Ada")
    assign(other)
    work = f"/assignments/1/students/{adas}"
    for path in (work, f"{work}/boards/1/review", f"/markbook/{adas}"):
        assert teacher.get(teacher.host + path).status_code == 200
        assert other.get(other.host + path).status_code == 404
    assert refused(other.post(f"{other.host}/assignments", **EASY, student=adas))[0] == 422


def test_a_tournament_ranks_by_wins_then_gambles_then_moves(teacher, pass_time):
    assign(teacher, game="gopher", layout=LESSON)
    plays = {
        "Slow": WINNING,
        "Quick": WINNING,
        "Wordy": ("flag 2 0", *WINNING),
        "Lucky": ("3 0", "3 1", "3 2", "2 1", "2 2", "1 3", "2 3"),
        "Loser": ("2 0",),
    }
    teacher.admit("Idle")
    for name, moves in plays.items():
        bot = teacher.admit(name)
        view = next_game(bot)
        for move in moves:
            pass_time(clock.MINUTE if name == "Slow" else 1)
            view = bot.play(view, move)
    table = teacher.see("/assignments/1")["leaderboard"]
    places = [(row["place"], row["name"]) for row in table]
    assert places == [(1, "Quick"), (1, "Slow"), (3, "Wordy"), (4, "Lucky"), (5, "Loser")]
    assert table[3]["gambles"] > table[2]["gambles"] and table[3]["moves"] < table[2]["moves"]
    assert bot.get(f"{bot.class_page}/assignments/1").json["leaderboard"] == table
    teacher.do("/settings", show_leaderboard=0)
    assert bot.get(f"{bot.class_page}/assignments/1").json["leaderboard"] is None


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({}, "a lesson, some boards or a check"),
        ({"lesson": "one-one", "game": "gopher"}, "a lesson, some boards or a check"),
        ({"lesson": "juggling"}, "no lesson called “juggling”"),
        *((EASY | {"boards": count}, "1 to 100") for count in (0, 101, -1, "many", "9" * 5000)),
        (EASY | {"deadline": "0001-01-01T00:00", "utc_offset": "+14"}, "already passed"),
        (EASY | {"deadline": "9999-12-31"}, "at most"),
        (EASY | {"deadline": "2999-01-01", "utc_offset": "99"}, "time zone"),
        (EASY | {"deadline": "Friday\0"}, "as a date and a time"),
        (EASY | {"opens": "0001-01-01"}, "at most 366 days"),
        (EASY | {"opens": in_days(9), "deadline": in_days(8)}, "must come after"),
        (EASY | {"title": "x" * 101}, "at most 100 characters"),
        (EASY | {"same": "maybe"}, "give 1 or 0"),
        (EASY | {"student": "nobody\0"}, "not in this class"),
        ({"game": "gopher", "layout": LESSON, "boards": 2}, "one board"),
        ({"game": "gopher", "layout": "S..\n...\n..*"}, "nothing left to play"),
    ],
)
def test_bad_fields_are_refused_with_their_cause(teacher, fields, cause):
    answer = teacher.post(f"{teacher.host}/assignments", **fields)
    assert answer.status_code == 422 and cause in answer.json["error"]
    assert teacher.see("/assignments") == {"assignments": []}


def test_fields_as_people_type_them(teacher):
    assert teacher.do("/assignments", lesson=" One-Two ")["lesson"] == "one-two"
    assert teacher.do("/assignments", **EASY, boards=" １２ ")["boards"] == 12


def test_a_repeated_key_sets_one_and_a_number_is_never_used_again(teacher):
    assert [assign(teacher, key=key) for key in "aab"] == [1, 1, 2]
    teacher.do("/assignments/2/delete")
    assert assign(teacher, key="b") == 3
    assert refused(teacher.post(f"{teacher.host}/assignments/2/close"))[1] == "no_such_assignment"


def test_the_limits_are_refused_clearly(make_app, monkeypatch):
    monkeypatch.setattr(assignment_service, "MAX_ASSIGNMENTS", 2)
    teacher = Teacher(make_app(max_games=2))
    ada = teacher.admit("Ada")
    assign(teacher, boards=2), assign(teacher)
    for path in ("", "/unit"):
        full = teacher.post(f"{teacher.host}/assignments{path}", **EASY)
        assert refused(full) == (422, "too_many_assignments")
    boards_of(ada, 2)
    assert refused(go_on(ada, 2)) == (429, "too_many_games")
    teacher.do("/assignments/1/delete")
    assert go_on(ada, 2).status_code == 201


def test_racing_starts_give_one_game(app, teacher, ada):
    assign(teacher, boards=5)

    def press(_):
        tab = Player(app)
        tab.class_page = ada.class_page
        tab.client.set_cookie("burrow", ada.client.get_cookie("burrow").value)
        return next_game(tab)["id"]

    with ThreadPoolExecutor(6) as tabs:
        assert len(set(tabs.map(press, range(6)))) == 1


@pytest.mark.parametrize("what", ["assignment", "student", "class"])
def test_deleting_takes_the_work_too(app, teacher, ada, what):
    adas = seat_id(teacher, "Ada")
    assign(teacher, student=[adas], boards=2)
    view = reason_out(ada, next_game(ada))
    teacher.see("/markbook")
    assert all(count_rows(app, table) for table in (*WORK_TABLES, "skill_records"))
    paths = {"assignment": "/assignments/1/delete", "student": f"/students/{adas}/remove"}
    teacher.do(paths.get(what, "/delete"))
    assert not any(count_rows(app, table) for table in WORK_TABLES)
    assert count_rows(app, "assignments") == (what == "student")
    assert count_rows(app, "skill_records") == (what == "assignment")
    assert ada.get(f"/games/{view['id']}").status_code == 404
