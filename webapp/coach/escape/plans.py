"""Where to go next and what to do there: the goal whose walk and price add up to the least.

Nothing is remembered between hints, yet they cannot lead in a circle. A step towards the best goal
takes 1 off its cost, while the energy spent adds far less than 1 to any price. So the least cost
keeps falling until a goal is reached, and each goal explores, checks or uses something for good.
"""

import heapq
import math
from collections.abc import Callable, Iterator
from enum import Enum, auto
from typing import NamedTuple

from webapp.coach.escape.knowledge import Knowledge
from webapp.coach.escape.prices import LOWEST_PRICE, WALL_BOMB_PRICE, Prices
from webapp.engine.grid import DIRECTIONS
from webapp.engine.protocol import Move

_LAST_RESORT = 1e6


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
    crossing = prices.life if known.view.lives > 1 else _LAST_RESORT
    wall = min(crossing, WALL_BOMB_PRICE) if known.view.bombs else crossing

    def toll(zone: int) -> float:
        if known.risks[zone] < 1:
            return 0
        return wall if known.is_new(zone) else crossing

    best, least = None, math.inf
    for route in _routes(known, toll, lambda z: not known.is_new(z) or known.risks[z] == 1):
        if route.cost + LOWEST_PRICE >= least:
            break
        for goal, price in _goals(known, prices, route, least - route.cost):
            if (cost := route.cost + max(price, LOWEST_PRICE)) < least:
                best, least = _plan(known, goal, route), cost
    # The exit is somewhere, so there is always a zone left to try.
    assert best is not None
    if best.goal is Goal.GUESS:
        # Whatever the prices say, a learner should take a safe step that is right there.
        safe = [z for z in known.neighbours[known.here] if known.is_new(z) and not known.risks[z]]
        if safe:
            return _plan(known, Goal.EXPLORE, Route(1, 1, safe[0], safe[0]))
    return best


def riskless_plan(known: Knowledge) -> Plan | None:
    """The nearest progress that needs no luck and no bomb, if the player can last that long."""
    view = known.view

    def toll(zone: int) -> float:
        return math.inf if known.risks[zone] else 0

    for route in _routes(known, toll, lambda zone: True):
        spare = view.energy + view.lives - 1 - route.steps
        if route.cost == math.inf or spare < 0:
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
    if view.energy > max(2, route.steps) and _check_would_tell(known, zone):
        yield Goal.CHECK, prices.of_check(zone)
    if view.bombs and view.energy + view.lives > 2:
        uncovered = sum(1 - known.risks[z] for z in known.neighbours[zone] if known.is_new(z))
        if uncovered:
            yield Goal.BOMB, prices.of_bomb(uncovered)


def _to_the_exit(known: Knowledge) -> Plan:
    """The safest route or, if the player cannot last that long, the one that uses up least."""
    view = known.view

    def route_at(life: float) -> Route:
        routes = _routes(known, lambda zone: life * known.risks[zone], lambda zone: True)
        return next(route for route in routes if route.end == known.exit)

    route = route_at(_LAST_RESORT)
    if route.steps >= view.energy + view.lives:
        route = route_at(1)
    return _plan(known, Goal.EXIT, route)


def _plan(known: Knowledge, goal: Goal, route: Route) -> Plan:
    if not route.steps:
        return Plan(goal, route, Move("check" if goal is Goal.CHECK else "bomb"))
    risk = known.risks[route.first]
    # Once the exit is in sight, there is nothing else to keep a bomb for.
    worth_a_bomb = risk == 1 or (risk > 0 and goal is Goal.EXIT)
    if worth_a_bomb and known.view.bombs and known.is_new(route.first):
        return Plan(goal, route, Move("bomb"))
    way = known.neighbours[known.here].index(route.first)
    return Plan(goal, route, Move(list(DIRECTIONS)[way]))


def _routes(
    known: Knowledge, toll: Callable[[int], float], passable: Callable[[int], bool]
) -> Iterator[Route]:
    """The cheapest route to each zone, cheapest first. A step costs 1 and its zone's toll."""
    waiting, seen = [Route(0, 0, known.here, known.here)], {known.here}
    while waiting:
        route = heapq.heappop(waiting)
        yield route
        if passable(route.end):
            # A toll is the same from every side, so the first way to a zone is the cheapest.
            for zone in known.neighbours[route.end]:
                if zone not in seen:
                    seen.add(zone)
                    cost, first = route.cost + 1 + toll(zone), route.first if route.steps else zone
                    heapq.heappush(waiting, Route(cost, route.steps + 1, zone, first))
