"""All that a bot is told each turn."""

from collections.abc import Mapping
from typing import Any, NamedTuple, Self

from webapp.engine.protocol import Status, View

SECONDS = 5
"""For a move, and so for starting too."""
NUMBERS = {
    "gopher": ("width", "height", "gophers"),
    "escape": ("width", "height", "x", "y", "lives", "bombs", "energy"),
}
"""The first line of a turn, by the names that these have in the site's JSON."""


class Sight(NamedTuple):
    """What a player sees, whether the game is here or on a site."""

    status: Status
    numbers: Mapping[str, int]
    rows: tuple[str, ...]

    @classmethod
    def of_json(cls, view: Mapping[str, Any]) -> Self:
        numbers = {name: view[name] for name in NUMBERS[view["game"]]}
        return cls(view["status"], numbers, tuple(view["rows"]))

    @classmethod
    def of_view(cls, game: str, view: View) -> Self:
        return cls.of_json({"game": game, **vars(view), **view.facts})

    @property
    def map(self) -> str:
        return "".join([f"|{row}|\n" for row in self.rows])

    @property
    def text(self) -> str:
        return " ".join(map(str, self.numbers.values())) + "\n" + self.map
