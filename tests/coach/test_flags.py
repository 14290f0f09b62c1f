"""Hints speak to the board that the player has, however badly it is flagged."""

from collections import Counter
from dataclasses import replace
from random import Random

import pytest

from tests.coach.claims.facts import GopherFacts
from tests.engine.driving import after, start
from webapp.coach.gopher import hint
from webapp.coach.proofs.lines import findings_in
from webapp.coach.protocol import Technique
from webapp.engine.gopher import read_map
from webapp.engine.grid import Cell, cell_at, split_rows
from webapp.sentences import paragraph


def flagged_map(rows, gophers):
    view = read_map(rows.replace("/", "\n"), gophers)
    cells = rows.replace("/", "")
    return replace(view, cells=cells, rows=split_rows(cells, view.width))


def careless_turns(deal, seed):
    """The views of a player who follows hints, and flags cells beside numbers at random."""
    chance, play = Random(seed), start("gopher", preset="small", deal=deal, seed=seed)
    while play.status == "playing":
        facts = GopherFacts(view := play.view())
        near = sorted(
            {c for cells, _ in facts.clues.values() for c in cells if view.cells[c] == "+"}
        )
        if near and chance.random() < 0.5:
            play = after(play, f"flag {cell_at(chance.choice(near), view.width)}")
        yield play.view()
        play = after(play, str(hint(play.view()).move))


def test_a_wrong_flag_is_the_first_thing_said_with_its_proof():
    play = start("gopher", preset="small", deal="tricky", seed="48")
    advice = hint(after(play, "dig 6 2", "dig 2 3", "flag 3 3").view())
    assert str(advice.move) == "unflag 3 3"
    assert str(advice.look).startswith("One of your flags is wrong.")
    assert str(advice.reason).startswith("Your flag at 3 3 is wrong.")
    assert str(advice.reason).endswith("so 3 3 is safe.")


def test_an_unproved_flag_is_called_that_whichever_cell_it_is_on():
    told = [hint(flagged_map(rows, 2)) for rows in ("11++/F+++", "11++/+F++")]
    for advice, cell in zip(told, ("0 1", "1 1"), strict=True):
        first, *proof = paragraph(advice.reason).sentences
        assert str(first) == f"Your flag at {cell} is not proved yet, so do not count it."
        assert paragraph(*proof) == hint(flagged_map("11++/++++", 2)).reason
        assert advice.move.cell == Cell(2, 0)


@pytest.mark.parametrize("deal", ["easy", "tricky", "hard"])
def test_no_hint_passes_over_a_flag_that_its_numbers_touch(deal):
    seen = Counter()
    for view in (view for seed in range(6) for view in careless_turns(deal, seed)):
        advice, facts = hint(view), GopherFacts(view)
        counted = {cell for clue in advice.clues for cell in facts.near(facts.index(clue))}
        flags = {cell for cell in counted if view.cells[cell] == "F"}
        safe, gophers = facts.settled(pairs=advice.technique is not Technique.ONE_NUMBER)
        assert facts.risk(facts.index(advice.target)) == 0
        if flags & safe:
            assert advice.move.verb == "unflag"
        if advice.move.verb == "unflag":
            first, called_safe = advice.reason.sentences[0], findings_in(advice.reason).items()
            assert first.id == "Your flag at {cells} is wrong."
            wrong = {c for c, gopher in called_safe if not gopher and view.rows[c.y][c.x] == "F"}
            assert set(dict(first.arguments)["cells"].items) == wrong
        elif any(facts.risk(cell) < 1 for cell in flags):
            assert "not proved yet" in str(advice.reason)
        for sentence in paragraph(advice.reason).sentences:
            if "not proved yet" in sentence.id:
                doubted = map(facts.index, dict(sentence.arguments)["cells"].items)
                assert (safe | gophers).isdisjoint(doubted)
                seen["unproved"] += 1
        seen[advice.move.verb] += 1
    assert seen["unflag"] and (seen["unproved"] or deal == "easy")
