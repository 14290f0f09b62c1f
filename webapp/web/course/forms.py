"""An answer as forms send it.

A program lists cells in `safe` and `hazard`. A page has a group of radio buttons for each cell, so
it sends a field such as `at 3 4`, with the value `safe`, `hazard` or `unknown`.
"""

from typing import NamedTuple

from werkzeug.datastructures import MultiDict

from webapp.course.answers import CLAIMS, Answer, Claim
from webapp.course.puzzles import Puzzle
from webapp.engine.grid import Cell
from webapp.engine.text import quoted
from webapp.errors import Refusal
from webapp.sentences import Listed, msg
from webapp.web.boards.pointing import letters_for

_PREFIX = "at "


class Asked(NamedTuple):
    cell: Cell
    letter: str
    field: str
    radio_ids: dict[Claim, str]


def asked_fields(puzzle: Puzzle) -> list[Asked]:
    return [
        Asked(cell, letter, f"{_PREFIX}{cell}", {c: radio_id(puzzle, cell, c) for c in CLAIMS})
        for cell, letter in letters_for(puzzle.ask).items()
    ]


def radio_id(puzzle: Puzzle, cell: Cell, claim: Claim) -> str:
    return f"ask-{puzzle.ask.index(cell) + 1}-{claim}"


def fields_saying(puzzle: Puzzle, answer: Answer) -> dict[str, str]:
    """What a page sends for this answer."""
    if puzzle.question == "safest":
        return {"safe": str(answer.safe[0])}
    return {f"{_PREFIX}{cell}": answer.claim(cell) for cell in puzzle.ask}


def cells_said(form: MultiDict[str, str]) -> tuple[list[str], list[str]]:
    """Those called safe, and those called hazards, as typed."""
    said = {claim: form.getlist(claim) for claim in CLAIMS}
    for name, claim in form.items(multi=True):
        if not name.startswith(_PREFIX):
            continue
        if claim not in said:
            choices = Listed(CLAIMS, "or")
            raise Refusal(msg("For {field}, give {choices}.", field=quoted(name), choices=choices))
        said[claim].append(name.removeprefix(_PREFIX))
    return said["safe"], said["hazard"]
