"""Which mistakes come back, when, and to whom."""

import threading

import pytest

from tests.classroom.assignments.set_work import assign, lose, next_game
from tests.classroom.school import Teacher
from tests.classroom.test_races import at_once
from tests.person.people import get_pass, sign_in
from tests.support import learning
from tests.support.player import Player
from tests.support.sql import count_rows, run_sql, until_marked
from webapp.course.mistakes import cutting, service
from webapp.infra import clock

pytestmark = pytest.mark.both_databases

BOARD = "S..*.\n.....\n...*.\n**...\n....*"
"""The 3 at 1 2 is full, so digging 0 3 is a blunder."""


def blunder(player, board=BOARD):
    view = player.play(player.start(layout=board), "0 3")
    assert view["status"] == "lost"
    return view


def blunder_at_random(player, seed):
    return lose(player, player.start(seed=seed, deal="easy"))


def learner(player, *lessons):
    """One who has mastered the first lesson, and begun these."""
    learning.work(player, "1111")
    for lesson in lessons:
        learning.start(player, lesson)
    return player


def waiting(player):
    return player.get("/practice").json["own_mistakes"]


def own_puzzle(player):
    """Answers the run's other puzzles until one comes."""
    for _ in range(6):
        if (puzzle := learning.start(player, None))["from_game"]:
            return puzzle
        reply(player, puzzle, right=True)
    raise AssertionError("No mistake came back.")


def reply(player, puzzle, *, right):
    fields = (learning.right_answer if right else learning.wrong_answer)(puzzle)
    result = learning.answer(player, puzzle, **fields).json
    assert result["correct"] == right
    return result


@pytest.fixture(autouse=True)
def _patient(monkeypatch):
    monkeypatch.setattr(service, "PATIENCE_SECONDS", 60)


def test_a_blunder_comes_back_and_asks_about_its_cell(player):
    blunder(learner(player))
    assert waiting(player) == 1
    puzzle = own_puzzle(player)
    assert [0, 3] in puzzle["ask"] and "0 3" in learning.right_answer(puzzle)["hazard"]
    result = learning.answer(player, puzzle, safe="0 3").json
    assert result["counterexample"][3][0] == "*" and "gopher" in result["reason"]


def test_a_missed_one_returns_turned_and_retires_after_two_days(player, pass_time):
    blunder(learner(player))
    first = own_puzzle(player)
    reply(player, first, right=False)
    assert waiting(player) == 0
    pass_time(service.REST_IF_MISSED)
    for right in (True, False, True, True):
        again = own_puzzle(player)
        assert again["rows"] != first["rows"]
        assert sorted("".join(again["rows"])) == sorted("".join(first["rows"]))
        reply(player, first := again, right=right)
        pass_time(clock.HOUR)
        assert waiting(player) == (not right)
        pass_time(clock.DAY)
    assert waiting(player) == 0


def test_a_new_run_brings_back_what_the_last_one_missed(player, pass_time):
    blunder(learner(player))
    reply(player, own_puzzle(player), right=False)
    for _ in range(2):
        puzzle = learning.start(player, None)
        assert not puzzle["from_game"]
        reply(player, puzzle, right=False)
    assert own_puzzle(player)


def test_a_mistake_waits_until_its_idea_is_reached(player):
    blunder(player)
    assert waiting(player) == 0
    learning.start(player, "one-one")
    assert waiting(player) == 0
    learning.start(player, "full-number")
    assert waiting(player) == 1


@pytest.mark.parametrize("stars, tries, count", [(0, 0, 0), (0, 1, 0), (1, 1, 1)])
def test_a_star_at_a_later_stop_reaches_it_too(app, player, stars, tries, count):
    blunder(player)
    player.post("/trail/twin-pebbles/play")
    run_sql(app, "UPDATE trail_stars SET stars = :stars, tries = :tries", stars=stars, tries=tries)
    assert waiting(player) == count


def test_only_a_finished_game_with_a_mistake_gives_one(app, player):
    learner(player, learning.SECOND, learning.THIRD)
    assert player.play(player.start(layout=BOARD), "4 3")["status"] == "playing"
    assert player.play(player.start(layout="..\n.*"), "1 1")["status"] == "lost"
    assert waiting(player) == count_rows(app, "own_mistakes") == 0


def test_the_same_mistake_twice_is_one_puzzle_however_many_ask(app, player):
    learner(player)
    blunder(player), blunder(player)
    assert set(at_once(lambda _: waiting(player), range(4))) == {1}


def test_careless_games_push_out_only_their_own_idea_and_the_latest_come_first(
    app, player, pass_time
):
    learner(player, learning.SECOND, "one-one", "one-two", "one-two-one", "subtracting")
    pair = player.play(player.start(layout="S.*.\n....\n....\n*..*"), "2 0")
    assert waiting(player) == 1
    games = []
    for seed in range(16):
        pass_time(1)
        games.append(blunder_at_random(player, seed)["id"])
        waiting(player)
    assert waiting(player) <= 1 + 2 * service.KEPT_FOR_AN_IDEA
    kept = run_sql(app, "SELECT game_id, lesson FROM own_mistakes")
    assert {pair["id"], games[-1]} <= {game for game, _ in kept} and games[0] not in dict(kept)
    pass_time(1)
    with app.extensions["burrow"].database.read() as tx:
        ((learner_id,),) = run_sql(app, "SELECT DISTINCT session_id FROM own_mistakes")
        first = service.next_due(tx, learner_id)
    assert first.game_id == next(game for game in games[::-1] if (game, first.lesson) in kept)


def test_after_a_long_sitting_only_the_latest_games_are_searched(
    app, player, pass_time, monkeypatch
):
    monkeypatch.setattr(service, "MOST_SEARCHED", 2)
    learner(player, learning.SECOND)
    games = [pass_time(1) or blunder_at_random(player, seed)["id"] for seed in range(4)]
    assert waiting(player) == waiting(player) == 2
    assert {game for (game,) in run_sql(app, "SELECT game_id FROM own_mistakes")} == {*games[2:]}


def test_an_old_game_is_left_alone(player, pass_time):
    blunder(learner(player))
    pass_time(50 * clock.DAY)
    assert waiting(player) == 0


def test_a_game_with_no_mark_counts_and_a_damaged_one_is_passed_over(app, player):
    blunder(learner(player))
    damaged = blunder_at_random(player, 1)
    until_marked(app)
    run_sql(app, "DELETE FROM marks")
    run_sql(app, "UPDATE games SET saved = :junk WHERE id = :id", junk=b"junk", id=damaged["id"])
    assert waiting(player) == 1


def test_a_slow_coach_holds_up_no_page(player, monkeypatch):
    blunder(learner(player))
    answer = threading.Event()
    with monkeypatch.context() as slow:
        slow.setattr(service, "puzzles_from", lambda play: answer.wait(60) and [])
        slow.setattr(service, "PATIENCE_SECONDS", 0.01)
        assert waiting(player) == 0
    answer.set()
    assert service.puzzles_from is cutting.puzzles_from and waiting(player) == 1


def test_only_a_page_that_can_offer_one_looks_for_them(player, monkeypatch):
    blunder(learner(player))
    searched = []
    monkeypatch.setattr(service, "_search", lambda *asked: searched.append(asked) or [])
    for path in ("/", "/trail"):
        assert player.visit(path).select("#next-thing") and not searched
    player.visit("/practice")
    assert searched


def test_the_export_has_them_whether_or_not_a_page_has_looked(player):
    game = blunder(learner(player))
    assert [one["game_id"] for one in player.get("/me/export").json["own_mistakes"]] == [game["id"]]


def test_deleting_the_game_deletes_its_puzzles(app, player):
    game, puzzle = blunder(learner(player)), own_puzzle(player)
    player.post(f"/games/{game['id']}/delete")
    assert waiting(player) == count_rows(app, "own_mistakes") == 0
    assert player.get(f"/puzzles/{puzzle['id']}").status_code == 404


def test_a_round_gives_none_until_it_ends(app):
    teacher = Teacher(app)
    ada = learner(teacher.admit("Ada"))
    teacher.open(layout=BOARD)
    assert ada.begin("0 3")["status"] == "lost"
    assert waiting(ada) == count_rows(app, "own_mistakes") == 0
    teacher.do("/rounds/end")
    assert waiting(ada) == 1


def test_a_shared_board_gives_one_only_while_its_review_is_open(app):
    teacher = Teacher(app)
    ada, _ = learner(teacher.admit("Ada"), learning.SECOND), teacher.admit("Bo")
    assign(teacher, same=1, game="gopher", layout=BOARD)
    ada.play(next_game(ada), "0 3")
    counts = [waiting(ada)]
    for step in ("close", "reopen", "close"):
        teacher.do(f"/assignments/1/{step}")
        counts.append(waiting(ada))
    assert counts == [0, 1, 0, 1]


def test_on_a_shared_computer_they_stay_with_their_student(app, player):
    teacher = Teacher(app)
    learner(player)
    seat = player.post("/join", code=teacher.code, name="Ada").json
    blunder(learner(player))
    player.post("/join", code=teacher.code, name="Bo", keep=0)
    assert waiting(learner(player)) == 0
    player.post(f"/classes/{teacher.code}/leave")
    assert waiting(player) == 0
    home = Player(app)
    home.post("/join", seat_code=seat["seat_code"])
    assert waiting(home) == 1 and own_puzzle(home)
    teacher.do("/delete")
    assert waiting(player) == count_rows(app, "own_mistakes") == 0


def test_a_student_does_not_get_those_from_before_they_sat_down(app, player):
    blunder(player)
    player.post("/join", code=Teacher(app).code, name="Ada")
    assert waiting(learner(player)) == 0


def test_a_pass_merges_them(player, friend):
    blunder(learner(player))
    blunder(learner(friend), BOARD.replace("S..*.", "S...*"))
    assert waiting(player) == waiting(friend) == 1
    sign_in(friend, get_pass(player), merge=1)
    assert waiting(player) == waiting(friend) == 2
