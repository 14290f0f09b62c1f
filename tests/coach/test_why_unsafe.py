"""The proof that a blunder was sure to go wrong."""

import re
from dataclasses import replace

import pytest

from tests.coach.gopher_games import covered, drawn, random_turns
from tests.engine.driving import after, start
from webapp.coach import escape, gopher
from webapp.coach.protocol import Verdict
from webapp.coach.review import review
from webapp.engine.gopher import read_map
from webapp.engine.grid import Cell
from webapp.engine.protocol import Move

_CELLS = r"((?:\d+ \d+(?:, | and )?)+)"


def cells_in(pattern, text):
    listed = " ".join(re.findall(pattern.format(_CELLS), text))
    return {Cell(int(x), int(y)) for x, y in re.findall(r"(\d+) (\d+)", listed)}


def why(rows, gophers, x, y):
    return gopher.why_unsafe(read_map(rows.replace("/", "\n"), gophers), Move("dig", Cell(x, y)))


def test_one_number_with_its_clue_and_gopher():
    text, clues, hazards = why("1++", 1, 1, 0)
    assert (str(text), clues, hazards) == (
        "The 1 at 0 0 is full: it touches just 1 unexplored cell. So there is a gopher at 1 0.",
        (Cell(0, 0),),
        (Cell(1, 0),),
    )


def test_the_total_count_does_its_sum_and_names_the_cell_asked_about():
    assert str(why("+1+" + "+" * 12, 13, 14, 0).text) == (
        "The board hides 13 gophers. The 1 at 1 0 needs 1 gopher from 0 0 and 2 0. "
        "That leaves 12 gophers, and just 12 other cells for them. So there is a gopher at 14 0."
    )


def test_a_long_chain_skips_no_step():
    text = str(why("0" + "+1" * 15 + "+", 8, 31, 0).text)
    assert all(f"at {x} 0 " in text for x in range(0, 32, 2))


def test_a_safe_cell_gets_its_reason_even_under_a_flag():
    view = read_map("0+1+", 1)
    flagged = replace(view, rows=("0F1+",), cells="0F1+")
    told = [gopher.why_unsafe(one, Move("dig", Cell(3, 0))).text for one in (view, flagged)]
    assert told[0] == told[1]


def test_only_certain_gophers_get_a_proof_and_each_claim_in_it_is_true():
    told = ""
    for seed in range(12):
        play = covered(seed, (7, 7, 12))
        while play.status == "playing":
            view = play.view()
            odds = gopher.odds(view)
            for cell in (Cell(x, y) for y in range(7) for x in range(7) if odds[y][x]):
                reason = gopher.why_unsafe(view, Move("dig", cell))
                assert (reason is not None) == (odds[cell.y][cell.x] == 1)
                if reason:
                    claimed = cells_in("there (?:is a gopher|are gophers) at {}", str(reason.text))
                    assert cell in claimed
                    assert all(odds[y][x] == 1 for x, y in claimed.union(reason.hazards))
                    safe = cells_in("{} (?:is|are) safe", str(reason.text))
                    assert all(odds[y][x] == 0 for x, y in safe)
                    told += str(reason.text)
            play = after(play, str(gopher.hint(view).move))
    assert all(words in told for words in ("those cells too", "were safe", "The board hides"))


def test_every_blunder_of_a_review_has_a_proof():
    verbs = set()
    for seed in range(60):
        *_, before, end = random_turns(seed)
        last = review(end).entries[-1]
        blunder = last.judgement.verdict is Verdict.BLUNDER
        assert (gopher.why_unsafe(before.view(), last.move) is not None) == blunder
        if blunder:
            verbs.add(last.move.verb)
    assert verbs == {"dig", "chord"}


def test_a_chord_can_be_doomed_with_no_one_cell_certain():
    play = drawn("S*./.../...", "1 1", "flag 2 2")
    assert str(gopher.why_unsafe(play.view(), Move("chord", Cell(1, 1))).text).endswith(
        "hides a gopher. That means a flag beside 1 1 is wrong."
    )


@pytest.mark.parametrize("seed", range(3))
def test_in_escape_only_certainly_unsafe_steps_get_a_proof(seed):
    play, proofs = start("escape", preset="small", seed=seed), 0
    while play.status == "playing":
        view = play.view()
        hint = escape.hint(view)
        for way, risk in hint.risks:
            reason = escape.why_unsafe(view, Move(way))
            assert (reason is not None) == (risk == 1)
            if reason and reason.clues:
                proofs += 1
                claimed = cells_in("So {} (?:is|are) unsafe", str(reason.text))
                assert all(play.layout.rows[y][x] == "#" for x, y in claimed)
        play = after(play, str(hint.move))
    assert proofs
