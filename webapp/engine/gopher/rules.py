"""Gopher Hunt's moves. The state is the text map as one string, with no gophers revealed."""

import re
from functools import lru_cache

from webapp.engine.errors import IllegalMove, MalformedMove
from webapp.engine.gopher.boards import GOPHER, START
from webapp.engine.grid import Cell, Layout, around, cell_at, index_of
from webapp.engine.protocol import Move, Status
from webapp.engine.text import counted, quoted

VERBS: tuple[str, ...] = ("dig", "flag", "unflag", "chord")
COVERED, FLAG, HIT = "+", "F", "!"

_SPELLINGS = {"": "dig"} | {verb: verb for verb in VERBS} | {verb[0]: verb for verb in VERBS}
_MOVE = re.compile(r"([a-z]*)[ ,:(\[]*(-?\d+)[ ,;、]+(-?\d+)[ .)\]]*")


def start(layout: Layout) -> str:
    covered = COVERED * len(layout.cells)
    return _dig(layout, covered, [layout.cells.index(START)]) if START in layout.cells else covered


def parse_move(text: str, width: int, height: int) -> Move:
    match = _MOVE.fullmatch(text)
    if match is None or match[1] not in _SPELLINGS:
        problem = f"{quoted(text)} is not a move." if text else "No move was given."
        raise MalformedMove(
            f"{problem} Type a column and a row, such as 1 0, "
            "or put flag, unflag or chord in front."
        )
    cell = Cell(int(match[2]), int(match[3]))
    if not (0 <= cell.x < width and 0 <= cell.y < height):
        raise MalformedMove(
            f"{cell} is off the board. x must be 0 to {width - 1}, and y 0 to {height - 1}."
        )
    return Move(_SPELLINGS[match[1]], cell)


def apply(layout: Layout, state: str, move: Move) -> tuple[str, str]:
    assert move.cell is not None
    cell, index = move.cell, index_of(move.cell, layout.width)
    shown = state[index]
    if move.verb == "chord":
        return _open(layout, state, _chord_targets(layout, state, cell))
    if shown not in (COVERED, FLAG):
        raise IllegalMove(f"{cell} is already explored.")
    if move.verb == "unflag":
        if shown != FLAG:
            raise IllegalMove(f"{cell} has no flag to remove.")
        return state[:index] + COVERED + state[index + 1 :], f"Removed the flag at {cell}."
    if move.verb == "flag":
        if shown == FLAG:
            raise IllegalMove(f"{cell} already has a flag.")
        return state[:index] + FLAG + state[index + 1 :], f"Flagged {cell}."
    if shown == FLAG:
        raise IllegalMove(f"{cell} has a flag. Unflag it before you dig.")
    return _open(layout, state, [index])


def status(layout: Layout, state: str) -> Status:
    if HIT in state:
        return "lost"
    return "won" if unexplored(state) == gophers_in(layout.cells) else "playing"


# One move asks for these two counts many times, which shows on a board of 10,000 cells.
@lru_cache(maxsize=8)
def unexplored(state: str) -> int:
    return state.count(COVERED) + state.count(FLAG)


@lru_cache(maxsize=8)
def gophers_in(cells: str) -> int:
    return cells.count(GOPHER)


def dump(state: str) -> bytes:
    return state.encode()


def load(layout: Layout, snapshot: bytes) -> str:
    if len(snapshot) != len(layout.cells) or snapshot.translate(None, b"+F!012345678"):
        raise ValueError("the snapshot does not fit the layout")
    if not 0 < gophers_in(layout.cells) < len(layout.cells):
        raise ValueError("the layout is no game")
    return snapshot.decode("ascii")


def _chord_targets(layout: Layout, state: str, cell: Cell) -> list[int]:
    index = index_of(cell, layout.width)
    if not state[index].isdigit():
        raise IllegalMove(f"{cell} is not explored yet. A chord needs a number.")
    neighbours = around(index, layout.width, layout.height)
    flags = sum(state[other] == FLAG for other in neighbours)
    if flags != int(state[index]):
        raise IllegalMove(
            f"The {state[index]} at {cell} has {counted(flags, 'flag')} around it. "
            f"A chord needs exactly {state[index]}."
        )
    targets = [other for other in neighbours if state[other] == COVERED]
    if not targets:
        raise IllegalMove(f"There is nothing left to dig around {cell}.")
    return targets


def _open(layout: Layout, state: str, targets: list[int]) -> tuple[str, str]:
    after = _dig(layout, state, targets)
    if HIT in after:
        return after, f"You dug up a gopher at {cell_at(after.index(HIT), layout.width)}. You lose."
    left = unexplored(after)
    opened = unexplored(state) - left
    if left == gophers_in(layout.cells):
        return after, f"Opened {counted(opened, 'cell')}. Only gophers are left. You win!"
    if opened == 1:
        where = cell_at(targets[0], layout.width)
        return after, f"Opened 1 cell: {where} shows {after[targets[0]]}."
    return after, f"Opened {opened} cells."


def _dig(layout: Layout, state: str, targets: list[int]) -> str:
    """Digs the targets and floods outward from each 0, with a list in place of recursion."""
    shown, hidden = bytearray(state, "ascii"), layout.cells
    diggable = (COVERED + FLAG).encode()
    waiting = list(targets)
    while waiting:
        index = waiting.pop()
        if shown[index] not in diggable:
            continue
        if hidden[index] == GOPHER:
            shown[index] = ord(HIT)
            continue
        neighbours = around(index, layout.width, layout.height)
        count = [hidden[other] for other in neighbours].count(GOPHER)
        shown[index] = ord("0") + count
        if count == 0:
            waiting += neighbours
    return shown.decode()
