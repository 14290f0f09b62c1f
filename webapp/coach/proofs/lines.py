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
    towards: tuple[Cell, ...] = ()
    """The cells that its step proves, where that takes several sentences."""


def beyond(text: Text, told: Text | None) -> Text:
    """A text without the steps whose cells an earlier one has just proved."""
    known = findings_in(told).keys()

    def is_new(sentence: Text) -> bool:
        cells = sentence.towards if isinstance(sentence, Line) else ()
        cells = cells or tuple(findings_in(sentence))
        return not (cells and known >= set(cells))

    return paragraph(*filter(is_new, paragraph(text).sentences))


def pictures_in(text: Text | None) -> list[Picture]:
    return [one.picture for one in paragraph(text).sentences if isinstance(one, Line)]


def findings_in(text: Text | None) -> dict[Cell, bool]:
    """The cells that a text proves, in that order: True for a hazard, and False for a safe one."""
    return {
        cell: cell in picture.hazards
        for picture in pictures_in(text)
        for cell in (*picture.hazards, *picture.safe)
    }
