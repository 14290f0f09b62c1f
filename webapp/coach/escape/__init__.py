"""Escape's coach. This package is a `Coach`."""

from webapp.coach.escape.hints import hint
from webapp.coach.escape.knowledge import odds
from webapp.coach.escape.verdicts import figures, judge

__all__ = ["figures", "hint", "judge", "odds"]
