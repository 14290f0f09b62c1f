"""Escape's actions."""

import struct
from typing import NamedTuple

from webapp.engine.errors import IllegalMove, MalformedMove
from webapp.engine.escape.boards import EXIT, LIFE, START, UNSAFE
from webapp.engine.grid import Layout, all_beside, beside, cell_at
from webapp.engine.protocol import Move, Status
from webapp.engine.text import counted, quoted

VERBS: tuple[str, ...] = ("up", "down", "left", "right", "check", "bomb")
STARTING_LIVES = STARTING_BOMBS = 3

# What has happened to a zone, as the bits of its mark.
EXPLORED, ENTERED, CHECKED, BLASTED = 1, 2, 4, 8

_SPELLINGS = dict(zip("wsadcb", VERBS, strict=True)) | {verb: verb for verb in VERBS}
_COUNTERS = struct.Struct(">HBBH?")


class State(NamedTuple):
    position: int
    lives: int
    bombs: int
    energy: int
    checked_since_step: bool
    marks: bytes


def start(layout: Layout) -> State:
    position, count = layout.cells.index(START), len(layout.cells)
    marks = _marked(bytes(count), [position], EXPLORED | ENTERED)
    return State(position, STARTING_LIVES, STARTING_BOMBS, count, False, marks)


def parse_move(text: str, width: int, height: int) -> Move:
    verb = _SPELLINGS.get(text.rstrip("."))
    if verb is None:
        problem = f"{quoted(text)} is not an action." if text else "No action was given."
        raise MalformedMove(f"{problem} Use up, down, left, right (or w, s, a, d), check or bomb.")
    return Move(verb)


def apply(layout: Layout, state: State, move: Move) -> tuple[State, str]:
    if move.verb == "bomb" and not state.bombs:
        raise IllegalMove("You have no bombs left.")
    if state.energy:
        state, cost = state._replace(energy=state.energy - 1), ""
    else:
        state, cost = state._replace(lives=state.lives - 1), "With no energy, that cost a life. "
        if not state.lives:
            return state, "With no energy, that cost your last life. You lose."
    if move.verb == "check":
        state, message = _check(layout, state)
    elif move.verb == "bomb":
        state, message = _bomb(layout, state)
    else:
        state, message = _step(layout, state, move.verb)
    return state, cost + message


def status(layout: Layout, state: State) -> Status:
    if not state.lives:
        return "lost"
    return "won" if layout.cells[state.position] == EXIT else "playing"


def is_unsafe(layout: Layout, state: State, index: int) -> bool:
    return layout.cells[index] == UNSAFE and not state.marks[index] & BLASTED


def safe_neighbours(layout: Layout, state: State, index: int) -> int:
    neighbours = all_beside(layout.width, layout.height)[index]
    return [is_unsafe(layout, state, other) for other in neighbours].count(False)


def dump(state: State) -> bytes:
    return _COUNTERS.pack(*state[:-1]) + state.marks


def load(layout: Layout, snapshot: bytes) -> State:
    state = State._make((*_COUNTERS.unpack_from(snapshot), snapshot[_COUNTERS.size :]))
    if not state.position < len(state.marks) == len(layout.cells):
        raise ValueError("the snapshot does not fit the layout")
    if state.lives > STARTING_LIVES + layout.cells.count(LIFE):
        raise ValueError("more lives than the layout can give")
    return state


def _step(layout: Layout, state: State, direction: str) -> tuple[State, str]:
    index = beside(state.position, layout.width, layout.height)[direction]
    lives, news = state.lives, "Safe."
    if layout.cells[index] == EXIT:
        news = "You found the exit. You win!"
    elif is_unsafe(layout, state, index):
        lives -= 1
        left = f"{counted(lives, 'life', 'lives')} left." if lives else "no lives left. You lose."
        news = f"Unsafe zone, {left}"
    elif layout.cells[index] == LIFE and not state.marks[index] & ENTERED:
        lives += 1
        news = f"An extra life! You have {lives}."
    marks = _marked(state.marks, [index], EXPLORED | ENTERED)
    state = state._replace(position=index, lives=lives, checked_since_step=False, marks=marks)
    return state, f"Stepped {direction} to {cell_at(index, layout.width)}. {news}"


def _check(layout: Layout, state: State) -> tuple[State, str]:
    safe = safe_neighbours(layout, state, state.position)
    marks = _marked(state.marks, [state.position], CHECKED)
    return (
        state._replace(checked_since_step=True, marks=marks),
        f"Checked {cell_at(state.position, layout.width)}: "
        f"{safe} of its 4 neighbours {'is' if safe == 1 else 'are'} safe.",
    )


def _bomb(layout: Layout, state: State) -> tuple[State, str]:
    neighbours = beside(state.position, layout.width, layout.height).values()
    # An explored zone is either safe already, or unsafe and stepped on, and then it stays so.
    fresh = [index for index in neighbours if not state.marks[index] & EXPLORED]
    finds = [
        f" It uncovered {name} at {cell_at(index, layout.width)}."
        for index in fresh
        if (name := {EXIT: "the exit", LIFE: "an extra life"}.get(layout.cells[index]))
    ]
    marks = _marked(state.marks, fresh, EXPLORED | BLASTED)
    return (
        state._replace(bombs=state.bombs - 1, marks=marks),
        f"The bomb cleared {counted(len(fresh), 'new zone')}.{''.join(finds)} "
        f"{counted(state.bombs - 1, 'bomb')} left.",
    )


def _marked(marks: bytes, indexes: list[int], bits: int) -> bytes:
    changed = bytearray(marks)
    for index in indexes:
        changed[index] |= bits
    return bytes(changed)
