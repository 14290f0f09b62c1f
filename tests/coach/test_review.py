import pickle

import ms_toollib
import pytest

from tests.coach.gopher_games import covered, drawn, layouts, random_turns, risks
from webapp.coach.catalog import COACHES
from webapp.coach.comments import comment
from webapp.coach.gopher import hint, verdicts
from webapp.coach.protocol import Technique, Verdict
from webapp.coach.review import review
from webapp.engine.board import seeded
from webapp.engine.catalog import GAMES
from webapp.engine.grid import Cell, around, cell_at, index_of
from webapp.engine.playthrough import advance, begin, replay
from webapp.engine.protocol import Move

LOSS = ("S*../..../...*", "0 1", "flag 1 0", "3 0", "3 2")


def safe_share(view):
    covered = [risk for risk in risks(view) if risk is not None]
    return covered.count(0) / len(covered)


def expected(view, move):
    """The verdict, the risk and the best risk, from a list of every layout."""
    index = index_of(move.cell, view.width)
    near = around(index, view.width, view.height)
    dug = {index} if move.verb == "dig" else {other for other in near if view.cells[other] == "+"}
    fitting = layouts(view)
    risk = sum(bool(one & dug) for one in fitting) / len(fitting)
    best = min(one for one in risks(view) if one is not None)
    guess = Verdict.FORCED if best else Verdict.GAMBLE
    return {0: Verdict.SAFE, 1: Verdict.BLUNDER}.get(risk, guess), risk, best


def test_every_dig_and_chord_gets_the_verdict_that_brute_force_gives():
    seen = set()
    for seed in range(120):
        turns = list(random_turns(seed))
        entries = review(turns[-1]).entries
        for before, after, entry in zip(turns[:-1], turns[1:], entries, strict=True):
            found, view = entry.judgement, before.view()
            if entry.move.verb in ("flag", "unflag"):
                assert (found, entry.too_hard) == (None, False)
                continue
            assert (found.verdict, found.risk, found.best_risk) == expected(view, entry.move)
            assert found.harmed == (after.status == "lost")
            assert (found.better is None) == (found.risk == found.best_risk)
            if found.better:
                assert risks(view)[index_of(found.better_target, 5)] == found.best_risk
            if found.verdict is Verdict.GAMBLE:
                assert found.better == hint(view).move
            assert found.verdict not in str(comment(entry)).lower()
            assert ("No cell could be proved safe." in str(comment(entry))) == (
                found.verdict is Verdict.FORCED
            )
            seen.add((entry.move.verb, found.verdict))
    assert len(seen) == 8


def test_the_summary_of_a_loss():
    found = review(drawn(*LOSS))
    assert [(entry.turn, entry.time) for entry in found.entries] == [
        (1, 0),
        (2, 1000),
        (3, 2000),
        (4, 3000),
    ]
    assert list(found.counts.values()) == [0, 1, 2, 0]
    # The guess's score, less what two blind digs would have scored, out of the rest.
    blind = sum(safe_share(drawn(LOSS[0], *LOSS[1:turn]).view()) for turn in (3, 4))
    assert found.accuracy == pytest.approx(((2 / 3) / (7 / 8) - blind) / (3 - blind))
    assert found.luck == pytest.approx(1 / 3 + 1 / 6 + 1 / 2 - 1)
    (skill,) = found.skills
    assert (skill.technique, skill.made, skill.missed) == (Technique.TWO_NUMBERS, 0, 2)
    assert dict(found.figures) == {"3BV": 3, "3BV solved": 2, "3BV/s": 2 / 3}
    assert str(comment(found.entries[-1])) == (
        "This move had a risk of 50%, and it went wrong. The cell at 0 2 was sure to be safe."
    )
    assert found.entries[-1].judgement.lesson == "one-one"
    assert (found.status, found.seconds, found.deciding_turn) == ("lost", 3, 4)
    assert pickle.loads(pickle.dumps(found)) == found


def test_a_poor_forced_guess_scores_its_share_of_the_best_chance():
    found = review(drawn("S*../...*", "1 0"))
    assert found.accuracy == pytest.approx((2 / 3) / (3 / 4))
    assert found.luck == pytest.approx(1 / 3 - 1)
    assert str(comment(found.entries[0])) == (
        "No cell could be proved safe. This move had a risk of 33%, and it went wrong. "
        "The cell at 2 0 had a lower risk: 25%."
    )


def test_two_risks_that_round_alike_are_not_set_against_each_other():
    (entry,) = review(drawn("S*../...*", "1 0")).entries
    close = entry._replace(judgement=entry.judgement._replace(best_risk=0.33))
    assert str(comment(close)).endswith("The cell at 2 0 was a little safer.")


def test_a_win_opens_on_its_riskiest_move():
    found = review(drawn("S*../..../...*", "2 0", "0 1", "0 2", "3 1", "3 0"))
    assert found.status == "won"
    assert found.deciding_turn == 2
    assert found.luck > 0


def test_a_game_with_no_moves():
    found = review(drawn("S../.../..*"))
    assert (found.status, found.accuracy, found.deciding_turn) == ("won", None, 0)
    assert found.figures == (("3BV", 1),)


def test_3bv_matches_ms_toollib():
    for seed in range(20):
        play = covered(seed, (16, 16, 40))
        play = advance(play, Move("dig", Cell(3, 3)), 0)
        cells = play.layout.cells
        play = advance(play, Move("dig", cell_at(cells.index("*"), 16)), 1000)
        board = [
            [
                -1 if cells[i] == "*" else [cells[j] for j in around(i, 16, 16)].count("*")
                for i in range(start, start + 16)
            ]
            for start in range(0, 256, 16)
        ]
        assert dict(review(play).figures)["3BV"] == ms_toollib.cal_bbbv(board)


def test_past_the_budget_hard_moves_are_not_judged_but_the_last_is(monkeypatch):
    monkeypatch.setattr(verdicts, "BOARD_STEPS", 0)
    found = review(drawn("S*../..../...*", "0 1", "3 2"))
    first, last = found.entries
    assert (first.judgement, first.too_hard, found.not_judged) == (None, True, 1)
    assert last.judgement.harmed


@pytest.mark.parametrize("name", GAMES)
def test_every_game_can_be_played_by_hints_and_reviewed(name):
    size = GAMES[name].PRESETS["small"]
    for seed in range(4):
        play = begin(seeded(name, size, "classic", bytes([seed] * 8)))
        while play.status == "playing":
            play = advance(play, COACHES[name].hint(play.view()).move, 1000 * play.turn)
        found = review(play)
        assert [entry.move for entry in found.entries] == [move for move, _ in replay(play)][1:]
        assert 1 <= found.deciding_turn <= play.turn
        assert found.counts[Verdict.SAFE] > 0
        assert all(str(comment(entry)).endswith(".") for entry in found.entries)
