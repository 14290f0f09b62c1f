"""What must be so for the sentences of a review, and of the page of a lost game, to be true."""

from itertools import pairwise

from tests.coach.claims.winnable import can_be_won
from tests.engine.driving import after
from webapp.engine.playthrough import replay, rewind


def risk(s):
    return s.facts.risk(*s.entered)


def outcome(*, harmed):
    return lambda s: 0 < s.risk == risk(s) < 1 and any(map(s.is_hazard, s.entered)) == harmed


def chosen(s):
    """A check or a bomb steps on nothing."""
    if s.move.verb == "bomb" and not s.view.bombs:
        return 1
    return s.facts.risk(s.facts.ways[s.move.verb]) if s.move.verb in s.facts.ways else 0


def more_energy_would_win(play):
    plays = (play._replace(state=play.state._replace(energy=energy)) for energy in range(30))
    return any(map(can_be_won, plays))


def at_turn(s, offset):
    return rewind(s.scene.play, s.scene.entry.turn + offset, 0)


def way_out(s):
    return list(map(str, s.scene.entry.last_chance.way_out))


def reaches_the_exit(s):
    moves = way_out(s)
    end = after(at_turn(s, -1), *moves)
    told = (len(moves), moves[0], end.state.position) == (s.count, str(s.move), s.zone)
    return told and end.status == "won" and not can_be_won(at_turn(s, 0))


def bombs_at(s):
    moves = way_out(s)
    plays = [after(at_turn(s, -1), *moves[:i]) for i, move in enumerate(moves) if move == "bomb"]
    return len(plays) == s.count and s.zones == {play.state.position for play in plays}


def wasted(s):
    """Steps onto zones that were stepped on before, and checks or bombs that changed nothing."""
    turns = list(replay(at_turn(s, 0)))
    visited, count = set(), 0
    for (_, before), (move, later) in pairwise(turns):
        visited.add(here := before.state.position)
        zones = before.view().zones
        if move.verb == "check":
            count += zones[here].safe_neighbours is not None
        elif move.verb == "bomb":
            count += all(zones[zone].explored for zone in s.facts.near(here))
        else:
            count += later.state.position in visited
    return count == s.count


def could_walk_to(is_goal):
    return lambda s: s.zone in s.facts.safe_walks(s.facts.here) and is_goal(s)


def made(verb):
    return lambda s: s.scene.move.verb == verb and s.facts.index(s.scene.move.cell) == s.cell


CLAIMS = {
    "This move takes no verdict.": lambda s: (
        s.scene.move.verb in ("flag", "unflag", "check", "bomb")
        or (s.view.energy, s.view.lives) == (0, 1)
    ),
    "This move had no risk.": lambda s: s.safe(s.entered),
    "This move was sure to go wrong.": lambda s: risk(s) == 1 and any(map(s.is_hazard, s.entered)),
    "This move had a risk of {risk}, and it went wrong.": outcome(harmed=True),
    "This move had a risk of {risk}, and you were unlucky.": outcome(harmed=True),
    "This move had a risk of {risk}, and you got away with it.": outcome(harmed=False),
    "This move had a risk of {risk}, and it paid off.": outcome(harmed=False),
    "Choosing “{move}” was sure to be safe.": lambda s: chosen(s) == 0,
    "Choosing “{move}” was a little safer.": lambda s: 0 < risk(s) - chosen(s) < 0.01,
    "Choosing “{move}” had a lower risk: {risk}.": lambda s: s.risk == chosen(s) < risk(s),
    "The cell at {cell} was sure to be safe.": lambda s: s.safe({s.cell} & s.facts.hidden),
    "The cell at {cell} was a little safer.": lambda s: 0 < risk(s) - s.facts.risk(s.cell) < 0.01,
    "The cell at {cell} had a lower risk: {risk}.": lambda s: (
        s.risk == s.facts.risk(s.cell) < risk(s)
    ),
    "This was your last chance to reach the exit at {zone}, "
    "in {count} action, starting with “{move}”.": reaches_the_exit,
    "That way uses a bomb at {zones}.": bombs_at,
    "After this move, you had too little energy left to get there.": lambda s: (
        not can_be_won(at_turn(s, 0)) and more_energy_would_win(at_turn(s, 0))
    ),
    "After this move, every way there cost more lives than you could spare.": lambda s: (
        not can_be_won(at_turn(s, 0))
    ),
    "By then, {count} action had only gone over old ground.": wasted,
    "No way to the exit could be survived on this board.": lambda s: (
        not can_be_won(rewind(s.scene.play, 0, 0))
    ),
    # Losses.
    "You dug {cell}.": made("dig"),
    "You dug around {cell}.": made("chord"),
    "You stepped onto {zone}.": lambda s: s.entered == {s.zone},
    "Before move {turn}, you stood at {zone}.": lambda s: (
        s.turn == s.scene.entry.turn and s.zone == at_turn(s, -1).state.position
    ),
    "You could have dug {cell} with no risk.": lambda s: s.cell in s.reader.taken_for(False),
    "You could have gone to {zone} with no risk.": could_walk_to(
        lambda s: s.zone in s.reader.taken_for(False)
    ),
    "You could have gone to the exit at {zone} with no risk.": could_walk_to(
        lambda s: s.facts.shown[s.zone] == "X"
    ),
    "You could have checked at {zone} first, with no risk.": could_walk_to(
        lambda s: s.facts.is_worth_a_check(s.zone)
    ),
    "Its digit would have told you whether {zones} is safe.": lambda s: (
        s.zones == s.facts.doubtful_around(s.latest("zone")) and s.count == len(s.zones)
    ),
}
