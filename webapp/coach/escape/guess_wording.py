"""Why a hint advises a guess, and why that one."""

from webapp.coach.escape.knowledge import Knowledge
from webapp.coach.escape.plans import Plan, riskless_plan
from webapp.sentences import Message, Percent, Text, compared, msg, paragraph, plural


def why_guess(known: Knowledge, plan: Plan) -> Text:
    zone = plan.route.end
    guess = msg(
        "This is a guess: the chance that {zone} is unsafe is {risk}.",
        zone=known.cell(zone),
        risk=shown_risks(known, plan)[known.risks[zone]],
    )
    return paragraph(guess, _why_not_the_safest(known, plan), _why_not_take_care(known, plan))


def shown_risks(known: Knowledge, plan: Plan) -> dict[float, Percent]:
    """The risks that a reader will set against each other: the neighbours', and the goal's."""
    return compared(known.risks[zone] for zone in (*known.neighbours[known.here], plan.route.end))


def _why_not_the_safest(known: Knowledge, plan: Plan) -> Message | None:
    """The risk is only part of a zone's price. The rest comes from what lies around it."""
    zone, risks = plan.route.end, known.risks
    safest = min([zone, *filter(known.is_new, known.neighbours[known.here])], key=risks.__getitem__)
    if safest == zone:
        return None
    choice = {
        "other": known.cell(safest),
        "risk": shown_risks(known, plan)[risks[safest]],
        "zone": known.cell(zone),
    }
    if _safe_ways_on(known, zone) > _safe_ways_on(known, safest):
        return msg(
            "The risk at {other} is lower, at {risk}, "
            "but {zone} leads on to more new zones that are proved safe.",
            **choice,
        )
    return msg(
        "The risk at {other} is lower, at {risk}, "
        "but from {zone} the coach expects your energy to explore more ground.",
        **choice,
    )


def _safe_ways_on(known: Knowledge, zone: int) -> int:
    return sum(known.is_new(other) and not known.risks[other] for other in known.neighbours[zone])


def _why_not_take_care(known: Knowledge, plan: Plan) -> Text:
    view = known.view
    if riskless_plan(known) is None:
        keeping = view.bombs and not (plan.route.bombed or plan.route.harms)
        return paragraph(
            msg("No safe new zone or useful check is within reach."),
            msg("A bomb would be safe, but is worth more in a tighter spot.") if keeping else None,
        )
    return why_care_is_too_dear(known)


def why_care_is_too_dear(known: Knowledge) -> Message:
    view = known.view
    if not view.energy:
        return msg("The careful way takes more actions, so the risk is worth taking.")
    return plural(
        "The careful way uses up energy that you need for exploring, "
        "so with {count} life and {energy} energy the risk is worth taking.",
        "The careful way uses up energy that you need for exploring, "
        "so with {count} lives and {energy} energy the risk is worth taking.",
        view.lives,
        energy=view.energy,
    )
