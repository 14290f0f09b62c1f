"""Gopher Hunt's moves. The state is the text map as one string, with no gophers revealed."""

import re
from functools import lru_cache

from webapp.engine.errors import IllegalMove, MalformedMove, NeedlessMove
from webapp.engine.gopher.boards import GOPHER, START
from webapp.engine.grid import Cell, Layout, around, index_of
from webapp.engine.protocol import Event, Events, Move, Status
from webapp.engine.text import quoted
from webapp.sentences import Listed, msg, paragraph, plural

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
        unknown = msg("{text} is not a move.", text=quoted(text))
        advice = msg(
            "Type a column and a row, such as 1 0, or put {commands} in front.",
            commands=Listed(VERBS[1:], "or"),
        )
        raise MalformedMove(paragraph(unknown if text else msg("No move was given."), advice))
    cell = Cell(int(match[2]), int(match[3]))
    if not (0 <= cell.x < width and 0 <= cell.y < height):
        raise MalformedMove(
            msg(
                "{cell} is off the board. x must be 0 to {last_x}, and y 0 to {last_y}.",
                cell=cell,
                last_x=width - 1,
                last_y=height - 1,
            )
        )
    return Move(_SPELLINGS[match[1]], cell)


def apply(layout: Layout, state: str, move: Move) -> tuple[str, Events]:
    assert move.cell is not None
    cell, index = move.cell, index_of(move.cell, layout.width)
    shown = state[index]
    if move.verb == "chord":
        return _open(layout, state, _chord_targets(layout, state, cell))
    if shown not in (COVERED, FLAG):
        raise NeedlessMove(msg("{cell} is already explored.", cell=cell))
    if move.verb == "unflag":
        if shown != FLAG:
            raise IllegalMove(msg("{cell} has no flag to remove.", cell=cell))
        return state[:index] + COVERED + state[index + 1 :], (Event("unflagged", index),)
    if move.verb == "flag":
        if shown == FLAG:
            raise IllegalMove(msg("{cell} already has a flag.", cell=cell))
        return state[:index] + FLAG + state[index + 1 :], (Event("flagged", index),)
    if shown == FLAG:
        raise IllegalMove(msg("{cell} has a flag. Unflag it before you dig.", cell=cell))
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
        raise IllegalMove(msg("{cell} is not explored yet. A chord needs a number.", cell=cell))
    neighbours = around(index, layout.width, layout.height)
    flags = sum(state[other] == FLAG for other in neighbours)
    if flags != int(state[index]):
        number = int(state[index])
        problem = plural(
            "The {number} at {cell} has {count} flag around it.",
            "The {number} at {cell} has {count} flags around it.",
            flags,
            number=number,
            cell=cell,
        )
        raise IllegalMove(paragraph(problem, msg("A chord needs exactly {flags}.", flags=number)))
    targets = [other for other in neighbours if state[other] == COVERED]
    if not targets:
        raise NeedlessMove(msg("There is nothing left to dig around {cell}.", cell=cell))
    return targets


def _open(layout: Layout, state: str, targets: list[int]) -> tuple[str, Events]:
    after = _dig(layout, state, targets)
    if HIT in after:
        return after, (Event("dug_gopher", after.index(HIT)),)
    left = unexplored(after)
    opened = unexplored(state) - left
    if left == gophers_in(layout.cells):
        return after, (Event("opened", number=opened), Event("won"))
    if opened == 1:
        return after, (Event("opened_one", targets[0], int(after[targets[0]])),)
    return after, (Event("opened", number=opened),)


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
