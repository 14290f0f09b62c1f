"""Escape. This package fits `Rules`."""

from webapp.engine.escape.boards import PRESETS, check_size, deal, read_layout
from webapp.engine.escape.events import EVENT_SENTENCES
from webapp.engine.escape.rules import VERBS, apply, dump, load, parse_move, start, status
from webapp.engine.escape.views import EscapeView, Zone, view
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
    "EscapeView",
    "Zone",
    "apply",
    "check_size",
    "deal",
    "dump",
    "load",
    "parse_move",
    "read_layout",
    "start",
    "status",
    "view",
]

NAME = "escape"
TITLE = msg("Escape")
DEALS: tuple[Deal, ...] = ("logic", "fair", "classic")
CUSTOM_SIZES = False
OPENING_VERB: str | None = None
ENDLESS_VERBS: tuple[str, ...] = ()
SYMBOLS = ".#+TX"
