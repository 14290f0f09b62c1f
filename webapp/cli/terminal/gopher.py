"""Gopher Hunt in a terminal."""

from webapp.cli.terminal.console import say, show_map, take_turn
from webapp.engine.playthrough import Playthrough

ACTIONS = "Moves: x y (dig), flag x y, unflag x y, chord x y, help, quit"
HELP = """\
Dig every cell that hides no gopher. x is the column and y is the row.
  3 4         dig there
  flag 3 4    mark a gopher (unflag 3 4 takes the mark away)
  chord 3 4   dig all around a number that has all its flags
Map: + unexplored, 0 to 8 how many gophers touch the cell, F flag.
At the end: ! a gopher you dug, G another gopher, x a wrong flag."""


def run(play: Playthrough) -> Playthrough:
    _show(play)
    while play.status == "playing":
        say(ACTIONS)
        play = take_turn(play, HELP)
        _show(play)
    return play


def _show(play: Playthrough) -> None:
    view = play.view()
    show_map(view.rows)
    say("Turn {turn}  Gophers {gophers}  Left {gophers_left}".format(turn=play.turn, **view.facts))
    if play.message:
        say(play.message)
