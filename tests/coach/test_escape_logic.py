"""On a logic board, the coach wins by care alone."""

from random import Random

import pytest

from benchmarks import escape_logic
from benchmarks.escape_checker import Reasoner
from tests.coach.test_claims import assert_true
from tests.engine.driving import after, start
from tests.support import coach_sentences
from tests.support.coaching import follow_hints
from webapp.coach import escape as coach
from webapp.coach.protocol import Technique, Verdict
from webapp.coach.review import review
from webapp.engine.grid import DIRECTIONS, beside


def logic(preset, seed):
    return start("escape", preset=preset, deal="logic", seed=seed)


def with_own_moves(play, chance, most):
    """Proved steps and checks, in no good order, until none is at hand."""
    known, layout = Reasoner(play.layout, two_numbers=True), play.layout
    for _ in range(most):
        here = play.state.position
        ways = beside(here, layout.width, layout.height).items()
        moves = [way for way, zone in ways if zone in known.safe and layout.cells[zone] != "X"]
        move = chance.choice(moves + ["check"] * 3 * (here not in known.digits))
        if move == "check":
            known.check(here)
        play = after(play, move)
    return play


def with_hints(play):
    """Each position on the way to the end, with its hint, and the end."""
    told = []
    while play.status == "playing":
        told.append((play, coach.hint(play.view())))
        play = after(play, str(told[-1][1].move))
    return told, play


@pytest.mark.parametrize(("preset", "games"), [("small", 8), ("classic", 2)])
def test_hints_win_with_no_bomb_or_risk_even_after_a_players_own_moves(preset, games):
    for seed in range(games):
        told, end = with_hints(with_own_moves(logic(preset, seed), Random(seed), 24 * (seed % 2)))
        assert escape_logic.is_clean_win(end)
        for play, hint in told:
            assert hint.risk == 0
            if hint.move.verb in DIRECTIONS and "A check at" not in str(hint.reason):
                assert hint.technique in (Technique.ONE_NUMBER, Technique.TWO_NUMBERS), play.turn


def test_a_reasoned_game_is_reviewed_as_sound_and_its_hardest_hint_is_true():
    told, end = with_hints(logic("classic", "owls"))
    found = review(end)
    assert {one.verdict for one in found.judgements} == {Verdict.SAFE}
    assert (found.accuracy, found.not_judged, found.luck) == (1, 0, 0)
    play, hint = told[found.deciding_turn - 1]
    assert hint.technique is Technique.TWO_NUMBERS
    assert_true(coach_sentences.advice(play))


def test_a_guess_is_never_called_forced():
    guesses = []
    for play, _ in with_hints(logic("small", "owls"))[0]:
        for way, risk in coach.hint(play.view()).risks:
            if 0 < risk < 1 and play.turn % 5 == 0:
                guesses.append(review(after(play, way)).judgements[-1].verdict)
    assert set(guesses) == {Verdict.GAMBLE}


def test_a_long_proof_is_told_whole():
    play = after(logic("small", 48), *"cwcsdcaacdscdcaacacdscdc")
    hint = coach.hint(play.view())
    assert len(hint.clues) > 4
    assert all(f" at {cell} " in str(hint.reason) for cell in hint.clues)
    assert_true(coach_sentences.advice(play))


def test_a_careless_walker_mostly_loses():
    assert escape_logic.walk_carelessly("small", 12)[1]


def test_hints_win_a_saved_game(player):
    end = follow_hints(player, player.start("escape", preset="small", deal="logic", seed="owls"))
    told, expected = with_hints(logic("small", "owls"))
    assert (end["status"], end["turn"], end["bombs"]) == ("won", len(told), 3)
    assert end["lives"] == expected.state.lives >= 3
