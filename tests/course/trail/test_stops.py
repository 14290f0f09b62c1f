"""The stops' boards, checked by a learner that shares no code with the dealers or the prover."""

import subprocess
import sys
from functools import cache
from itertools import groupby, pairwise
from random import Random

import pytest

from benchmarks import trail
from benchmarks.trail_checker import Learner, lessons_up_to, survey
from webapp.coach.catalog import COACHES
from webapp.coach.levels import last_idea
from webapp.coach.proofs.steps import Idea
from webapp.course.lessons import LESSONS
from webapp.course.trail.corners import CORNERS
from webapp.course.trail.dealing import deal_stop
from webapp.course.trail.stops import STOPS
from webapp.engine import links, saved
from webapp.engine.grid import Layout
from webapp.engine.playthrough import advance, begin

BY_LESSON = {
    lesson: list(stops) for lesson, stops in groupby(STOPS.values(), lambda stop: stop.lesson)
}
FIRST_STOPS = [stops[0].id for stops in BY_LESSON.values()]


@cache
def board_of(stop_id, seed=0):
    return deal_stop(stop_id, b"%d" % seed)


def test_every_lesson_on_proof_is_followed_by_stops_that_grow():
    assert len(STOPS) >= 40
    assert list(BY_LESSON) == [lesson.id for lesson in LESSONS.values() if lesson.technique]
    for stops in BY_LESSON.values():
        for before, after in pairwise(stops):
            assert before.shape <= after.shape
            assert (before.shape, before.needs) != (after.shape, after.needs)
            assert before.needs[before.lesson] <= after.needs[after.lesson]


@pytest.mark.parametrize("stop_id", STOPS)
def test_a_board_needs_its_ideas_and_no_later_one(stop_id):
    stop, boards = STOPS[stop_id], [board_of(stop_id, seed) for seed in range(2)]
    assert boards[0] != boards[1]
    for board in boards:
        assert board.layout.width <= 12
        assert begin(board).status == "playing"
        assert links.decode(links.encode(board)).layout.text == board.layout.text
        assert trail.keeps_its_promise(stop, board)
        if stop.lesson not in ("full-number", "cannot-tell"):
            assert not survey(board.layout, lessons_up_to(stop.lesson)[:-1])[0].won
    assert trail.knowing_earns_three(stop, boards[0], Random(0))


@pytest.mark.parametrize("stop_id", ["twin-pebbles", "crooked-stair", "long-wall", "dripping-cave"])
def test_no_order_of_digs_needs_a_later_idea(stop_id):
    for seed in range(6):
        learner = Learner(board_of(stop_id).layout, lessons_up_to(STOPS[stop_id].lesson))
        list(trail.digs(learner, never_guess, Random(seed), hasty=False))
        assert learner.won


def never_guess(*_):
    raise AssertionError("the learner is stuck")


@pytest.mark.parametrize("stop_id", FIRST_STOPS)
def test_hints_win_a_saved_game_with_no_risk_and_no_later_lesson(stop_id):
    stop, play = STOPS[stop_id], saved.load(saved.dump(begin(board_of(stop_id))))
    # Any dig rests on a satisfied number or counter, and a hint may chain to save a dig.
    allowed = {None, *lessons_up_to(stop.lesson), *lessons_up_to("chaining")}
    while play.status == "playing":
        hint = COACHES[stop.game].hint(play.view())
        assert (hint.risk, hint.lesson in allowed, hint.move.verb != "bomb") == (0, True, True)
        play = advance(play, hint.move, now=0)
    assert play.status == "won"


def test_a_save_keeps_the_level_and_a_link_leaves_it_out():
    for stop_id in ("worm-lane", "lantern-gate"):
        assert saved.load(saved.dump(begin(board_of(stop_id)))).board == board_of(stop_id)
        assert links.decode(links.encode(board_of(stop_id))).level is None
    assert last_idea(board_of("worm-lane")) is Idea.CHAINING


@pytest.mark.parametrize("lesson", CORNERS)
def test_each_ready_made_corner_needs_its_idea(lesson):
    for corner in CORNERS[lesson]:
        cells = "".join(row.ljust(8, ".") for row in corner.split()).ljust(63, ".") + "S"
        assert survey(Layout(8, 8, cells), lessons_up_to(lesson))[0].won
        assert not survey(Layout(8, 8, cells), lessons_up_to(lesson)[:-1])[0].won


def test_lacking_the_idea_seldom_earns_three_stars_and_clicking_almost_never_one():
    chance = Random(0)
    games = [
        (STOPS[stop_id], board_of(stop_id, seed)) for stop_id in FIRST_STOPS for seed in (0, 1)
    ]
    lacking = [trail.lacking_earns_three(stop, board, chance) for stop, board in games * 2]
    clicking = [trail.clicker_wins(board, chance) for _, board in games * 10]
    assert sum(lacking) <= trail.MOST_LACKING * len(lacking)
    assert sum(clicking) <= trail.MOST_RANDOM * len(clicking)


def test_a_seed_deals_one_board_in_a_process_with_no_database():
    program = (
        "import sys; from webapp.course.trail.dealing import deal_stop\n"
        "for name in 'loop-tunnel', 'salt-mine': print(deal_stop(name, b'0').layout.cells)\n"
        "assert 'sqlalchemy' not in sys.modules"
    )
    printed = subprocess.check_output([sys.executable, "-c", program], text=True).split()
    assert printed == [board_of(name).layout.cells for name in ("loop-tunnel", "salt-mine")]


def test_escapes_odds_at_a_stop_are_near_the_share_of_its_zones_that_are_unsafe():
    for stop_id in ("lantern-gate", "loop-tunnel"):
        play = saved.load(saved.dump(begin(deal_stop(stop_id, b"odds"))))
        odds = COACHES["escape"].odds(play.view(reveal=False))
        risks = [risk for row in odds for risk in row if risk is not None]
        assert abs(sum(risks) - play.layout.cells.count("#")) < 0.2 * len(risks)
