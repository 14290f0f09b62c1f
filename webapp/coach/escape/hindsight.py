"""The move at which a lost game slipped out of reach. Unlike a verdict, this reads the layout."""

import heapq
from bisect import bisect_left
from collections.abc import Iterable, Iterator
from itertools import count, pairwise
from typing import NamedTuple

from webapp.coach.lists import listed_cells
from webapp.coach.protocol import LastChance
from webapp.engine.escape import rules
from webapp.engine.escape.boards import EXIT, LIFE
from webapp.engine.escape.rules import ENTERED, EXPLORED, State
from webapp.engine.grid import DIRECTIONS, Layout, all_beside, cell_at
from webapp.engine.labels import MoveName
from webapp.engine.playthrough import Playthrough, replay
from webapp.engine.protocol import Move
from webapp.sentences import Message, Text, msg, paragraph, plural
from webapp.solver.clues import Budget, TooHard

_STEPS_AN_ACTION = 60
_BOMB = Move("bomb")


class _Way(NamedTuple):
    state: State
    actions: tuple[tuple[Move, int], ...] = ()
    """Each with the zone that it leaves the player on."""
    changed: frozenset[int] = frozenset()
    """The unsafe zones that it has bombed or stepped on."""


def last_chance(play: Playthrough) -> LastChance | None:
    if play.status != "lost":
        return None
    states: list[State] = [past.state for _, past in replay(play)]
    search = _Search(play.layout)
    try:
        if search.way_out(states[-2]):
            return None
        # Once out of reach, the exit stays so.
        turn = bisect_left(states[:-2], True, key=lambda state: not search.way_out(state))
        way = search.way_out(states[turn - 1]) if turn else None
    except TooHard:
        return None
    if way is None:
        return LastChance(play.turn, msg("No way to the exit could be survived on this board."))
    words = paragraph(
        _how_to_win(play.layout, way),
        _how_it_was_lost(states[: turn + 1], ran_out=not play.state.energy),
    )
    zones = [cell_at(zone, play.layout.width) for move, zone in way.actions if move != _BOMB]
    return LastChance(turn, words, tuple(move for move, _ in way.actions), tuple(zones))


def _how_to_win(layout: Layout, way: _Way) -> Text:
    chance = plural(
        "This was your last chance to reach the exit at {zone}, "
        "in {count} action, starting with “{move}”.",
        "This was your last chance to reach the exit at {zone}, "
        "in {count} actions, starting with “{move}”.",
        len(way.actions),
        zone=cell_at(way.state.position, layout.width),
        move=MoveName(*way.actions[0][0]),
    )
    if bombed := [zone for move, zone in way.actions if move == _BOMB]:
        bombs = plural(
            "That way uses a bomb at {zones}.",
            "That way uses bombs at {zones}.",
            len(bombed),
            zones=listed_cells(bombed, layout.width),
        )
        return paragraph(chance, bombs)
    return chance


def _how_it_was_lost(states: list[State], *, ran_out: bool) -> Text:
    if not ran_out:
        return msg("After this move, every way there cost more lives than you could spare.")
    short = msg("After this move, you had too little energy left to get there.")
    return paragraph(short, _waste(states))


def _waste(states: list[State]) -> Message | None:
    if wasted := sum(before.marks == after.marks for before, after in pairwise(states)):
        return plural(
            "By then, {count} action had only gone over old ground.",
            "By then, {count} actions had only gone over old ground.",
            wasted,
        )
    return None


class _Search:
    """Plays on by the game's own rules, the nearest to the exit first, within one budget."""

    def __init__(self, layout: Layout) -> None:
        self._layout, self._budget = layout, Budget()
        self._exit = layout.cells.index(EXIT)
        self._lives = [zone for zone, symbol in enumerate(layout.cells) if symbol == LIFE]
        self._to_exit = [self._apart(zone, self._exit) for zone in range(len(layout.cells))]

    def way_out(self, start: State) -> _Way | None:
        """None only if there is none. Raises TooHard."""
        # Only to fetch a life is it worth coming back past a zone that was bombed earlier.
        order, may_turn_back = count(), bool(self._lives_on_the_way(start))
        waiting = [(0, 0, next(order), _Way(start))]
        most_energy: dict[object, int] = {}
        while waiting:
            for way in self._onward(heapq.heappop(waiting)[-1]):
                state = way.state
                if state.position == self._exit:
                    return way
                key = self._all_but_energy(way, may_turn_back=may_turn_back)
                if key and most_energy.get(key, -1) < state.energy:
                    most_energy[key] = state.energy
                    strength = state.energy + state.lives
                    heapq.heappush(
                        waiting, (self._to_exit[state.position], -strength, next(order), way)
                    )
        return None

    def _onward(self, way: _Way) -> Iterator[_Way]:
        layout, state = self._layout, way.state
        around = all_beside(layout.width, layout.height)[state.position]
        walls = {
            zone
            for zone in around
            if rules.is_unsafe(layout, state, zone) and not state.marks[zone] & EXPLORED
        }
        moves = [
            (Move(verb), walls & {zone}) for verb, zone in zip(DIRECTIONS, around, strict=True)
        ]
        if walls and state.bombs:
            moves.append((_BOMB, walls))
        self._budget.spend(_STEPS_AN_ACTION * len(moves))
        for move, changed in moves:
            after, _ = rules.apply(layout, state, move)
            if after.lives:
                yield _Way(after, (*way.actions, (move, after.position)), way.changed | changed)

    def _all_but_energy(self, way: _Way, *, may_turn_back: bool) -> object:
        """What still matters about a way. None if the exit is too far, whatever lies between."""
        state, lives = way.state, self._lives_on_the_way(way.state)
        if not self._on_the_way([self._exit], state, len(lives)):
            return None
        if not may_turn_back:
            return state.position, state.lives, state.bombs, way.actions[-1][0] == _BOMB
        ahead = self._on_the_way(way.changed, state, len(lives))
        changed = frozenset((zone, state.marks[zone]) for zone in ahead)
        return state.position, state.lives, state.bombs, tuple(lives), changed

    def _lives_on_the_way(self, state: State) -> list[int]:
        waiting = [zone for zone in self._lives if not state.marks[zone] & ENTERED]
        return self._on_the_way(waiting, state, len(waiting))

    def _on_the_way(self, zones: Iterable[int], state: State, more_lives: int) -> list[int]:
        """Those that a walk to the exit could take in, were there nothing unsafe."""
        here, actions = state.position, state.energy + state.lives + more_lives - 1
        return [zone for zone in zones if self._apart(here, zone) + self._to_exit[zone] <= actions]

    def _apart(self, zone: int, other: int) -> int:
        width, height = self._layout.width, self._layout.height
        across, down = abs(zone % width - other % width), abs(zone // width - other // width)
        return min(across, width - across) + min(down, height - down)
