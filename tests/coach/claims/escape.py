"""What must be so for each of Escape's sentences to be true."""

import math

from tests.coach.claims.facts import are, by_size
from tests.coach.claims.said import no_claim
from tests.coach.claims.ways import can_survive, has_harmless_way
from webapp.engine.grid import DIRECTIONS

GOALS = ("The exit", "An extra life", "A check at", "A bomb at", "This is a guess")


def listed_safe(s):
    return s.safe(s.zones) and len(s.zones) == s.count


def listed_unsafe(s):
    return s.unsafe(s.zones) and len(s.zones) == s.count


def new_neighbours(s):
    return s.facts.near(s.facts.here) & s.facts.hidden


def stepped_to(s):
    return s.facts.ways[s.scene.move.verb]


def advised(s):
    return s.hint.move == s.scene.move


def leaves(s):
    """Every other neighbour is settled, and the count is what the digit still lacks."""
    others = [s.facts.risk(zone) for zone in s.facts.near(s.cell) - s.zones]
    return s.zones <= s.touched and set(others) <= {0, 1} and s.always_hold(s.zones, s.count)


def digits_told(s):
    """What each digit of this step was said to leave."""
    told = []
    for one in s.before[::-1]:
        if one.id.startswith("So ") or one.id.endswith(("are safe.", "is safe.")):
            break
        if " leaves " in one.id:
            told.append(one)
    return told[::-1]


def of_a_pair(holds):
    def check(s):
        first, second = digits_told(s)
        return holds(s, first, second, first.zones & second.zones)

    return check


def breaks_a_digit(s, *, unsafe):
    clues = [(one.zones, one.count) for one in digits_told(s)]
    return by_size(clues) and not by_size(clues + are([s.zone], hazards=unsafe))


def apart(s, zone, other):
    (y, x), (row, column) = divmod(zone, s.view.width), divmod(other, s.view.width)
    across, down = abs(x - column), abs(y - row)
    return min(across, s.view.width - across) + min(down, s.view.height - down)


def affords_a_check(s, zone):
    return s.facts.is_worth_a_check(zone) and s.view.energy > apart(s, s.facts.here, zone)


def bomb_uncovers(s, zone):
    return s.view.bombs and s.count == len(s.facts.near(zone) & s.facts.hidden) > 0


def is_exit(s, zone):
    return s.view.zones[zone].symbol == "X" == s.scene.layout.cells[zone]


def takes_steps(s):
    goal = [one for one in s.before if "zone" in one.values][-1].zone
    return apart(s, s.facts.here, goal) <= s.count and s.safe([s.target])


def too_far(s):
    walks = s.facts.safe_walks(s.facts.here)
    goal = next(one.zone for one in s.before if one.id.startswith(GOALS))
    told = [one.count for one in s.before if one.id.startswith("The way there takes")]
    return max([walks.get(goal, math.inf), *told]) >= s.view.energy + s.view.lives


def runs_out(s):
    goal = next(one for one in s.before if one.id.startswith(GOALS))
    walk = s.facts.safe_walks(s.facts.here).get(goal.zone, math.inf)
    return 0 < s.view.energy < walk + goal.id.startswith("A bomb at")


def lives_told(s):
    """The zones that earlier sentences said would cost a life."""
    told = [
        one for one in s.before if one.id.startswith(("This step", "Further on, you will lose"))
    ]
    return {zone for one in told for zone in one.values.get("zones") or [one.zone]}


def says_why_riskier(why):
    def check(s):
        lowest = min(map(s.facts.risk, new_neighbours(s)))
        safer = s.risk == s.facts.risk(s.other) == lowest < s.facts.risk(s.zone)
        return safer and s.other in new_neighbours(s) and why(s)

    return check


def safe_ways_on(s, zone):
    return sum(not s.facts.risk(other) for other in s.facts.near(zone) & s.facts.hidden)


def leads_to(is_goal):
    def check(s):
        first = s.facts.ways[s.move.verb]
        nearer = s.facts.safe_walks(first)[s.goal] < s.facts.safe_walks(s.facts.here)[s.goal]
        return s.safe([first, s.goal]) and nearer and is_goal(s)

    return check


def step(way, *, wraps):
    def check(s):
        jump = abs(s.zone - s.facts.here) not in (1, s.view.width)
        return s.hint.move.verb == way and s.facts.ways[way] == s.zone and jump == wraps

    return check


CLAIMS = {
    "At {cell}, with {lives}, {bombs} and {energy} energy.": lambda s: (
        (s.cell, s.lives, s.bombs, s.energy)
        == (s.facts.here, s.view.lives, s.view.bombs, s.view.energy)
    ),
    # Where to look.
    "Count the unsafe zones.": lambda s: s.facts.total is not None,
    "How many are left, and where must they be?": no_claim,
    "Which zones must be safe?": no_claim,
    "Look at what your bomb uncovered at {zone}.": lambda s: s.view.zones[s.zone].blasted,
    "No new zone next to you is proved safe.": lambda s: all(map(s.facts.risk, new_neighbours(s))),
    "Compare the risks.": no_claim,
    "Look at the zones around {zone}.": no_claim,
    "Look at your four neighbours.": no_claim,
    "What do you not know about them yet?": no_claim,
    "Look at your energy and your lives.": no_claim,
    # Proofs.
    "The board was dealt with {count} unsafe zone.": lambda s: (
        s.count == s.view.unsafe_dealt == s.scene.layout.cells.count("#")
    ),
    "However you fit that many around the digits and what you have explored, "
    "{zones} is unsafe.": listed_unsafe,
    "However you fit that many around the digits and what you have explored, "
    "{zones} is safe.": listed_safe,
    "The {number} at {cell} says that all four of its neighbours are safe.": lambda s: s.safe(
        s.facts.near(s.cell)
    ),
    "The {number} at {cell} says that none of its neighbours is safe.": lambda s: s.unsafe(
        s.facts.near(s.cell)
    ),
    "The {number} at {cell} means that {count} of its 4 neighbours is unsafe.": lambda s: (
        s.count == sum(map(s.is_hazard, s.facts.near(s.cell)))
    ),
    "You know that {zones} is safe.": lambda s: (
        listed_safe(s)
        and s.count == s.latest("number")
        and s.zones <= s.facts.near(s.latest("cell"))
    ),
    "That is {zones}.": lambda s: listed_unsafe(s) and s.zones <= s.facts.near(s.latest("cell")),
    "The {number} at {cell} leaves {count} unsafe zone among {zones}.": leaves,
    "The {number} at {cell} already has an unsafe neighbour at {zones}.": lambda s: (
        listed_unsafe(s)
        and s.zones <= s.facts.near(s.cell)
        and s.count + s.following.count == 4 - s.number
    ),
    "Both digits touch {zones}.": of_a_pair(lambda s, first, second, shared: s.zones == shared),
    "The {number} at {cell} allows only {count} unsafe zone among {zones}.": of_a_pair(
        lambda s, first, second, shared: (
            (s.cell, s.count, s.zones) == (second.cell, second.count, shared)
        )
    ),
    "The {number} at {cell} needs {count} more, and has only {zones} left.": of_a_pair(
        lambda s, first, second, shared: (
            (s.cell, s.count, s.zones)
            == (first.cell, first.count - second.count, first.zones - shared)
        )
    ),
    "Apart from those, the {number} at {cell} has only {zones} left.": of_a_pair(
        lambda s, first, second, shared: (s.cell, s.zones) == (first.cell, first.zones - shared)
    ),
    "The {number} at {cell} needs at least {count} unsafe zone among {zones}.": of_a_pair(
        lambda s, first, second, shared: (
            (s.cell, s.zones) == (first.cell, shared)
            and first.count - len(first.zones - shared) >= s.count
        )
    ),
    "That is all that the {number} at {cell} allows.": of_a_pair(
        lambda s, first, second, shared: (s.cell, s.latest("count")) == (second.cell, second.count)
    ),
    "Suppose that {zone} were safe: "
    "however you place the rest, one of those digits comes out wrong.": (
        lambda s: breaks_a_digit(s, unsafe=False)
    ),
    "Suppose that {zone} were unsafe: "
    "however you place the rest, one of those digits comes out wrong.": lambda s: breaks_a_digit(
        s, unsafe=True
    ),
    "So {zones} is unsafe.": listed_unsafe,
    "So {zones} is safe.": listed_safe,
    "You had already found {zone} unsafe, and it costs a life every time.": lambda s: (
        s.zone in s.facts.met and s.zone == stepped_to(s)
    ),
    # What the move is for.
    "The exit could be at {zone}.": lambda s: (
        s.zone in s.facts.hidden
        and s.safe([s.zone])
        and all(zone.symbol != "X" for zone in s.view.zones)
    ),
    "The exit is at {zone}.": lambda s: is_exit(s, s.zone),
    "Step on it to win.": lambda s: is_exit(s, s.latest("zone")),
    "An extra life is waiting at {zone}.": lambda s: s.view.zones[s.zone].life == "waiting",
    "Step on it to collect it.": lambda s: s.scene.layout.cells[s.latest("zone")] == "+",
    "You cannot be sure about {zones} yet.": lambda s: (
        s.zones and all(0 < s.facts.risk(zone) < 1 for zone in s.zones)
    ),
    "A check at {zone} counts the safe neighbours, and costs 1 energy instead of a risk.": (
        lambda s: affords_a_check(s, s.zone)
    ),
    "A check here counts the safe neighbours, and costs 1 energy instead of a risk.": lambda s: (
        affords_a_check(s, s.facts.here)
    ),
    "A bomb at {zone} uncovers {count} new zone in one action, with no risk, "
    "and may show the exit.": lambda s: bomb_uncovers(s, s.zone),
    "A bomb here uncovers {count} new zone in one action, with no risk, and may show the exit.": (
        lambda s: bomb_uncovers(s, s.facts.here)
    ),
    "You have {count} bomb.": lambda s: s.count == s.view.bombs,
    # Guesses.
    "This is a guess: the chance that {zone} is unsafe is {risk}.": lambda s: (
        0 < s.risk == s.facts.risk(s.zone) < 1
        and (
            all(s.facts.risk(zone) >= s.risk for zone in new_neighbours(s))
            or s.following.id.startswith("The risk at {other} is lower")
        )
    ),
    "The risk at {other} is lower, at {risk}, "
    "but {zone} leads on to more new zones that are proved safe.": says_why_riskier(
        lambda s: safe_ways_on(s, s.zone) > safe_ways_on(s, s.other)
    ),
    "The risk at {other} is lower, at {risk}, "
    "but from {zone} the coach expects your energy to explore more ground.": says_why_riskier(
        no_claim
    ),
    "No safe new zone or useful check is within reach.": lambda s: not s.facts.has_careful_way,
    "A bomb would be safe, but is worth more in a tighter spot.": lambda s: s.view.bombs,
    "The careful way uses up energy that you need for exploring, "
    "so with {count} life and {energy} energy the risk is worth taking.": lambda s: (
        s.facts.has_careful_way and s.count == s.view.lives and s.energy == s.view.energy > 0
    ),
    "The careful way takes more actions, so the risk is worth taking.": lambda s: (
        s.facts.has_careful_way
    ),
    # Cautions.
    "The way there crosses {zone}, where the risk is {risk}.": lambda s: (
        s.zone in s.facts.near(s.facts.here) and 0 < s.risk == s.facts.risk(s.zone)
    ),
    "The way there takes {count} step, and the first is safe.": takes_steps,
    "A bomb makes that zone safe.": lambda s: (
        s.view.bombs and s.latest("zone") in new_neighbours(s)
    ),
    "Further on, you will need {count} bomb to clear {zones}.": lambda s: (
        s.count == len(s.zones) <= s.view.bombs - (s.hint.move.verb == "bomb")
        and s.zones <= s.facts.hidden
        and all(map(s.facts.risk, s.zones))
    ),
    "This step costs a life, because {zone} is sure to be unsafe.": lambda s: (
        s.zone == s.facts.ways[s.hint.move.verb] and s.unsafe([s.zone])
    ),
    "Further on, you will lose {count} life at {zones}, which is sure to be unsafe.": listed_unsafe,
    "A bomb cannot clear {zones}, because an unsafe zone that you have stepped on "
    "stays unsafe.": lambda s: s.zones == lives_told(s) & s.facts.met,
    "With the bombs and energy that you have, you cannot open a safe way round.": lambda s: (
        s.view.bombs and not has_harmless_way(s.facts)
    ),
    "You have no bomb left, and you cannot get any further without a risk.": lambda s: (
        not s.view.bombs and not s.facts.has_careful_way
    ),
    "That would take your last life, but so would every other way.": lambda s: (
        len(lives_told(s)) >= s.view.lives and not can_survive(s.facts)
    ),
    "Your energy will run out on the way, and then each action costs a life.": runs_out,
    "That is further than your energy and lives can take you.": too_far,
    "Remember that the digits count a bombed zone as safe.": lambda s: s.view.bombs < 3,
    "With no energy left, any action costs a life.": lambda s: not s.view.energy,
    "With no energy left, any action costs your last life, so this game cannot be won.": lambda s: (
        (s.view.energy, s.view.lives) == (0, 1)
    ),
    "A drawn board does not say how many zones are unsafe, "
    "so the risks assume {share}.": lambda s: s.facts.total is None and s.share == 0.2,
    # The move.
    "Check here.": lambda s: s.hint.move.verb == "check",
    "Use a bomb here.": lambda s: s.hint.move.verb == "bomb" and s.view.bombs,
    **{f"Step {way} to {{zone}}.": step(way, wraps=False) for way in DIRECTIONS},
    **{f"Step {way}, around the edge, to {{zone}}.": step(way, wraps=True) for way in DIRECTIONS},
    # Reviews.
    "No safe new zone or useful check was within reach.": lambda s: not s.facts.has_careful_way,
    "Only a bomb could have spared you a guess, "
    "and the coach would have used one here.": lambda s: (
        not s.facts.has_careful_way and s.hint.move.verb == "bomb"
    ),
    "There was a more careful way, but a guess was worth it to save energy.": lambda s: (
        s.facts.has_careful_way and (advised(s) or "This is a guess" in str(s.hint.reason))
    ),
    "No new zone next to you was safer.": lambda s: all(
        s.facts.risk(zone) >= s.facts.risk(stepped_to(s)) for zone in new_neighbours(s)
    ),
    "The coach would have made the same move, for where it leads.": advised,
    "Choosing “{move}” led, with no risk, towards the exit at {goal}.": leads_to(
        lambda s: is_exit(s, s.goal)
    ),
    "Choosing “{move}” led, with no risk, towards a useful check at {goal}.": leads_to(
        lambda s: s.facts.is_worth_a_check(s.goal)
    ),
    "Choosing “{move}” led, with no risk, towards a safe new zone at {goal}.": leads_to(
        lambda s: s.goal in s.facts.hidden
    ),
}
