"""Hints win every grade with no guess, and show each step, however the player goes about it."""

import pytest

from benchmarks.graded_hints import hints_on, is_straightforward
from tests.coach.test_claims import assert_true
from tests.support.coach_sentences import Scene
from webapp.coach.protocol import Technique
from webapp.engine.grid import Size


@pytest.mark.parametrize(
    ("grade", "games", "hardest"),
    [
        ("easy", 4, {Technique.ONE_NUMBER}),
        ("tricky", 4, {Technique.TWO_NUMBERS}),
        ("hard", 8, {Technique.TOTAL_COUNT, Technique.CASES}),
    ],
)
def test_every_hint_is_a_proof_whose_steps_are_all_told(grade, games, hardest):
    for seed in range(games):
        hints = list(hints_on(grade, Size(7, 7, 10), seed))
        assert all(is_straightforward(hint) for _, hint in hints)
        assert_true(Scene(hint.reason, play.view(), play.layout, hint) for play, hint in hints)
        if seed % 4 == 0:
            techniques = [hint.technique for _, hint in hints]
            assert max(techniques, key=lambda one: one.difficulty) in hardest
