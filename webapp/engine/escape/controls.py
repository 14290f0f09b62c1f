"""Escape's pencil marks, walks, and checks after a step."""

from collections import deque
from dataclasses import replace

from webapp.engine.controls import Controls, Pencil, Walk
from webapp.engine.errors import IllegalMove
from webapp.engine.escape.boards import EXIT
from webapp.engine.escape.views import EscapeView, Zone
from webapp.engine.grid import DIRECTIONS, Cell, beside, cell_at, index_of
from webapp.engine.protocol import Event, Events, Move
from webapp.sentences import Text, msg, paragraph, plural

_CHECK = Move("check")
_WHERE_IT_STOPS = {
    "stopped_by_unsafe": msg("It stops before the unsafe zone."),
    "stopped_by_energy": msg("It stops on the way, when your energy runs out."),
}


class EscapeControls(Controls[EscapeView]):
    pencil_marks = ("safe", "unsafe")

    def check_can_pencil(self, view: EscapeView, cell: Cell) -> None:
        if not self.takes_pencil(view, index_of(cell, view.width)):
            raise IllegalMove(msg("{cell} is explored, so it takes no pencil mark.", cell=cell))

    def takes_pencil(self, view: EscapeView, index: int) -> bool:
        return not view.zones[index].explored

    def with_pencil(self, view: EscapeView, pencil: Pencil) -> EscapeView:
        return replace(view, pencil=pencil)

    def describe_pencil(self, cell: Cell, mark: str | None) -> Text:
        if mark == "safe":
            return msg("Pencilled {cell} safe.", cell=cell)
        if mark == "unsafe":
            return msg("Pencilled {cell} unsafe.", cell=cell)
        return super().describe_pencil(cell, mark)

    def plan_walk(self, view: EscapeView, goal: Cell, *, checking: bool) -> Walk:
        target = view.zones[index_of(goal, view.width)]
        if target.player:
            return Walk(msg("You are here."))
        if not target.explored:
            return Walk(msg("You can walk only to an explored zone."))
        steps, stop = _shortest_way(view, index_of(goal, view.width)), None
        if not steps:
            return Walk(msg("No way there stays on safe, explored zones."))
        if target.unsafe:
            steps, stop = steps[:-1], Event("stopped_by_unsafe")
            if not steps:
                return Walk(msg("That zone is unsafe. A step onto it costs a life."))
        if len(steps) > view.energy:
            steps, stop = steps[: view.energy], Event("stopped_by_energy")
            if not steps:
                return Walk(msg("You have no energy to walk. Each step now costs a life."))
        # Arriving comes first, so checks get only the energy that the steps leave.
        spare = view.energy - len(steps) if checking else 0
        checked = [zone for _, zone in steps if _wants_check(view.zones[zone])][:spare]
        moves = []
        for direction, zone in steps:
            moves += [Move(direction), _CHECK] if zone in checked else [Move(direction)]
        cost = plural(
            "This walk costs {count} energy.", "This walk costs {count} energy.", len(moves)
        )
        return Walk(
            paragraph(cost, _WHERE_IT_STOPS[stop.name]) if stop else cost,
            tuple(moves),
            tuple(cell_at(zone, view.width) for _, zone in steps),
            stop,
        )

    def step_to(self, view: EscapeView, goal: Cell) -> Move | None:
        zone = view.tiles[goal.y][goal.x]
        harmful = zone.unsafe or zone.pencil == "unsafe"
        return Move(zone.direction) if zone.direction and not harmful else None

    def is_setback(self, events: Events) -> bool:
        return any(event.name in ("unsafe", "paid_life") for event in events)

    def sum_up(self, events: Events, walk: Walk | None = None) -> Events:
        if walk is None:
            # The check names the zone, so the step need not.
            return tuple(event for event in events if not event.name.startswith("stepped_"))
        end = [event.place for event in events if event.name.startswith("stepped_")][-1]
        news = [
            event
            for event in events
            if event.name in ("extra_life", "won") or (event.name, event.place) == ("checked", end)
        ]
        return (Event("walked", end, len(walk.route)), *news, *([walk.stop] if walk.stop else []))

    def check_after(self, view: EscapeView, move: Move) -> Move | None:
        here = view.zones[index_of(view.position, view.width)]
        # With no energy, a check would cost a life.
        return _CHECK if move.verb in DIRECTIONS and view.energy and _wants_check(here) else None

    def counted_by(self, view: EscapeView, cell: Cell) -> list[Cell]:
        index = index_of(cell, view.width)
        if view.zones[index].safe_neighbours is None:
            return []
        around = beside(index, view.width, view.height).values()
        return [cell_at(zone, view.width) for zone in around]


def _wants_check(zone: Zone) -> bool:
    return zone.safe_neighbours is None and zone.symbol != EXIT


def _shortest_way(view: EscapeView, goal: int) -> list[tuple[str, int]]:
    """Each step's direction and zone. Only the last may be unsafe, or the exit."""
    here = index_of(view.position, view.width)
    ways: dict[int, list[tuple[str, int]]] = {here: []}
    waiting = deque([here])
    while waiting and goal not in ways:
        index = waiting.popleft()
        for direction, other in beside(index, view.width, view.height).items():
            zone = view.zones[other]
            if zone.explored and other not in ways:
                ways[other] = [*ways[index], (direction, other)]
                if not zone.unsafe and zone.symbol != EXIT:
                    waiting.append(other)
    return ways.get(goal, [])
