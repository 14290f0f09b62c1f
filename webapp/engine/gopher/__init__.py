"""Gopher Hunt. This package fits `Rules`."""

from collections.abc import Mapping

from webapp.engine.gopher.boards import GRADES, check_size, deal, read_layout
from webapp.engine.gopher.events import EVENT_SENTENCES
from webapp.engine.gopher.rules import VERBS, apply, dump, load, parse_move, start, status
from webapp.engine.gopher.views import GopherView, read_map, view
from webapp.engine.grid import Size
from webapp.engine.protocol import Deal
from webapp.sentences import msg

__all__ = [
    "CUSTOM_SIZES",
    "DEALS",
    "ENDLESS_VERBS",
    "EVENT_SENTENCES",
    "NAME",
    "OPENING_VERB",
    "PRESETS",
    "SYMBOLS",
    "TITLE",
    "VERBS",
    "GopherView",
    "apply",
    "check_size",
    "deal",
    "dump",
    "load",
    "parse_move",
    "read_layout",
    "read_map",
    "start",
    "status",
    "view",
]

NAME = "gopher"
TITLE = msg("Gopher Hunt")
PRESETS: Mapping[str, Size] = {
    "small": Size(10, 10, 10),
    "medium": Size(16, 16, 40),
    "expert": Size(30, 16, 99),
    "master": Size(30, 20, 130),
}
DEALS: tuple[Deal, ...] = (*GRADES, "fair", "classic")
CUSTOM_SIZES = True
OPENING_VERB: str | None = "dig"
ENDLESS_VERBS: tuple[str, ...] = ("flag",)
SYMBOLS = ".*S"
