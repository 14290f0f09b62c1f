"""The games on offer."""

from typing import Any

from webapp.engine import escape, gopher
from webapp.engine.errors import BadBoard
from webapp.engine.protocol import Rules
from webapp.engine.text import quoted, tidy
from webapp.sentences import Listed, msg, paragraph

# Link codes number the games in this order, so add new ones only at the end.
GAMES: dict[str, Rules[Any]] = {gopher.NAME: gopher, escape.NAME: escape}


def find_game(name: str) -> Rules[Any]:
    game = GAMES.get(tidy(name))
    if game is None:
        unknown = msg("There is no game called {text}.", text=quoted(name))
        problem = unknown if name.strip() else msg("Name a game.")
        advice = msg("Choose {choices}.", choices=Listed(tuple(GAMES), "or"))
        raise BadBoard(paragraph(problem, advice))
    return game
