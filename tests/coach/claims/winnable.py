"""Whether an Escape game can still be won, with the rules written out afresh."""

from typing import NamedTuple

from webapp.engine.grid import beside


class Standing(NamedTuple):
    here: int
    lives: int
    bombs: int
    unsafe: frozenset
    stepped_on: frozenset
    """The unsafe zones that no bomb can clear."""
    extra_lives: frozenset


def can_be_won(play):
    """Tries every action in every standing, and knows the layout."""
    view, cells = play.view(), play.layout.cells
    zones = list(enumerate(view.zones))
    first = Standing(
        play.state.position,
        view.lives,
        view.bombs,
        frozenset(i for i, zone in zones if cells[i] == "#" and not zone.blasted),
        frozenset(i for i, zone in zones if zone.unsafe),
        frozenset(i for i, zone in zones if cells[i] == "+" and zone.life != "collected"),
    )
    # A standing is first met with the most energy that it can have.
    energy, latest, seen = view.energy, {first}, {first}
    while latest := {one for one in latest if _is_near_enough(one, energy, play.layout)}:
        if any(cells[one.here] == "X" for one in latest):
            return True
        paid = (one._replace(lives=one.lives - (not energy)) for one in latest)
        latest = {later for one in paid if one.lives for later in _actions(one, view)} - seen
        seen |= latest
        energy = max(energy - 1, 0)
    return False


def _is_near_enough(one, energy, layout):
    (y, x), (row, column) = (divmod(i, layout.width) for i in (one.here, layout.cells.index("X")))
    across, down = abs(x - column), abs(y - row)
    steps = min(across, layout.width - across) + min(down, layout.height - down)
    return one.lives and steps < energy + one.lives + len(one.extra_lives)


def _actions(one, view):
    near = frozenset(beside(one.here, view.width, view.height).values())
    if one.bombs:
        yield one._replace(bombs=one.bombs - 1, unsafe=one.unsafe - (near - one.stepped_on))
    for zone in near:
        yield one._replace(
            here=zone,
            lives=one.lives - (zone in one.unsafe) + (zone in one.extra_lives),
            stepped_on=one.stepped_on | one.unsafe & {zone},
            extra_lives=one.extra_lives - {zone},
        )
