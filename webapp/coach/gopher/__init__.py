"""Gopher Hunt's coach. This package is a `Coach`."""

from webapp.coach.gopher.description import describe
from webapp.coach.gopher.hints import hint
from webapp.coach.gopher.position import odds, position_of
from webapp.coach.gopher.reasons import why_unsafe
from webapp.coach.gopher.three_bv import figures
from webapp.coach.gopher.verdicts import judge, last_chance
from webapp.coach.gopher.wording import GopherWording as wording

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
