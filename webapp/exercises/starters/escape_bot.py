"""An Escape bot. Run it with: burrow bot escape -- python3 escape_bot.py"""

import sys

STEPS = {"w": (0, -1), "a": (-1, 0), "s": (0, 1), "d": (1, 0)}
Zone = tuple[int, int]


def choose_move(zones: dict[Zone, str], here: Zone) -> str:
    """Knows a zone is unsafe only by stepping on it. Can you teach it to tell from a digit?"""
    if zones[here] in "T+":
        return "c"
    unexplored = {zone for zone in zones if zones[zone] in " ?"}
    unsafe = {zone for zone in zones if zones[zone] in "#!"}
    safe = set()
    for zone, symbol in zones.items():
        if symbol.isdigit():
            others = set(neighbours(zone).values()) - unsafe
            if len(others) == int(symbol):
                safe |= others
    return (
        step_towards(here, safe & unexplored, avoiding=unexplored | unsafe)
        or step_towards(here, unexplored, avoiding=unsafe)
        or "d"
    )


def neighbours(zone: Zone) -> dict[str, Zone]:
    x, y = zone
    return {key: ((x + dx) % width, (y + dy) % height) for key, (dx, dy) in STEPS.items()}


def step_towards(here: Zone, goals: set[Zone], avoiding: set[Zone]) -> str:
    """The first step of a shortest way to any goal, or "" if there is no way."""
    queue, seen = list(neighbours(here).items()), set(avoiding)
    for first_step, zone in queue:
        if zone in goals:
            return first_step
        if zone not in seen:
            seen.add(zone)
            queue += [(first_step, further) for further in neighbours(zone).values()]
    return ""


while line := sys.stdin.readline():
    width, height, x, y, lives, bombs, energy = map(int, line.split())
    rows = [sys.stdin.readline()[1 : width + 1] for _ in range(height)]
    zones = {(i, j): rows[j][i] for j in range(height) for i in range(width)}
    # Without the flush, the move would never arrive. To debug, print with file=sys.stderr.
    print(choose_move(zones, (x, y)), flush=True)
