"""The handouts' worked runs. The engine plays them, so they cannot be wrong."""

from typing import NamedTuple

from webapp.engine.board import Drawn
from webapp.engine.catalog import GAMES
from webapp.engine.playthrough import advance, begin, read_move
from webapp.engine.protocol import Status
from webapp.errors import Refusal
from webapp.exercises.bots.protocol import Sight
from webapp.sentences import Text

_OF_GAMES = {
    "gopher": ("...*\n....\n*...", ("2 0", "0 0", "1 1", "3 2")),
    "escape": ("T#+.\n....\n#..X", tuple("cddwbd")),
}
_OF_BOTS = {
    "gopher": ("S..*.\n.....\n*....", ("1 2", "3 2", "4 0")),
    "escape": ("T...\n.#X.\n....", tuple("cscbdcd")),
}


class Turn(NamedTuple):
    sight: Sight
    move: str
    outcome: Text


class Run(NamedTuple):
    layout: str
    turns: list[Turn]
    status: Status


def game_run(game: str) -> Run:
    return _run(game, *_OF_GAMES[game])


def bot_run(game: str) -> Run:
    return _run(game, *_OF_BOTS[game])


def _run(game: str, layout: str, moves: tuple[str, ...]) -> Run:
    play, turns = begin(Drawn(game, GAMES[game].read_layout(layout))), []
    for move in moves:
        sight = Sight.of_view(game, play.view())
        try:
            play = advance(play, read_move(play, move), now=0)
            turns.append(Turn(sight, move, play.message))
        except Refusal as refusal:
            turns.append(Turn(sight, move, refusal.message))
    return Run(layout, turns, play.status)
