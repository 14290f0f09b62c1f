"""Scores tell reasoning from luck, for one student and for a class added together."""

from random import Random
from statistics import fmean

import pytest

from tests.coach.claims.facts import GopherFacts
from tests.engine.driving import after, drawn, start
from webapp.classroom.mistakes import class_skills
from webapp.coach.catalog import COACHES
from webapp.coach.protocol import Technique
from webapp.coach.review import Skill, review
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


@pytest.mark.parametrize("board", BOARDS)
def test_the_coachs_own_play_scores_full_marks(board):
    found = reviewed(BOARDS[board](2), as_the_coach, 0)
    assert found.accuracy == 1 and found.skills[0].enough
    assert {skill.accuracy for skill in found.skills} == {1}
    together = class_skills({str(seat): found for seat in range(12)})
    assert all(skill.enough and skill.accuracy == 1 for skill in together)


def test_one_use_is_not_enough_to_tell_of_a_student_but_counts_for_the_class():
    found = reviewed(drawn("gopher", LESSON), as_the_coach, 0)
    assert found.skills[1] == Skill(Technique.TWO_NUMBERS, 1, 0) and not found.skills[1].enough


def test_a_class_that_guesses_when_one_number_runs_out_is_credited_with_that_alone():
    simple, overlap, *_ = class_skills(class_of_twelve(drawn("gopher", LESSON), by_one_number))
    assert simple.accuracy == 1
    assert overlap.enough and overlap.accuracy < 0.4


def test_a_guess_beside_a_proved_step_is_a_missed_chance_in_escape():
    board = drawn("escape", "......../.T#...../......../......X./........")
    (skill,) = review(after(board, *"cswdsc", "down", "up", "up")).skills
    assert skill.missed
