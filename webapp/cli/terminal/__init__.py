"""Both games in a terminal."""

from collections.abc import Callable

from webapp.cli.terminal import escape, gopher
from webapp.engine.play import Play

LOOPS: dict[str, Callable[[Play], Play]] = {"gopher": gopher.run, "escape": escape.run}
"""For each game, the function that plays it to its end."""
