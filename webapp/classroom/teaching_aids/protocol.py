"""The shape of one game's teaching aids."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from webapp.engine.grid import Layout
from webapp.engine.protocol import Move, View
from webapp.sentences import Text


class Brush(NamedTuple):
    symbol: str
    name: str
    single: bool = False
    """A board has only one, so painting it moves it."""


class TeachingAids(NamedTuple):
    brushes: tuple[Brush, ...]
    """The first is the blank one."""
    spellings: Mapping[str, str]
    """Other symbols that layout text allows."""
    example: str
    """The layout that the editor opens with."""
    tones: Mapping[str, str]
    """For thumbnails: the text map's symbols that each tone stands for. The rest is background."""
    sure_moves: Callable[[View], list[Move]]
    """Moves that carry no risk, given only the view."""
    why_stuck: Callable[[int], Text]
    """What it shows that `sure_moves` ran out after this many moves, and what to change."""
    task: tuple[Text, ...]
    """A worksheet's paragraphs: what to do, and the rules that it takes."""
    question: Text
    """What a worksheet asks for in writing."""
    unexplored: str
    """The text map's symbols that a worksheet leaves blank, to write in."""
    answer_key: Callable[[Layout], str]
    """The whole board on paper, one symbol a cell."""
