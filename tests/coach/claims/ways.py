"""Whether an Escape player has a way on, worked out with none of the coach's code.

A way on leads to the exit once that is uncovered, and until then to a new zone that may be safe.
"""


def goals(facts):
    exits = {index for index, zone in enumerate(facts.view.zones) if zone.symbol == "X"}
    return exits or {zone for zone in facts.hidden if facts.risk(zone) < 1}


def has_harmless_way(facts):
    """One that the energy lasts for, and that bombs every risky zone before its goal."""
    wanted = goals(facts)
    waiting = [(facts.here, facts.view.bombs, facts.view.energy)]
    seen = set(waiting)
    for zone, bombs, energy in waiting:
        if zone in wanted:
            return True
        for other in facts.near(zone) - facts.met:
            bomb = other not in wanted and facts.risk(other) > 0
            state = (other, bombs - bomb, energy - 1 - bomb)
            if min(state) >= 0 and state not in seen:
                seen.add(state)
                waiting.append(state)
    return False


def can_survive(facts):
    """With luck and enough energy: some way meets fewer sure losses than there are lives."""
    extra_lives = {index for index, zone in enumerate(facts.view.zones) if zone.life == "waiting"}
    wanted = goals(facts) | extra_lives
    waiting = [(facts.here, facts.view.bombs, facts.view.lives)]
    seen = set(waiting)
    for zone, bombs, lives in waiting:
        if zone in wanted:
            return True
        for other in facts.near(zone):
            unsafe = facts.risk(other) == 1
            bomb = unsafe and bombs > 0 and other in facts.hidden
            state = (other, bombs - bomb, lives - (unsafe and not bomb))
            if state[2] and state not in seen:
                seen.add(state)
                waiting.append(state)
    return False
