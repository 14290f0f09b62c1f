"""A plan in words: where to look, what it is for, what to beware of, and the move."""

from collections.abc import Iterator

from webapp.coach.escape.cost_wording import costs
from webapp.coach.escape.guess_wording import shown_risks, why_guess
from webapp.coach.escape.knowledge import Knowledge, assumed_density
from webapp.coach.escape.plans import Goal, Plan
from webapp.coach.lists import listed_cells
from webapp.coach.proofs.steps import Proof
from webapp.sentences import Message, Percent, Text, msg, paragraph, plural


def where_to_look(known: Knowledge, plan: Plan) -> Text:
    """For a plan that needs no proof."""
    end = known.cell(plan.route.end)
    if plan.goal in (Goal.EXIT, Goal.LIFE):
        return msg("Look at what your bomb uncovered at {zone}.", zone=end)
    if plan.goal is Goal.GUESS:
        return paragraph(msg("No new zone next to you is proved safe."), msg("Compare the risks."))
    return paragraph(
        msg("Look at the zones around {zone}.", zone=end)
        if plan.route.steps
        else msg("Look at your four neighbours."),
        msg("What do you not know about them yet?"),
    )


def purpose(known: Knowledge, plan: Plan, proof: Proof | None) -> Text:
    end = known.cell(plan.route.end)
    if proof:
        return msg("The exit could be at {zone}.", zone=end)
    if plan.goal is Goal.EXIT:
        return paragraph(msg("The exit is at {zone}.", zone=end), msg("Step on it to win."))
    if plan.goal is Goal.LIFE:
        return paragraph(
            msg("An extra life is waiting at {zone}.", zone=end), msg("Step on it to collect it.")
        )
    if plan.goal is Goal.CHECK:
        return _why_check(known, plan)
    if plan.goal is Goal.BOMB:
        return _why_bomb(known, plan)
    return why_guess(known, plan)


def _why_check(known: Knowledge, plan: Plan) -> Text:
    doubtful = listed_cells(known.doubtful_around(plan.route.end), known.view.width)
    if known.view.energy <= plan.route.steps:
        gain = msg("A check at {zone} counts the safe neighbours.", zone=known.cell(plan.route.end))
    elif plan.route.steps:
        gain = msg(
            "A check at {zone} counts the safe neighbours, and costs 1 energy instead of a risk.",
            zone=known.cell(plan.route.end),
        )
    else:
        gain = msg("A check here counts the safe neighbours, and costs 1 energy instead of a risk.")
    return paragraph(msg("You cannot be sure about {zones} yet.", zones=doubtful), gain)


def _why_bomb(known: Knowledge, plan: Plan) -> Text:
    new = sum(map(known.is_new, known.neighbours[plan.route.end]))
    if plan.route.steps:
        gain = plural(
            "A bomb at {zone} uncovers {count} new zone in one action, with no risk, "
            "and may show the exit.",
            "A bomb at {zone} uncovers {count} new zones in one action, with no risk, "
            "and may show the exit.",
            new,
            zone=known.cell(plan.route.end),
        )
    else:
        gain = plural(
            "A bomb here uncovers {count} new zone in one action, with no risk, "
            "and may show the exit.",
            "A bomb here uncovers {count} new zones in one action, with no risk, "
            "and may show the exit.",
            new,
        )
    bombs = plural("You have {count} bomb.", "You have {count} bombs.", known.view.bombs)
    return paragraph(gain, bombs)


def cautions(known: Knowledge, plan: Plan, proof: Proof | None) -> Iterator[Message]:
    view, route = known.view, plan.route
    risk = known.risks[route.first]
    if route.steps > 1 and risk and route.first not in route.harms:
        yield msg(
            "The way there crosses {zone}, where the risk is {risk}.",
            zone=known.cell(route.first),
            risk=shown_risks(known, plan)[risk],
        )
    elif route.steps > 1 and not risk:
        yield plural(
            "The way there takes {count} step, and the first is safe.",
            "The way there takes {count} steps, and the first is safe.",
            route.steps,
        )
    if route.steps and plan.move.verb == "bomb":
        yield msg("A bomb makes that zone safe.")
    yield from costs(known, plan)
    sources = [number.source for number in proof.numbers] if proof else []
    if any(view.zones[zone].blasted for source in sources for zone in known.neighbours[source]):
        yield msg("Remember that the digits count a bombed zone as safe.")
    if not view.energy:
        yield msg("With no energy left, any action costs a life.")
    if view.unsafe_dealt is None and (known.doubtful_around(known.here) or plan.goal is Goal.GUESS):
        yield msg(
            "A drawn board does not say how many zones are unsafe, so the risks assume {share}.",
            share=Percent(float(assumed_density(view))),
        )


def action(known: Knowledge, plan: Plan) -> Message:
    verb, (x, y), zone = plan.move.verb, known.view.position, known.cell(plan.target)
    if verb == "check":
        return msg("Check here.")
    if verb == "bomb":
        return msg("Use a bomb here.")
    if abs(zone.x - x) + abs(zone.y - y) > 1:
        return {
            "up": msg("Step up, around the edge, to {zone}.", zone=zone),
            "down": msg("Step down, around the edge, to {zone}.", zone=zone),
            "left": msg("Step left, around the edge, to {zone}.", zone=zone),
            "right": msg("Step right, around the edge, to {zone}.", zone=zone),
        }[verb]
    return {
        "up": msg("Step up to {zone}.", zone=zone),
        "down": msg("Step down to {zone}.", zone=zone),
        "left": msg("Step left to {zone}.", zone=zone),
        "right": msg("Step right to {zone}.", zone=zone),
    }[verb]
