"""Where to go next and what to do there: the goal whose walk and price add up to the least.

Nothing is remembered between hints, yet they cannot lead in a circle. A step towards the best goal
takes 1 off its cost, while the energy spent adds far less than 1 to any price. So the least cost
keeps falling until a goal is reached, and each goal explores, checks or uses something for good.
So does each bomb used, and each life lost, on the way.
"""

import heapq
import math
from collections.abc import Callable, Iterator
from enum import Enum, auto
from typing import NamedTuple

from webapp.coach.escape.knowledge import Knowledge
from webapp.coach.escape.prices import LOWEST_PRICE, WALL_BOMB_PRICE, Prices
from webapp.engine.escape import EscapeView
from webapp.engine.grid import DIRECTIONS
from webapp.engine.protocol import Move

_LAST_RESORT = 1e6
_DEATH = 1e12
"""The toll for a step that is sure to take the last life. Any chance of surviving is cheaper."""


class Goal(Enum):
    EXIT = auto()
    LIFE = auto()
    EXPLORE = auto()
    """Step onto a new zone that is proved safe."""
    GUESS = auto()
    CHECK = auto()
    BOMB = auto()


class Route(NamedTuple):
    cost: float
    steps: int
    end: int
    first: int
    """The zone of the first step; with no steps, the player's own."""
    harms: tuple[int, ...] = ()
    """The zones on it that are sure to cost a life, in order."""
    bombed: tuple[int, ...] = ()
    """The zones on it that a bomb clears first, in order."""

    @property
    def actions(self) -> int:
        return self.steps + len(self.bombed)

    def is_fatal(self, view: EscapeView) -> bool:
        return len(self.harms) >= view.lives

    def outlasts(self, view: EscapeView) -> bool:
        """Whether its actions and its unsafe zones use up all the energy and lives."""
        return self.actions + len(self.harms) >= view.energy + view.lives


class Plan(NamedTuple):
    goal: Goal
    route: Route
    move: Move

    @property
    def target(self) -> int:
        return self.route.first


def best_plan(known: Knowledge) -> Plan:
    if known.exit is not None:
        return _to_the_exit(known)
    # A logic deal has the energy for the careful way, so no risk or bomb is ever worth it.
    if known.view.by_logic and (careful := riskless_plan(known)):
        return careful
    prices = Prices(known)
    best = _cheapest(known, prices, harmless=False)
    # The exit is somewhere, so there is always a zone left to try.
    assert best is not None
    if best.route.harms and known.view.bombs:
        # By their prices a bomb and a spare life are worth much the same, but nobody who holds a
        # bomb should be told to lose a life while there is another way.
        best = _cheapest(known, prices, harmless=True) or best
    if best.goal is Goal.GUESS:
        # Whatever the prices say, a learner should take a safe step that is right there.
        safe = [z for z in known.neighbours[known.here] if known.is_new(z) and not known.risks[z]]
        if safe:
            return _plan(known, Goal.EXPLORE, Route(1, 1, safe[0], safe[0]))
    return best


def _cheapest(known: Knowledge, prices: Prices, *, harmless: bool) -> Plan | None:
    """A harmless route avoids or bombs every proved unsafe zone, and the energy lasts for it."""
    crossing = math.inf if harmless else prices.life
    routes = _routes(
        known,
        toll=lambda zone: crossing if known.risks[zone] == 1 else 0,
        # A new zone that may be safe is a goal, so a route ends there.
        passable=lambda zone: not known.is_new(zone) or known.risks[zone] == 1,
        bomb_toll=min(prices.life, WALL_BOMB_PRICE),
    )
    best, least = None, math.inf
    for route in routes:
        if route.cost + LOWEST_PRICE >= least:
            break
        if harmless and route.actions > known.view.energy:
            continue
        for goal, price in _goals(known, prices, route, least - route.cost):
            if (cost := route.cost + max(price, LOWEST_PRICE)) < least:
                best, least = _plan(known, goal, route), cost
    return best


def riskless_plan(known: Knowledge) -> Plan | None:
    """The nearest progress that needs no luck and no bomb, if the player can last that long."""
    view = known.view

    def toll(zone: int) -> float:
        return math.inf if known.risks[zone] else 0

    for route in _routes(known, toll):
        spare = view.energy + view.lives - 1 - route.steps
        if spare < 0:
            break
        if route.end == known.exit:
            return _plan(known, Goal.EXIT, route)
        if known.is_new(route.end):
            return _plan(known, Goal.EXPLORE, route)
        # A check is useful only with an action left to act on it.
        if spare >= 2 and _check_would_tell(known, route.end):
            return _plan(known, Goal.CHECK, route)
    return None


def _check_would_tell(known: Knowledge, zone: int) -> bool:
    return known.view.zones[zone].safe_neighbours is None and bool(known.doubtful_around(zone))


def _goals(
    known: Knowledge, prices: Prices, route: Route, limit: float
) -> Iterator[tuple[Goal, float]]:
    """What can be done at a route's end, and its price. A guess over `limit` may be left out."""
    view, zone, risk = known.view, route.end, known.risks[route.end]
    if known.is_new(zone):
        if risk < 1 and risk * prices.life + LOWEST_PRICE < limit:
            yield Goal.GUESS if risk else Goal.EXPLORE, prices.of_step(zone)
        return
    if view.zones[zone].life == "waiting":
        yield Goal.LIFE, LOWEST_PRICE
    if view.energy > max(2, route.actions) and _check_would_tell(known, zone):
        yield Goal.CHECK, prices.of_check(zone)
    if view.bombs > len(route.bombed) and view.energy + view.lives > 2:
        uncovered = sum(1 - known.risks[z] for z in known.neighbours[zone] if known.is_new(z))
        if uncovered:
            yield Goal.BOMB, prices.of_bomb(uncovered)


def _to_the_exit(known: Knowledge) -> Plan:
    """The safest route or, if the player cannot last that long, the one that uses up least.

    If every route takes the last life, an extra life comes first.
    """
    view = known.view

    def routes_at(life: float) -> Iterator[Route]:
        # There is nothing else to keep a bomb for, so it costs only its action.
        return _routes(known, lambda zone: life * known.risks[zone], bomb_toll=1)

    route = next(route for route in routes_at(_LAST_RESORT) if route.end == known.exit)
    if route.outlasts(view):
        route = next(route for route in routes_at(1) if route.end == known.exit)
    if route.is_fatal(view):
        for errand in routes_at(_LAST_RESORT):
            if view.zones[errand.end].life == "waiting" and not errand.is_fatal(view):
                return _plan(known, Goal.LIFE, errand)
    return _plan(known, Goal.EXIT, route)


def _plan(known: Knowledge, goal: Goal, route: Route) -> Plan:
    if not route.steps:
        return Plan(goal, route, Move("check" if goal is Goal.CHECK else "bomb"))
    if route.first in route.bombed:
        return Plan(goal, route, Move("bomb"))
    way = known.neighbours[known.here].index(route.first)
    return Plan(goal, route, Move(list(DIRECTIONS)[way]))


def _routes(
    known: Knowledge,
    toll: Callable[[int], float],
    passable: Callable[[int], bool] = lambda zone: True,
    bomb_toll: float = math.inf,
) -> Iterator[Route]:
    """Cheapest first, the best route to each zone for each number of bombs and lives spent.

    A step costs 1 and its zone's toll, or 1 and `bomb_toll` if a bomb clears the zone first. An
    infinite toll bars the way.
    """
    lives, bombs = known.view.lives, known.view.bombs

    def steps_on(route: Route, zone: int) -> Iterator[Route]:
        risk, cost, harms, bombed = known.risks[zone], route.cost + 1, route.harms, route.bombed
        way = route.steps + 1, zone, route.first if route.steps else zone
        # A zone that has been stepped on stays unsafe, so only a new one can be cleared.
        if risk and len(bombed) < bombs and known.is_new(zone) and passable(zone):
            yield Route(cost + bomb_toll, *way, harms, (*bombed, zone))
            if risk == 1:
                return
        if risk == 1:
            harms = (*harms, zone)
            cost += _DEATH if len(harms) >= lives else 0
        yield Route(cost + toll(zone), *way, harms, bombed)

    def state(route: Route) -> tuple[int, int, int]:
        return route.end, len(route.bombed), min(len(route.harms), lives)

    waiting = [Route(0, 0, known.here, known.here)]
    least = {state(waiting[0]): 0.0}
    while waiting:
        route = heapq.heappop(waiting)
        if route.cost > least[state(route)]:
            continue
        yield route
        for zone in known.neighbours[route.end] if passable(route.end) else ():
            for longer in steps_on(route, zone):
                if longer.cost < least.get(state(longer), math.inf):
                    least[state(longer)] = longer.cost
                    heapq.heappush(waiting, longer)
