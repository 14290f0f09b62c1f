"""A lost Escape game's review opens on the last position that could be won."""

from random import Random

from tests.coach.claims.winnable import can_be_won
from tests.engine.driving import after, drawn
from tests.support.coach_sentences import random_escape
from webapp.coach.comments import comment
from webapp.coach.escape import hindsight
from webapp.coach.review import review
from webapp.engine.grid import DIRECTIONS
from webapp.engine.playthrough import rewind
from webapp.solver.clues import Budget


def test_the_deciding_move_is_the_one_that_put_the_exit_out_of_reach():
    early = 0
    for seed in range(40):
        chance = Random(seed)
        play = random_escape(chance, dealt=True)
        while play.status == "playing":
            dawdling = ["check"] * (seed % 4 * 8) + ["bomb"] * play.state.bombs
            play = after(play, chance.choice([*DIRECTIONS, *dawdling]))
        if play.status == "lost":
            turn = review(play).deciding_turn
            assert can_be_won(rewind(play, turn - 1, 0)) and not can_be_won(rewind(play, turn, 0))
            early += turn < play.turn
    assert early > 15


def test_past_the_budget_it_opens_on_the_last_move(monkeypatch):
    monkeypatch.setattr(hindsight, "Budget", lambda: Budget(0))
    found = review(after(drawn("escape", "T../.X./..."), *["check"] * 12))
    assert found.deciding_turn == 12
    assert str(comment(found.entries[-1])) == "This move takes no verdict."
