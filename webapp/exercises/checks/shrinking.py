"""Cutting a failed case down to a small board and the fewest moves that show the same fault.

Each kind of cut is tried in turn, large ones first, until none keeps the fault.
"""

from collections.abc import Callable, Iterator

from webapp.engine.errors import BadBoard
from webapp.engine.escape import EscapeView
from webapp.engine.escape.boards import SAFE, START
from webapp.exercises.checks.faults import Fault
from webapp.exercises.checks.models import Case
from webapp.exercises.checks.script import Script, script_of
from webapp.exercises.checks.suspects import suspects

_LONGEST_CUT_ANYWHERE = 4


def shrink(
    game: str, fault: Fault, attempt: Callable[[Script], Fault | None], in_time: Callable[[], bool]
) -> Fault:
    tried = {fault.script.case}

    def cut_by(cuts: Callable[[Fault], Iterator[Case]]) -> Fault | None:
        for case in cuts(fault):
            if not in_time():
                break
            if case not in tried:
                tried.add(case)
                try:
                    smaller = attempt(script_of(game, case))
                except BadBoard:
                    continue
                if smaller and _same(smaller, fault):
                    return smaller
        return None

    before = None
    while fault is not before:
        before = fault
        for cuts in (_shortcuts, _fewer_moves, _fewer_lines, _fewer_symbols, _less_energy):
            while smaller := cut_by(cuts):
                fault = smaller
    if fault.script.closing and fault.run.end == 0 and in_time():
        # The closing moves go too, unless the program needs them to end cleanly.
        bare = attempt(fault.script._replace(closing=()))
        if bare and _same(bare, fault):
            return bare
    return fault


def _same(new: Fault, old: Fault) -> bool:
    return (
        (new.kind, new.run.end, new.said) == (old.kind, old.run.end, old.said)
        and new.script.turns[new.turn].view.status == old.script.turns[old.turn].view.status
        and suspects(new) <= suspects(old)
    )


def _spans(length: int) -> Iterator[range]:
    """Halves, quarters and so on, and then each short span."""
    size = length // 2
    while size > _LONGEST_CUT_ANYWHERE:
        yield from (range(start, start + size) for start in range(0, length - size + 1, size))
        size //= 2
    for size in (2, 1, 3, _LONGEST_CUT_ANYWHERE):
        yield from (range(start, start + size) for start in range(length - size + 1))


def _shortcuts(fault: Fault) -> Iterator[Case]:
    """A later start, or a loop left out. Other cuts in Escape would move all later steps."""
    rows, moves = fault.script.case
    places = [one.view.position for one in fault.script.turns if isinstance(one.view, EscapeView)]
    for turn in range(min(fault.turn, len(places)) - 1, 0, -1):
        grid = [list(row.replace(START, SAFE)) for row in rows]
        grid[places[turn].y][places[turn].x] = START
        yield Case(tuple(map("".join, grid)), moves[turn:])
    for turn, place in enumerate(places):
        if turn - (first := places.index(place)) > _LONGEST_CUT_ANYWHERE:
            yield Case(rows, moves[:first] + moves[turn:])


def _fewer_moves(fault: Fault) -> Iterator[Case]:
    rows, moves = fault.script.case
    yield Case(rows, moves[: fault.turn])
    yield Case(rows, moves[fault.turn - 1 : fault.turn])
    for span in _spans(len(moves)):
        yield Case(rows, moves[: span.start] + moves[span.stop :])


def _fewer_lines(fault: Fault) -> Iterator[Case]:
    """Without some rows or columns. In Escape, a step across the gap may have to go as well."""
    rows, moves = fault.script.case
    for axis, length in ((1, len(rows)), (0, len(rows[0]))):
        for span in _spans(length):
            if axis:
                kept = rows[: span.start] + rows[span.stop :]
            else:
                kept = tuple(row[: span.start] + row[span.stop :] for row in rows)
            yield Case(kept, tuple(filter(None, (_shifted(move, axis, span) for move in moves))))
            if len(span) == 1:
                yield Case(kept, _without_steps_into(fault.script, axis, span.start))


def _shifted(move: str, axis: int, gap: range) -> str | None:
    if move.isalpha():
        return move
    cell = [int(number) for number in move.split()]
    if cell[axis] in gap:
        return None
    if cell[axis] >= gap.stop:
        cell[axis] -= len(gap)
    return f"{cell[0]} {cell[1]}"


def _without_steps_into(script: Script, axis: int, line: int) -> tuple[str, ...]:
    keys = "ws" if axis else "ad"
    kept = [
        turn.move
        for turn in script.turns[1:]
        if not (isinstance(turn.view, EscapeView) and turn.view.position[axis] == line)
        or turn.move not in keys
    ]
    return (*kept, *script.case.moves[len(script.turns) - 1 :])


def _fewer_symbols(fault: Fault) -> Iterator[Case]:
    """With fewer gophers, unsafe zones and extra lives."""
    rows, moves = fault.script.case
    places = [(x, y) for y, row in enumerate(rows) for x, one in enumerate(row) if one in "*G#+"]
    for span in _spans(len(places)):
        grid = [list(row) for row in rows]
        for x, y in places[span.start : span.stop]:
            grid[y][x] = "."
        yield Case(tuple(map("".join, grid)), moves)


def _less_energy(fault: Fault) -> Iterator[Case]:
    """A smaller board has less energy, so a game that uses it all must lose as many moves."""
    view = fault.script.turns[-1].view
    if isinstance(view, EscapeView) and not view.energy:
        for rows, moves in _fewer_lines(fault):
            if len(rows) >= 3 and len(rows[0]) >= 3:
                lost = view.width * view.height - len(rows) * len(rows[0])
                lost -= len(fault.script.case.moves) - len(moves)
                for start in range(_LONGEST_CUT_ANYWHERE + 1):
                    yield Case(rows, moves[:start] + moves[start + max(lost, 0) :])
