"""Whole games on random boards. They are the same on every run, so a mark never changes."""

from collections.abc import Iterator

from webapp.engine import escape, gopher
from webapp.engine.errors import IllegalMove
from webapp.engine.escape.rules import is_unsafe
from webapp.engine.grid import Cell, Layout, Size, cell_at
from webapp.engine.random_stream import RandomStream
from webapp.exercises.checks.models import Case
from webapp.exercises.checks.script import script_of

_GOPHER_SIZES = (
    *(Size(4, 3, 2), Size(5, 5, 4), Size(3, 8, 5), Size(9, 4, 6), Size(6, 6, 18), Size(7, 9, 5)),
    *(Size(10, 10, 10), Size(12, 7, 12), Size(8, 14, 9), Size(16, 16, 40), Size(30, 16, 99)),
)
_ESCAPE_SIZES = (
    *(Size(3, 3, 1), Size(4, 3, 2), Size(3, 5, 3), Size(4, 4, 4), Size(5, 4, 2), Size(5, 5, 8)),
    *(Size(6, 4, 5), Size(4, 7, 6), Size(6, 6, 12), Size(7, 5, 4), Size(8, 6, 10), Size(5, 9, 14)),
    *(Size(10, 10, 20), Size(12, 5, 15), Size(30, 15, 90)),
)
_MOST_ACTIONS = 120


def random_cases(game: str, seed: bytes = b"check") -> Iterator[Case]:
    stream = RandomStream(seed)
    if game == gopher.NAME:
        for number, size in enumerate(_GOPHER_SIZES):
            yield _gopher_game(size, stream, lose=number % 3 == 1)
    else:
        for number, size in enumerate(_ESCAPE_SIZES):
            actions = min(size.width * size.height // 2, _MOST_ACTIONS)
            yield _to_the_last(_escape_game(size, actions, stream), win=number % 3 == 0)


def _to_the_last(wandering: Case, *, win: bool) -> Case:
    """Makes for the exit, and waits beside it to win with nothing to spare, or to lose by one.

    No map shows lives or energy, so only this brings out a slip in counting them.
    """
    moves = script_of(escape.NAME, wandering).input
    last = script_of(escape.NAME, Case(wandering.rows, moves[:-1])).turns[-1].view
    spare = last.facts["energy"] + last.facts["lives"] - 1 - win
    waiting = "c" * spare if last.status == "playing" and spare <= _MOST_ACTIONS else ""
    return Case(wandering.rows, (*moves[:-1], *waiting, moves[-1]))


def _below(limit: int, stream: RandomStream) -> int:
    return stream.sample(range(limit), 1)[0]


def _scattered(size: Size, symbols: str, stream: RandomStream) -> Layout:
    cells = ["."] * (size.width * size.height)
    for index, symbol in zip(stream.sample(range(len(cells)), len(symbols)), symbols, strict=True):
        cells[index] = symbol
    return Layout(size.width, size.height, "".join(cells))


def _gopher_game(size: Size, stream: RandomStream, *, lose: bool) -> Case:
    layout = _scattered(size, "*" * size.hazards, stream)
    empty = [index for index, symbol in enumerate(layout.cells) if symbol == "."]
    order = stream.sample(empty, len(empty))
    if lose:
        order.insert(len(order) // 2, layout.cells.rindex("*"))
    state, moves = gopher.start(layout), []
    for index in order:
        cell = cell_at(index, size.width)
        if gopher.status(layout, state) != "playing":
            break
        if not _below(20, stream):
            off = (Cell(size.width, cell.y), Cell(cell.x, size.height), Cell(-1, cell.y))
            moves.append(str(off[_below(len(off), stream)]))
        if state[index] == "+":
            state, _ = gopher.apply(layout, state, gopher.parse_move(str(cell), *size[:2]))
            moves.append(str(cell))
        elif not _below(12, stream):
            moves.append(str(cell))
    return Case(layout.rows, tuple(moves))


def _escape_game(size: Size, actions: int, stream: RandomStream) -> Case:
    layout = _scattered(size, "TX" + "+" * (1 + _below(3, stream)) + "#" * size.hazards, stream)
    state, keys = escape.start(layout), "wasd" * 3 + "cccb"
    moves: list[str] = []
    while escape.status(layout, state) == "playing" and len(moves) < actions:
        key = keys[_below(len(keys), stream)]
        try:
            after, _ = escape.apply(layout, state, escape.parse_move(key, *size[:2]))
        except IllegalMove:
            after = state
        # Most steps that would end the game soon are thought better of.
        ends = is_unsafe(layout, after, after.position) or layout.cells[after.position] == "X"
        if not ends or key in "cb" or not _below(4, stream):
            state = after
            moves.append(key)
    return Case(layout.rows, tuple(moves))
