"""Escape in a terminal."""

from webapp.cli.terminal.console import print_lines, print_map, take_turn
from webapp.engine import escape
from webapp.engine.grid import cell_at
from webapp.engine.playthrough import Playthrough
from webapp.sentences import Listed, msg

# What the player types is given as arguments, so that no translation can change it.
ACTIONS = msg(
    "Actions: {commands}",
    commands="up (w), down (s), left (a), right (d), check (c), bomb (b), help, quit",
)
HELP = msg(
    "Find the hidden exit. Edges wrap. An action costs 1 energy, or a life when there is none.\n"
    "  {steps}   step there; an unsafe zone costs a life\n"
    "  {check}                   show how many of your 4 neighbours are safe\n"
    "  {bomb}                    make your 4 neighbours safe and explored\n"
    "Map: T you, ? next to you, E explored, 0 to 4 safe neighbours, + extra life,\n"
    "X exit, # unsafe, ! you on an unsafe zone.",
    steps="up, down, left, right",
    check="check",
    bomb="bomb",
)


def run(play: Playthrough) -> Playthrough:
    """Shows the board, applies one action, and calls itself with the new state.

    Only an accepted action recurses, and each spends energy or a life. So the longest game is
    612 calls deep, well within Python's limit of 1,000.
    """
    _show(play)
    if play.status != "playing":
        return play
    print_lines(ACTIONS)
    return run(take_turn(play, HELP))


def _show(play: Playthrough) -> None:
    view = escape.view(play.layout, play.state, reveal=False)
    print_map(view.rows)
    print_lines(
        msg(
            "Turn {turn}  Position {cell}  Lives {lives}  Bombs {bombs}  Energy {energy}",
            turn=play.turn,
            cell=view.position,
            lives=view.lives,
            bombs=view.bombs,
            energy=view.energy,
        )
    )
    under_digits = tuple(
        cell_at(index, view.width)
        for index, zone in enumerate(view.zones)
        if zone.unsafe and zone.symbol.isdigit()
    )
    if under_digits:
        print_lines(msg("Unsafe under a digit: {cells}", cells=Listed(under_digits, "commas")))
    if play.message:
        print_lines(play.message)
