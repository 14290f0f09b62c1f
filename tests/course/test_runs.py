"""Mixed practice as a run: its score, its misses, and the learner's own mistakes in it."""

from concurrent.futures import ThreadPoolExecutor
from random import Random

import pytest

from tests.classroom.school import Teacher
from tests.person.people import cookie_of, get_pass, sign_in, with_cookie
from tests.support.learning import (
    FIRST,
    LAWN,
    SECOND,
    answer,
    asked,
    blunder,
    right_answer,
    start,
    work,
    wrong_answer,
)
from tests.support.player import Player
from tests.support.sql import count_rows, run_sql
from webapp.course import queries, studying
from webapp.course.lessons import LESSONS
from webapp.infra.clock import DAY, MINUTE


@pytest.fixture
def app(make_app):
    return make_app(games_per_minute=1000)


@pytest.fixture
def learner(player):
    work(player, "1111")
    return player


def figures(player):
    run = player.get("/practice").json
    return run["score"], run["misses"], run["best"]


def practise(player, results):
    work(player, results, None)


def main_button(player):
    (button,) = player.page.select("main .primary")
    return button


def answer_on_page(player, choose):
    puzzle = player.get(player.url).json
    action = player.page.select_one("#answer")["action"]
    player.visit(player.client.post(action, data=choose(puzzle)).location)
    return puzzle


def test_a_stranger_is_led_to_the_trail_and_nothing_is_stored(app, player):
    assert figures(player) == (0, 0, 0) and player.get("/practice").json["own_mistakes"] == 0
    player.visit("/practice")
    assert "Master one first" in player.text and main_button(player)["id"] == "next-thing"
    refused = player.post("/practice/puzzles")
    assert (refused.status_code, refused.json["code"]) == (409, "nothing_mastered")
    assert "Set-Cookie" not in refused.headers and count_rows(app, "sessions") == 0


@pytest.mark.both_databases
def test_a_run_ends_at_the_third_miss_and_is_shown_until_the_next_starts(learner):
    practise(learner, "10110")
    assert figures(learner) == (3, 2, 3) and not learner.get("/practice").json["over"]
    practise(learner, "10")
    assert figures(learner) == (4, 3, 4) and learner.get("/practice").json["over"]
    assert learner.visit("/practice").h1.text == "A new best!"
    start(learner, None)
    assert figures(learner) == (0, 0, 4)
    practise(learner, "1000")
    assert figures(learner) == (1, 3, 4)
    assert learner.visit("/practice").h1.text == "The run is over"


def test_the_pages_of_a_run_have_one_main_button_and_keep_the_score(learner):
    learner.visit("/practice")
    shown = []
    for choose in (right_answer, wrong_answer, wrong_answer, wrong_answer):
        learner.submit(main_button(learner))
        assert main_button(learner).text == "Check"
        shown.append([one.text for one in learner.page.select(".scoreboard dd")])
        answer_on_page(learner, choose)
        assert learner.page.select_one("#reason")
        assert bool(learner.page.select_one("#counterexample")) == (choose is wrong_answer)
    assert shown == [["0", "3", "0"], ["1", "3", "1"], ["1", "2", "1"], ["1", "1", "1"]]
    assert "That was your third miss." in learner.text
    learner.visit(main_button(learner)["href"])
    assert main_button(learner)["id"] == "next-thing"
    for link in learner.page.select("#misses a") or pytest.fail("No misses are listed."):
        assert learner.visit(link["href"]).select_one("#verdict.bad")


def test_the_end_names_the_lesson_that_was_missed_most(learner, pass_time):
    pass_time(MINUTE)
    work(learner, "1111", SECOND)
    missed = []
    while len(missed) < 3:
        pass_time(MINUTE)
        puzzle = start(learner, None)
        # The two take turns, so this misses the first once and the second twice.
        wrong = figures(learner)[:2] != (0, 2)
        result = answer(learner, puzzle, **(wrong_answer if wrong else right_answer)(puzzle)).json
        if wrong:
            missed.append({"id": puzzle["id"], "lesson": result["lesson"]})
    run = learner.get("/practice").json
    assert [one["lesson"] for one in missed] == [FIRST, SECOND, SECOND]
    assert (run["missed"], run["lesson"]) == (missed, SECOND)
    advice = learner.visit("/practice").select_one("#advice")
    assert advice.a["href"] == f"/learn/{SECOND}" and "2 of your misses" in advice.text


def test_a_miss_outlasts_the_puzzles_that_its_lesson_keeps(learner, monkeypatch):
    monkeypatch.setattr(studying, "PUZZLES_KEPT", 2)
    practise(learner, "011100")
    work(learner, "111")
    missed = learner.get("/practice").json["missed"]
    assert [learner.get(f"/puzzles/{one['id']}").status_code for one in missed] == [200] * 3


def test_asking_again_or_working_on_the_lesson_dodges_nothing(app, learner):
    own = start(learner)
    puzzle, tab = start(learner, None), with_cookie(app, cookie_of(learner))
    assert puzzle["id"] != own["id"] == start(learner)["id"]
    work(learner, "10")
    assert start(tab, None) == start(learner, None) == puzzle and figures(learner) == (0, 0, 0)
    assert answer(tab, puzzle, safe="99 99").status_code == 422 and figures(learner) == (0, 0, 0)
    answer(tab, puzzle, **wrong_answer(puzzle))
    assert not answer(learner, puzzle, **right_answer(puzzle)).json["correct"]
    assert figures(learner) == (0, 1, 0)
    assert learner.get(f"/learn/{FIRST}").json["tried"] == 7


@pytest.mark.both_databases
def test_racing_posts_deal_one_puzzle_and_count_one_answer(app, learner):
    tabs = [with_cookie(app, cookie_of(learner)) for _ in range(4)]
    with ThreadPoolExecutor(4) as pool:
        puzzle, *others = pool.map(lambda tab: start(tab, None), tabs)
        assert others == [puzzle] * 3
        said = [right_answer(puzzle), wrong_answer(puzzle)] * 2
        results = pool.map(lambda tab, fields: answer(tab, puzzle, **fields).json, tabs, said)
        (correct,) = {result["correct"] for result in results}
    assert figures(learner) == ((1, 0, 1) if correct else (0, 1, 0))


def test_no_blind_player_scores_and_nor_does_a_quitter(learner):
    dice = Random(1)

    def at_random(puzzle):
        said = {str(cell): dice.choice(("safe", "hazard", "unknown")) for cell in asked(puzzle)}
        return {f"at {cell}": claim for cell, claim in said.items()}

    # Five cells are right by chance 1 time in 243.
    for choose, most in ((lambda puzzle: {}, 0), (at_random, 3)):
        for _ in range(15):
            puzzle = start(learner, None)
            assert answer(learner, puzzle, **choose(puzzle)).status_code == 200
        assert figures(learner)[2] <= most
    before = figures(learner)[2]
    assert len({start(learner, None)["id"] for _ in range(5)}) == 1
    assert figures(learner)[2] == before


def test_a_run_moves_on_to_harder_lessons_and_asks_more(app, learner, pass_time):
    with app.extensions["burrow"].database.write() as tx:
        ((learner_id,),) = run_sql(app, "SELECT id FROM sessions")
        for one in queries.course_of(tx, learner_id).values():
            queries.save_progress(tx, learner_id, one._replace(mastered_by=4, seen_at=1))
    dealt = []
    for _ in range(15):
        pass_time(MINUTE)
        puzzle = start(learner, None)
        lesson = answer(learner, puzzle, **right_answer(puzzle)).json["lesson"]
        dealt.append((LESSONS[lesson].technique, len(puzzle["ask"])))
    easiest = LESSONS[FIRST].technique
    assert all(technique is easiest and cells <= 5 for technique, cells in dealt[:3])
    assert all(technique is not easiest and cells == 8 for technique, cells in dealt[-3:])


def test_a_run_is_the_seats_and_follows_its_code(app, learner):
    practise(learner, "11")
    seat = learner.post("/join", code=Teacher(app).code, name="Ada").json
    assert figures(learner) == (0, 0, 0)
    work(learner, "1111")
    practise(learner, "10")
    (home := Player(app)).post("/join", seat_code=seat["seat_code"])
    assert (figures(home), figures(learner)) == ((1, 1, 1), (2, 0, 2))


@pytest.mark.both_databases
@pytest.mark.parametrize("swapped", [False, True])
def test_a_pass_keeps_one_run_whole_and_the_best_of_both(learner, friend, pass_time, swapped):
    work(friend, "1111")
    practise(friend, "111")
    dropped = start(friend, None)
    pass_time(MINUTE)
    practise(learner, "100")
    waiting = start(learner, None)
    first, second = (friend, learner) if swapped else (learner, friend)
    sign_in(second, get_pass(first))
    assert figures(friend) == figures(learner) == (1, 2, 3) and start(friend, None) == waiting
    assert len(friend.get("/practice").json["missed"]) == 2
    assert answer(friend, dropped).status_code == 404
    practise(friend, "1")
    assert figures(learner) == (2, 2, 3)


def test_an_own_mistake_comes_first_names_its_game_and_is_no_try(learner):
    game_id = blunder(learner)
    assert learner.get("/practice").json["own_mistakes"] == 1
    puzzle = start(learner, None)
    assert puzzle["from_game"] and puzzle["lesson"] is None
    source = learner.visit(f"/puzzles/{puzzle['id']}").select_one("#source")
    assert "Gopher Hunt" in source.text and "move 2" in source.text
    assert game_id not in str(learner.page)
    answer_on_page(learner, right_answer)
    learner.follow("#source a")
    assert learner.url.endswith(f"/games/{game_id}/review?move=2")
    assert learner.response.status_code == 200
    assert figures(learner) == (1, 0, 1) and learner.get(f"/learn/{FIRST}").json["tried"] == 4
    assert start(learner, None)["from_game"] is False


def test_own_mistakes_take_turns_with_lessons_and_a_missed_one_is_in_the_next_run(learner):
    blunder(learner), blunder(learner, mirrored=True)
    kinds = []
    for _ in range(4):
        puzzle = start(learner, None)
        kinds.append(puzzle["from_game"])
        answer(learner, puzzle, **wrong_answer(puzzle))
    assert kinds == [True, False, True, True] and figures(learner) == (0, 1, 0)


def test_an_own_mistake_needs_no_mastered_lesson(player, pass_time):
    start(player)
    blunder(player)
    for score in (1, 2):
        player.visit("/practice")
        player.submit(main_button(player))
        assert answer_on_page(player, right_answer)["from_game"]
        assert main_button(player)["id"] == "next-thing" and "Next puzzle" not in player.text
        assert player.post("/practice/puzzles").json["code"] == "nothing_mastered"
        assert figures(player) == (score, 0, score)
        pass_time(DAY)


@pytest.mark.both_databases
def test_deleting_a_game_deletes_its_puzzles_and_dodges_no_miss(app, learner):
    games = blunder(learner), blunder(learner, mirrored=True)
    practise(learner, "00")
    waiting = start(learner, None)
    assert waiting["from_game"] and figures(learner) == (0, 2, 0)
    for game_id in games:
        assert learner.post(f"/games/{game_id}/delete").status_code == 200
    assert not run_sql(app, "SELECT id FROM puzzles WHERE mistake_id IS NOT NULL")
    assert answer(learner, waiting, **right_answer(waiting)).status_code == 404
    assert figures(learner) == (0, 3, 0)
    assert learner.visit("/practice").select_one("#misses").text.count("deleted with") == 2


def test_an_own_mistake_is_no_part_of_what_a_teacher_sees_of_a_lesson(app):
    teacher = Teacher(app)
    ada = teacher.admit("Ada")
    work(ada, "0")
    teacher.do("/rounds", game="gopher", layout=LAWN)
    ada.begin("0 0", "2 3")
    teacher.do("/rounds/end")
    practise(ada, "0")
    ((seat_id,),) = run_sql(app, "SELECT id FROM seats")
    with app.extensions["burrow"].database.read() as tx:
        assert [row.number for row in queries.mistakes(tx, seat_id, FIRST, 9)] == [1]
    assert ada.get(f"/learn/{FIRST}").json["latest"] == [False]


def test_a_lesson_leads_on_to_the_trail_once_it_is_mastered_or_too_hard(player, friend):
    work(player, "11")
    work(friend, "0" * 8)
    for one, choose in ((player, right_answer), (friend, wrong_answer)):
        for leads_on in (False, True):
            one.visit(f"/puzzles/{start(one)['id']}")
            answer_on_page(one, choose)
            assert (main_button(one).get("id") == "next-thing") == leads_on
            assert one.page.select_one(f'form[action="/learn/{FIRST}/puzzles"]')


def test_whoever_opens_a_mastered_lesson_is_offered_its_puzzles(learner):
    """History's weakest idea and a run's advice both lead there."""
    learner.visit(f"/learn/{FIRST}")
    assert main_button(learner).find_parent("form")["action"] == f"/learn/{FIRST}/puzzles"


def test_someone_whom_the_trail_sent_is_led_back_and_may_stay(learner):
    blunder(learner), blunder(learner, mirrored=True)
    learner.visit(learner.client.post("/practice/puzzles?trail=1").location)
    for _ in range(2):
        answer_on_page(learner, right_answer)
        assert learner.page.select_one("#to-trail")
        learner.submit(main_button(learner))
    answer_on_page(learner, right_answer)
    assert main_button(learner)["id"] == "next-thing"
    learner.submit("Next puzzle")
    answer_on_page(learner, right_answer)
    assert main_button(learner).text == "Next puzzle" and figures(learner) == (4, 0, 4)
