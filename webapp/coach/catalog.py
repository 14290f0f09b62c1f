"""Each game's coach, by the game's name."""

from typing import Any

from webapp.coach import escape, gopher
from webapp.coach.protocol import Coach

COACHES: dict[str, Coach[Any]] = {"gopher": gopher, "escape": escape}
