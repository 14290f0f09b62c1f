"""Escape's actions."""

import struct
from typing import NamedTuple

from webapp.engine.errors import IllegalMove, MalformedMove
from webapp.engine.escape.boards import EXIT, LIFE, START, UNSAFE
from webapp.engine.grid import DIRECTIONS, Layout, all_beside, beside
from webapp.engine.protocol import Event, Events, Move, Status
from webapp.engine.text import quoted
from webapp.sentences import Listed, msg, paragraph

VERBS: tuple[str, ...] = ("up", "down", "left", "right", "check", "bomb")
STARTING_LIVES = STARTING_BOMBS = 3

# What has happened to a zone, as the bits of its mark.
EXPLORED, ENTERED, CHECKED, BLASTED = 1, 2, 4, 8

_SPELLINGS = dict(zip("wsadcb", VERBS, strict=True)) | {verb: verb for verb in VERBS}
_BOMB_FINDS = {EXIT: "uncovered_exit", LIFE: "uncovered_life"}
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
        unknown = msg("{text} is not an action.", text=quoted(text))
        advice = msg(
            "Use {steps} (or {keys}), {others}.",
            steps=Listed(tuple(DIRECTIONS), "commas"),
            keys=Listed(tuple("wsad"), "commas"),
            others=Listed(("check", "bomb"), "or"),
        )
        raise MalformedMove(paragraph(unknown if text else msg("No action was given."), advice))
    return Move(verb)


def apply(layout: Layout, state: State, move: Move) -> tuple[State, Events]:
    if move.verb == "bomb" and not state.bombs:
        raise IllegalMove(msg("You have no bombs left."))
    cost: Events = ()
    if state.energy:
        state = state._replace(energy=state.energy - 1)
    else:
        state, cost = state._replace(lives=state.lives - 1), (Event("paid_life"),)
        if not state.lives:
            return state, (Event("paid_last_life"),)
    if move.verb == "check":
        state, events = _check(layout, state)
    elif move.verb == "bomb":
        state, events = _bomb(layout, state)
    else:
        state, events = _step(layout, state, move.verb)
    return state, cost + events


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


def _step(layout: Layout, state: State, direction: str) -> tuple[State, Events]:
    index = beside(state.position, layout.width, layout.height)[direction]
    lives, outcome = state.lives, Event("safe")
    if layout.cells[index] == EXIT:
        outcome = Event("won")
    elif is_unsafe(layout, state, index):
        lives -= 1
        outcome = Event("unsafe", number=lives) if lives else Event("unsafe_last_life")
    elif layout.cells[index] == LIFE and not state.marks[index] & ENTERED:
        lives += 1
        outcome = Event("extra_life", number=lives)
    marks = _marked(state.marks, [index], EXPLORED | ENTERED)
    state = state._replace(position=index, lives=lives, checked_since_step=False, marks=marks)
    return state, (Event(f"stepped_{direction}", index), outcome)


def _check(layout: Layout, state: State) -> tuple[State, Events]:
    safe = safe_neighbours(layout, state, state.position)
    marks = _marked(state.marks, [state.position], CHECKED)
    state = state._replace(checked_since_step=True, marks=marks)
    return state, (Event("checked", state.position, safe),)


def _bomb(layout: Layout, state: State) -> tuple[State, Events]:
    neighbours = beside(state.position, layout.width, layout.height).values()
    # An explored zone is either safe already, or unsafe and stepped on, and then it stays so.
    fresh = [index for index in neighbours if not state.marks[index] & EXPLORED]
    finds = [
        Event(name, index) for index in fresh if (name := _BOMB_FINDS.get(layout.cells[index]))
    ]
    marks = _marked(state.marks, fresh, EXPLORED | BLASTED)
    state = state._replace(bombs=state.bombs - 1, marks=marks)
    cleared, left = Event("bombed", number=len(fresh)), Event("bombs_left", number=state.bombs)
    return state, (cleared, *finds, left)


def _marked(marks: bytes, indexes: list[int], bits: int) -> bytes:
    changed = bytearray(marks)
    for index in indexes:
        changed[index] |= bits
    return bytes(changed)
