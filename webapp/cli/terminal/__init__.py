"""Both games in a terminal."""

from collections.abc import Callable

from webapp.cli.terminal import escape, gopher
from webapp.engine.playthrough import Playthrough

GAME_LOOPS: dict[str, Callable[[Playthrough], Playthrough]] = {
    "gopher": gopher.run,
    "escape": escape.run,
}
"""For each game, the function that plays it to its end."""
