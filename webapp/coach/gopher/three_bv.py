"""3BV: the fewest clicks that clear a board, without flags or chords."""

from collections.abc import Iterator, Sequence

from webapp.coach.gopher.position import NUMBERS, neighbours
from webapp.engine.gopher import GopherView
from webapp.engine.gopher.boards import GOPHER
from webapp.engine.grid import Layout


def figures(final: GopherView, seconds: float) -> Sequence[tuple[str, float]]:
    """The rate counts only the clicks that were made, and needs a clock that ran."""
    if final.layout is None:
        return []
    clicks = list(_fewest_clicks(final.layout))
    solved = sum(final.cells[index] in NUMBERS for index in clicks)
    found: list[tuple[str, float]] = [("3BV", len(clicks))]
    if solved < len(clicks):
        found.append(("3BV solved", solved))
    if seconds > 0:
        found.append(("3BV/s", solved / seconds))
    return found


def digs_left(layout: Layout, view: GopherView) -> int:
    """The fewest that win from here."""
    return sum(view.cells[index] not in NUMBERS for index in _fewest_clicks(layout))


def _fewest_clicks(layout: Layout) -> Iterator[int]:
    """One cell of each patch of zeros, then every number that no patch opens."""
    touching = neighbours(layout.width, layout.height)
    gophers = {index for index, symbol in enumerate(layout.cells) if symbol == GOPHER}
    closed = set(range(len(layout.cells))) - gophers
    zeros = {index for index in closed if gophers.isdisjoint(touching[index])}
    while zeros:
        patch = [zeros.pop()]
        yield patch[0]
        for index in patch:
            closed.difference_update(touching[index], [index])
            patch += zeros.intersection(touching[index])
            zeros.difference_update(touching[index])
    yield from closed
