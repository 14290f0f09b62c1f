"""Escape in a terminal."""

from webapp.cli.terminal.console import say, show_map, take_turn
from webapp.engine import escape
from webapp.engine.grid import cell_at
from webapp.engine.playthrough import Playthrough

ACTIONS = "Actions: up (w), down (s), left (a), right (d), check (c), bomb (b), help, quit"
HELP = """\
Find the hidden exit. Edges wrap. An action costs 1 energy, or a life when there is none.
  up, down, left, right   step there; an unsafe zone costs a life
  check                   show how many of your 4 neighbours are safe
  bomb                    make your 4 neighbours safe and explored
Map: T you, ? next to you, E explored, 0 to 4 safe neighbours, + extra life,
X exit, # unsafe, ! you on an unsafe zone."""


def run(play: Playthrough) -> Playthrough:
    """Shows the board, applies one action, and calls itself with the new state.

    Only an accepted action recurses, and each spends energy or a life. So the longest game is
    612 calls deep, well within Python's limit of 1,000.
    """
    _show(play)
    if play.status != "playing":
        return play
    say(ACTIONS)
    return run(take_turn(play, HELP))


def _show(play: Playthrough) -> None:
    view = escape.view(play.layout, play.state, reveal=False)
    show_map(view.rows)
    say(
        f"Turn {play.turn}  Position {view.position}  "
        f"Lives {view.lives}  Bombs {view.bombs}  Energy {view.energy}"
    )
    under_digits = [
        str(cell_at(index, view.width))
        for index, zone in enumerate(view.zones)
        if zone.unsafe and zone.symbol.isdigit()
    ]
    if under_digits:
        say(f"Unsafe under a digit: {', '.join(under_digits)}")
    if play.message:
        say(play.message)
