"""Escape's coach. This package is a `Coach`."""

from webapp.coach.escape.description import describe
from webapp.coach.escape.hindsight import last_chance
from webapp.coach.escape.hints import hint
from webapp.coach.escape.knowledge import odds, position_of
from webapp.coach.escape.verdicts import figures, judge, why_unsafe
from webapp.coach.escape.wording import EscapeWording as wording

__all__ = [
    "describe",
    "figures",
    "hint",
    "judge",
    "last_chance",
    "odds",
    "position_of",
    "why_unsafe",
    "wording",
]
