"""Gopher Hunt's coach. This package is a `Coach`."""

from webapp.coach.gopher.clicks import figures
from webapp.coach.gopher.hints import hint
from webapp.coach.gopher.position import odds
from webapp.coach.gopher.verdicts import judge

__all__ = ["figures", "hint", "judge", "odds"]
