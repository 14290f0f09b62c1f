"""Gopher Hunt in a terminal."""

from webapp.cli.terminal.console import print_lines, print_map, take_turn
from webapp.engine.playthrough import Playthrough
from webapp.sentences import msg

# What the player types is given as arguments, so that no translation can change it.
ACTIONS = msg(
    "Moves: x y (dig), {commands}", commands="flag x y, unflag x y, chord x y, help, quit"
)
HELP = msg(
    "Dig every cell that hides no gopher. x is the column and y is the row.\n"
    "  3 4         dig there\n"
    "  {flag} 3 4    mark a gopher ({unflag} 3 4 takes the mark away)\n"
    "  {chord} 3 4   dig all around a number that has all its flags\n"
    "Map: + unexplored, 0 to 8 how many gophers touch the cell, F flag.\n"
    "At the end: ! a gopher you dug, G another gopher, x a wrong flag.",
    flag="flag",
    unflag="unflag",
    chord="chord",
)


def run(play: Playthrough) -> Playthrough:
    _show(play)
    while play.status == "playing":
        print_lines(ACTIONS)
        play = take_turn(play, HELP)
        _show(play)
    return play


def _show(play: Playthrough) -> None:
    view = play.view()
    print_map(view.rows)
    gophers, left = view.facts["gophers"], view.facts["gophers_left"]
    print_lines(
        msg(
            "Turn {turn}  Gophers {gophers}  Left {left}",
            turn=play.turn,
            gophers=gophers,
            left=left,
        )
    )
    if play.message:
        print_lines(play.message)
