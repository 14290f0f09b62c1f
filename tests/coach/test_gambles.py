import random

import pytest

from webapp.coach.catalog import COACHES
from webapp.coach.gambles import needless_gambles
from webapp.coach.protocol import AVOIDABLE, Verdict
from webapp.coach.review import review
from webapp.engine.board import seeded
from webapp.engine.grid import Size
from webapp.engine.playthrough import advance, begin
from webapp.engine.protocol import Move


def careless_game(deal, seed):
    """Half of its moves are the coach's, so that it lasts, and checks and bombs along the way."""
    play = begin(seeded("escape", Size(10, 10, 20), deal, bytes([seed]) * 8))
    chance = random.Random(seed)
    while play.status == "playing":
        verbs = [verb for verb in play.rules.VERBS if verb != "bomb" or play.state.bombs]
        wild = chance.random() < 0.5
        move = Move(chance.choice(verbs)) if wild else COACHES["escape"].hint(play.view()).move
        play = advance(play, move, now=0)
    return play


@pytest.mark.parametrize("deal", ["classic", "logic"])
def test_skipping_the_plain_steps_finds_just_the_reviews_gambles(deal):
    games = [careless_game(deal, seed) for seed in range(8)]
    found = [gamble for play in games for gamble in needless_gambles(play)]
    reviewed = [one for play in games for one in review(play).judgements]
    assert found == [one for one in reviewed if one.verdict in AVOIDABLE]
    assert {one.verdict for one in found} == {Verdict.GAMBLE, Verdict.BLUNDER}
