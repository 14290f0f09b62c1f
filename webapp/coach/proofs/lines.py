"""A proof's sentences, each with its picture, so that any page can draw the proof that it shows."""

from dataclasses import dataclass
from typing import NamedTuple

from webapp.engine.grid import Cell
from webapp.sentences import Message, Text, paragraph


class Picture(NamedTuple):
    """What to draw on the board beside one sentence."""

    lit: tuple[Cell, ...] = ()
    """The numbers in use."""
    hazards: tuple[Cell, ...] = ()
    """With `safe`, the cells that this sentence proves. They stay proved for the later ones."""
    safe: tuple[Cell, ...] = ()
    supposed_hazards: tuple[Cell, ...] = ()
    """With `supposed_safe`, all that is only supposed by now. A later sentence lists its own."""
    supposed_safe: tuple[Cell, ...] = ()
    broken: bool = False
    """The `lit` numbers cannot be right, which ends a supposition."""


@dataclass(frozen=True, kw_only=True)
class Line(Message):
    picture: Picture


def pictures_in(text: Text | None) -> list[Picture]:
    return [one.picture for one in paragraph(text).sentences if isinstance(one, Line)]


def findings_in(text: Text | None) -> dict[Cell, bool]:
    """The cells that a text proves, in that order: True for a hazard, and False for a safe one."""
    return {
        cell: cell in picture.hazards
        for picture in pictures_in(text)
        for cell in (*picture.hazards, *picture.safe)
    }
