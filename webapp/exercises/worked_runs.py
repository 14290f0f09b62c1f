"""The handouts' worked runs. The engine plays them, so they cannot be wrong."""

from typing import NamedTuple

from webapp.engine.board import Drawn
from webapp.engine.catalog import GAMES
from webapp.engine.playthrough import advance, begin, read_move
from webapp.engine.protocol import Status, View
from webapp.errors import Refusal
from webapp.sentences import Text

_TUNNEL = "T#+.\n....\n#..X"
_OF_GAMES = {
    "gopher": ("...*\n....\n*...", ("2 0", "0 0", "1 1", "3 2")),
    "escape": (_TUNNEL, tuple("cddwbd")),
}


class Turn(NamedTuple):
    view: View
    move: str
    outcome: Text

    @property
    def map(self) -> str:
        return "\n".join(f"|{row}|" for row in self.view.rows)


class Run(NamedTuple):
    layout: str
    turns: list[Turn]
    status: Status


def game_run(game: str) -> Run:
    return _run(game, *_OF_GAMES[game])


def _run(game: str, layout: str, moves: tuple[str, ...]) -> Run:
    play, turns = begin(Drawn(game, GAMES[game].read_layout(layout))), []
    for move in moves:
        view = play.view()
        try:
            play = advance(play, read_move(play, move), now=0)
            turns.append(Turn(view, move, play.message))
        except Refusal as refusal:
            turns.append(Turn(view, move, refusal.message))
    return Run(layout, turns, play.status)
