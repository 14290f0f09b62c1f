"""What a classroom needs to know of each game, beyond its rules and its coach."""

from webapp.classroom.kits import escape, gopher
from webapp.classroom.kits.kit import Kit

KITS: dict[str, Kit] = {"gopher": gopher.KIT, "escape": escape.KIT}
