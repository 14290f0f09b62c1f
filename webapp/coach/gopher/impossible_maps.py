"""The refusal of a map that no layout fits, with its cause."""

from webapp.coach.errors import ImpossibleMap
from webapp.coach.lists import listed_numbers
from webapp.engine.gopher import GopherView
from webapp.engine.grid import Cell, cell_at
from webapp.sentences import Message, msg, plural
from webapp.solver.clues import Clue, Contradiction

MOST_NUMBERS_NAMED = 12


def impossible_map(view: GopherView, error: Contradiction) -> ImpossibleMap:
    if not error.clues:
        return ImpossibleMap(_wrong_total(view.gophers, *error.totals))
    cells = tuple(cell_at(clue.source, view.width) for clue in error.clues)
    if len(cells) == 1:
        return ImpossibleMap(_too_little_room(error.clues[0], cells[0]), cells)
    numbers = [(clue.hazards, cell) for clue, cell in zip(error.clues, cells, strict=True)]
    return ImpossibleMap(_clashing_numbers(numbers), cells)


def _too_little_room(clue: Clue, cell: Cell) -> Message:
    if not clue.cells:
        return msg(
            "This map is impossible: the {number} at {cell} touches no unexplored cell.",
            number=clue.hazards,
            cell=cell,
        )
    return plural(
        "This map is impossible: the {number} at {cell} touches only {count} unexplored cell.",
        "This map is impossible: the {number} at {cell} touches only {count} unexplored cells.",
        len(clue.cells),
        number=clue.hazards,
        cell=cell,
    )


def _clashing_numbers(numbers: list[tuple[int, Cell]]) -> Message:
    if len(numbers) > 2:
        return msg(
            "This map is impossible: {numbers} cannot all be right.",
            numbers=listed_numbers(numbers, MOST_NUMBERS_NAMED),
        )
    (number, cell), (other_number, other_cell) = numbers
    return msg(
        "This map is impossible: "
        "the {number} at {cell} and the {other_number} at {other_cell} cannot both be right.",
        number=number,
        cell=cell,
        other_number=other_number,
        other_cell=other_cell,
    )


def _wrong_total(total: int, fewest: int, most: int) -> Message:
    if total < fewest:
        return plural(
            "This map is impossible with a total of {count} gopher: "
            "its numbers need at least {fewest}.",
            "This map is impossible with a total of {count} gophers: "
            "its numbers need at least {fewest}.",
            total,
            fewest=fewest,
        )
    if total > most:
        return plural(
            "This map is impossible with a total of {count} gopher: "
            "its numbers leave room for at most {most}.",
            "This map is impossible with a total of {count} gophers: "
            "its numbers leave room for at most {most}.",
            total,
            most=most,
        )
    return plural(
        "This map is impossible with a total of {count} gopher: "
        "its numbers allow some totals from {fewest} to {most}, but not that one.",
        "This map is impossible with a total of {count} gophers: "
        "its numbers allow some totals from {fewest} to {most}, but not that one.",
        total,
        fewest=fewest,
        most=most,
    )
