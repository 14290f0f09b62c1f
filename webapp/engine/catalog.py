"""The games on offer."""

from typing import Any

from webapp.engine import escape, gopher
from webapp.engine.errors import BadBoard
from webapp.engine.protocol import Rules
from webapp.engine.text import quoted, tidy

# Link codes number the games in this order, so add new ones only at the end.
GAMES: dict[str, Rules[Any]] = {gopher.NAME: gopher, escape.NAME: escape}


def find_game(name: str) -> Rules[Any]:
    game = GAMES.get(tidy(name))
    if game is None:
        problem = f"There is no game called {quoted(name)}." if name.strip() else "Name a game."
        raise BadBoard(f"{problem} Choose {' or '.join(GAMES)}.")
    return game
