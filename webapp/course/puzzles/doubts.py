"""Why a cell cannot be told."""

from collections.abc import Iterator

from webapp.coach.proofs.position import NONE, Cells, Position
from webapp.coach.proofs.steps import Number
from webapp.coach.proofs.wording import Wording
from webapp.engine import gopher
from webapp.sentences import Message, msg
from webapp.solver.clues import Clue


def why_untold(words: Wording, cells: Cells) -> Iterator[Message]:
    is_gopher = words.position.game == gopher.NAME
    while cells:
        cell = min(cells)
        if swaps := _swaps(words.position, cell):
            # Best is a swap that explains two cells at once, and then one at a tight number.
            clue, other = min(swaps, key=lambda one: (one[1] not in cells, len(one[0].cells)))
            number = Number(clue, clue.cells, NONE, clue.hazards)
            values = {"one": words.cell(cell), "other": words.cell(other), **words.named(number)}
            yield words.line(_either(is_gopher, values), number)
            cells -= {other}
        elif is_gopher:
            yield msg("No number touches {cell}, so you cannot tell.", cell=words.cell(cell))
        else:
            yield msg("No digit is next to {cell}, so you cannot tell.", cell=words.cell(cell))
        cells -= {cell}


def _either(is_gopher: bool, values: dict[str, object]) -> Message:
    if is_gopher:
        return msg(
            "The {number} at {cell} could have a gopher at {one}, or at {other} instead. "
            "Both ways fit, so you cannot tell.",
            **values,
        )
    return msg(
        "For the {number} at {cell}, {one} could be unsafe, or {other} instead. "
        "Both ways fit, so you cannot tell.",
        **values,
    )


def _swaps(position: Position, cell: int) -> list[tuple[Clue, int]]:
    """The cells that could hold a number's hazard in place of this one, and the reverse."""
    if_safe, if_hazard = (position.chances(Clue(frozenset([cell]), n, cell)) for n in (0, 1))
    return [
        (clue, other)
        for clue in position.clues
        if cell in clue.cells
        for other in sorted(clue.cells - if_safe.safe - if_hazard.hazards)
    ]
