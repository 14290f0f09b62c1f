"""Scores tell reasoning from luck, for one student and for a class added together."""

from random import Random
from statistics import fmean

import pytest

from tests.coach.claims.facts import GopherFacts
from tests.engine.driving import after, drawn, start
from webapp.classroom.rounds.mistakes import class_skills
from webapp.coach.catalog import COACHES
from webapp.coach.protocol import Technique
from webapp.coach.review import review
from webapp.coach.scores import Tries
from webapp.engine.grid import DIRECTIONS, cell_at

LESSON = "S..../...../...../.*.*./...../*...."
"""Its first move takes two overlapping numbers."""
BOARDS = {
    "drawn": lambda seed: drawn("gopher", LESSON),
    "gopher": lambda seed: start("gopher", preset="small", seed=seed),
    "escape": lambda seed: start("escape", preset="small", seed=seed),
}


def at_random(play, chance):
    view = play.view()
    if play.board.game == "escape":
        return chance.choice([*DIRECTIONS, "check", *["bomb"] * bool(view.bombs)])
    covered = [index for index, shown in enumerate(view.cells) if shown == "+"]
    return str(cell_at(chance.choice(covered), view.width))


def as_the_coach(play, chance):
    return str(COACHES[play.board.game].hint(play.view()).move)


def by_one_number(play, chance):
    """Guesses when stuck, though never at a gopher that one number gives away."""
    facts = GopherFacts(play.view())
    safe, gophers = facts.settled(pairs=False)
    return str(cell_at(chance.choice(sorted(safe or facts.hidden - gophers)), facts.view.width))


def reviewed(play, player, seed):
    chance = Random(seed)
    while play.status == "playing":
        play = after(play, player(play, chance))
    return review(play)


def class_of_twelve(play, player):
    return {str(seed): reviewed(play, player, seed) for seed in range(12)}


@pytest.mark.parametrize("seed", [1, 2])
@pytest.mark.parametrize("board", BOARDS)
def test_random_play_scores_near_zero(board, seed):
    reviews = class_of_twelve(BOARDS[board](seed), at_random)
    skills = class_skills(reviews)
    assert any(skill.enough for skill in skills)
    assert all(skill.accuracy <= 0.1 for skill in skills)
    assert not any(skill.made for one in reviews.values() for skill in one.skills)
    assert fmean(one.accuracy for one in reviews.values()) < 0.2


@pytest.mark.parametrize("player", [at_random, by_one_number])
def test_every_move_that_tested_a_technique_is_made_missed_or_lucky(player):
    reviews = class_of_twelve(drawn("gopher", LESSON), player)
    moves = [move for one in reviews.values() for move in one.judgements]
    for skill in class_skills(reviews):
        tests = [move for move in moves if move.tested is skill.technique]
        assert skill.missed == sum(move.risk > 0 for move in tests)
        assert skill.made + skill.lucky == sum(not move.risk and move.blind < 1 for move in tests)


def test_successes_too_few_to_tell_in_one_game_count_in_a_class_that_shares_them():
    found = review(after(drawn("gopher", "S..../...../.*..*"), "2 2", "0 2", "4 2"))
    alone, together = (class_skills(dict.fromkeys(range(size), found))[-1] for size in (1, 8))
    assert (alone.made, alone.lucky, together.made, together.lucky) == (0, 1, 8, 0)


@pytest.mark.parametrize("board", BOARDS)
def test_the_coachs_own_play_scores_full_marks(board):
    found = reviewed(BOARDS[board](2), as_the_coach, 0)
    assert found.accuracy == 1 and found.skills[0].enough
    assert {skill.accuracy for skill in found.skills} == {1}
    together = class_skills({str(seat): found for seat in range(12)})
    assert all(skill.enough and skill.accuracy == 1 for skill in together)


def test_one_use_is_not_enough_to_tell_of_a_student_but_counts_for_the_class():
    found = reviewed(drawn("gopher", LESSON), as_the_coach, 0)
    skill = found.skills[1]
    assert (skill.technique, skill.made, skill.missed) == (Technique.TWO_NUMBERS, 1, 0)
    assert not skill.enough


def test_a_class_that_guesses_when_one_number_runs_out_is_credited_with_that_alone():
    simple, overlap, *_ = class_skills(class_of_twelve(drawn("gopher", LESSON), by_one_number))
    assert simple.accuracy == 1
    assert overlap.enough and overlap.accuracy < 0.4


def test_a_guess_beside_a_proved_step_is_a_missed_chance_in_escape():
    board = drawn("escape", "......../.T#...../......../......X./........")
    (skill,) = review(after(board, *"cswdsc", "down", "up", "up")).skills
    assert skill.missed


def test_mostly_doubtful_chances_give_no_score_rather_than_a_bad_one():
    assert not Tries(missed=1, doubtful=2).enough and not Tries(missed=3, doubtful=5).enough
    assert Tries(missed=5, doubtful=3).enough


def test_a_blunder_misses_the_technique_that_the_rest_of_the_class_was_tested_on():
    board = start("gopher", preset="small", deal="easy", seed=1)
    blunder = review(after(board, "6 1"))
    assert not blunder.judgements[0].shows_why_unsafe
    (skill,) = class_skills({"Ada": reviewed(board, as_the_coach, 0), "Bo": blunder})
    assert (skill.technique, skill.missed) == (Technique.ONE_NUMBER, 1) and skill.made
