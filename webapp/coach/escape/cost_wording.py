"""What a hint's way costs in bombs and lives, and why no bomb saves those lives."""

from collections.abc import Iterator

from webapp.coach.escape.guess_wording import why_care_is_too_dear
from webapp.coach.escape.knowledge import Knowledge
from webapp.coach.escape.plans import Goal, Plan, Route, riskless_plan
from webapp.sentences import Listed, Message, msg, plural


def costs(known: Knowledge, plan: Plan) -> Iterator[Message]:
    view, route = known.view, plan.route
    if later := [zone for zone in route.bombed if zone != route.first]:
        yield plural(
            "Further on, you will need {count} bomb to clear {zones}.",
            "Further on, you will need {count} bombs to clear {zones}.",
            len(later),
            zones=_listed(known, later),
        )
    yield from _lives_lost(known, route)
    if route.harms and view.bombs:
        yield from _why_no_bomb_helps(known, route)
    if route.is_fatal(view):
        yield msg("That would take your last life, but so would every other way.")
    elif route.outlasts(view):
        yield msg("That is further than your energy and lives can take you.")
    else:
        # A guess has given this reason already, and the exit needs none.
        if route.harms and not view.bombs and plan.goal not in (Goal.GUESS, Goal.EXIT):
            yield _why_pay_a_life(known)
        if 0 < view.energy < route.actions + (plan.goal is Goal.BOMB):
            yield msg("Your energy will run out on the way, and then each action costs a life.")


def _lives_lost(known: Knowledge, route: Route) -> Iterator[Message]:
    if route.first in route.harms:
        yield msg(
            "This step costs a life, because {zone} is sure to be unsafe.",
            zone=known.cell(route.first),
        )
    if later := [zone for zone in route.harms if zone != route.first]:
        yield plural(
            "Further on, you will lose {count} life at {zones}, which is sure to be unsafe.",
            "Further on, you will lose {count} lives at {zones}, which are sure to be unsafe.",
            len(later),
            zones=_listed(known, later),
        )


def _why_no_bomb_helps(known: Knowledge, route: Route) -> Iterator[Message]:
    if stepped := [zone for zone in route.harms if not known.is_new(zone)]:
        yield msg(
            "A bomb cannot clear {zones}, because an unsafe zone that you have stepped on "
            "stays unsafe.",
            zones=_listed(known, stepped),
        )
    yield msg("With the bombs and energy that you have, you cannot open a safe way round.")


def _why_pay_a_life(known: Knowledge) -> Message:
    if riskless_plan(known):
        return why_care_is_too_dear(known)
    return msg("You have no bomb left, and you cannot get any further without a risk.")


def _listed(known: Knowledge, zones: list[int]) -> Listed:
    return Listed(tuple(map(known.cell, zones)))
