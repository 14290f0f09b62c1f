"""The weakest idea of simulated players, against their own count of what they missed."""

import random

import pytest

from tests.support.learners import PAIRS, Clicker, Learner
from webapp.coach.catalog import COACHES
from webapp.coach.review import review
from webapp.coach.scores import IdeaTally, weakest_idea
from webapp.engine import escape
from webapp.engine.board import seeded
from webapp.engine.grid import Size
from webapp.engine.playthrough import advance, begin, read_move

SIZE = Size(9, 9, 17)


def ideas_in_games(who, deal, games):
    found = []
    for seed in range(games):
        play = begin(seeded("gopher", SIZE, deal, seed.to_bytes(8, "big")))
        while play.status == "playing":
            move = who.move(play.view(reveal=False).rows, SIZE.hazards)
            play = advance(play, read_move(play, move), 0)
        found.append(review(play).ideas)
    return found


@pytest.mark.parametrize("lacks", PAIRS)
def test_the_one_idea_that_a_player_lacks_is_named_with_their_own_count(lacks):
    learner = Learner(lacks)
    weakest = weakest_idea(ideas_in_games(learner, "tricky", 30))
    assert (weakest.lesson, weakest.missed) == (lacks, learner.misses[lacks])


def test_a_player_who_knows_only_pairs_misses_just_the_later_ideas():
    learner = Learner(None)
    games = ideas_in_games(learner, "hard", 10)
    later = [idea.missed for game in games for idea in game if idea.lesson in ("suppose", "total")]
    assert weakest_idea(games).lesson == "suppose"
    assert {"beyond pairs": sum(later)} == learner.misses


def test_a_player_who_lacks_nothing_has_no_weak_idea():
    ideas = ideas_in_games(Learner(None), "tricky", 10)
    assert weakest_idea(ideas) is None and all(ideas)


def test_a_random_clicker_is_sent_to_the_beginning():
    weakest = weakest_idea(ideas_in_games(Clicker(), "easy", 30))
    assert weakest.lesson in ("full-number", "satisfied-number")
    assert weakest.missed > weakest.made


@pytest.mark.parametrize(("lacks", "games"), [("escape-digit", 3), ("escape-wrap", 8)])
def test_a_walker_who_steps_at_random_where_an_idea_is_needed_is_sent_to_it(lacks, games):
    chance, found = random.Random(1), []
    for seed in range(games):
        play = begin(seeded("escape", escape.PRESETS["small"], "logic", seed.to_bytes(8, "big")))
        while play.status == "playing":
            hint = (
                None if lacks == "escape-digit" else COACHES["escape"].hint(play.view(reveal=False))
            )
            guess = read_move(play, chance.choice("wasd"))
            play = advance(play, hint.move if hint and hint.lesson != lacks else guess, 0)
        found.append(review(play).ideas)
    assert weakest_idea(found).lesson == lacks


def test_one_bad_game_or_two_slips_are_too_little():
    slip, bad_game = [IdeaTally("one-one", 0, 1)], [IdeaTally("one-two", 0, 9)]
    assert weakest_idea([slip, slip, bad_game]) is None
    assert weakest_idea([slip, slip, slip, bad_game]) == ("one-one", 0, 3)


def test_a_large_share_outweighs_a_large_count_and_much_evidence_a_little():
    game = [IdeaTally("chaining", 200, 9), IdeaTally("one-one", 1, 3), IdeaTally("total", 0, 1)]
    assert weakest_idea([game] * 3) == ("one-one", 3, 9)
