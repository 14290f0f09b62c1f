"""Which rules a fault seems to break, as the ids of their checks.

It names the rule behind a failed random game, and keeps shrinking from drifting to another bug.
"""

from itertools import pairwise

from webapp.engine.escape import EscapeView
from webapp.engine.gopher.boards import GOPHER
from webapp.engine.grid import Cell, around, beside, cell_at, index_of
from webapp.exercises.checks.faults import Fault, Kind

_OF_MAPS = (Kind.WRONG_SIZE, Kind.WRONG_MAP, Kind.NO_MAP)
_WRAPS = {"a": "wrap_left", "d": "wrap_right", "w": "wrap_up", "s": "wrap_down"}
_SYMBOLS = {"T": "steps", "E": "explored", "!": "unsafe", "#": "unsafe_left", "+": "life_symbol"}


def suspects(fault: Fault) -> set[str]:
    views = [turn.view for turn in fault.script.turns[: fault.turn + 1]]
    if fault.kind is Kind.WRONG_SIZE or not (fault.turn or fault.cells):
        return {"first_map"}
    if escapes := [view for view in views if isinstance(view, EscapeView)]:
        return _in_escape(fault, escapes)
    return _in_gopher(fault)


def _in_gopher(fault: Fault) -> set[str]:
    if not fault.turn:
        return {"first_map"}
    turn, layout = fault.script.turns[fault.turn], fault.script.layout
    dug = Cell(*map(int, turn.move.split()))
    if turn.refused:
        on_board = dug.x < layout.width and dug.y < layout.height
        return {"negative" if min(dug) < 0 else "repeat" if on_board else "off_board"}
    if fault.kind not in _OF_MAPS:
        return {{"won": "win", "lost": "lose", "playing": "early_win"}[turn.view.status]}
    return {_at_cell(fault, dug, cell) for cell in fault.cells or [dug]}


def _at_cell(fault: Fault, dug: Cell, cell: Cell) -> str:
    rows, layout = fault.script.turns[fault.turn].view.rows, fault.script.layout
    expected, found = rows[cell.y][cell.x], fault.found[cell.y][cell.x] if fault.cells else ""
    flooded = rows[dug.y][dug.x] == "0"
    if expected.isdigit() and (found.isdigit() or not (found or flooded)):
        indexes = around(index_of(cell, layout.width), layout.width, layout.height)
        gophers = [cell_at(i, layout.width) for i in indexes if layout.cells[i] == GOPHER]
        diagonal = any(x != cell.x and y != cell.y for x, y in gophers)
        return "edges" if len(indexes) < 8 else "diagonals" if diagonal else "sides"
    if not flooded:
        return "dig"
    if not expected.isdigit():
        return "flood_edges"
    across, down = abs(cell.x - dug.x), abs(cell.y - dug.y)
    if max(across, down) > 1:
        return "flood_spreads"
    return "flood_diagonals" if across and down else "flood"


def _in_escape(fault: Fault, views: list[EscapeView]) -> set[str]:
    turns = fault.script.turns[: fault.turn + 1]
    if turns[-1].refused:
        return {"three_bombs" if views[-1].energy else "refused_bomb"}
    if fault.kind not in _OF_MAPS:
        return {_of_ending(views, refused=any(turn.refused for turn in turns))}
    # A step that wrapped wrongly may show only later.
    wrapped = {
        _WRAPS[turn.move]
        for turn, (one, other) in zip(turns[1:], pairwise(views), strict=True)
        if _apart(one.position, other.position) > 1
    }
    cells = fault.cells or [views[-1].position]
    named = {_at_zone(turns[-1].move, views[-1], cell) for cell in cells}
    return named | wrapped if "steps" in named else named


def _of_ending(views: list[EscapeView], *, refused: bool) -> str:
    if refused:
        return "refused_bomb"
    if len(views) > 1 and not views[-2].energy:
        return "no_energy" if views[-2].lives > 1 else "last_life"
    if not views[-1].energy:
        return "energy"
    if any(zone.life for zone in views[-1].zones):
        return "extra_life"
    return "lives" if any(zone.unsafe for zone in views[-1].zones) else "win"


def _at_zone(move: str, view: EscapeView, cell: Cell) -> str:
    symbol = view.rows[cell.y][cell.x]
    neighbours = beside(index_of(view.position, view.width), view.width, view.height).values()
    far = {one for one in neighbours if _apart(cell_at(one, view.width), view.position) > 1}
    across_edge = index_of(cell, view.width) in far
    if move == "b":
        return "bomb_digit" if symbol.isdigit() else "bomb_wraps" if across_edge else "bomb"
    if symbol.isdigit():
        return "digit" if move != "c" else "check_wraps" if far else "check"
    return _SYMBOLS.get(symbol, "wrap_neighbours" if across_edge else "neighbours")


def _apart(one: Cell, other: Cell) -> int:
    return abs(one.x - other.x) + abs(one.y - other.y)
