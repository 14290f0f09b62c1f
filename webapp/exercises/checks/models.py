"""A check, and the games by which it tries a program."""

from dataclasses import dataclass
from typing import NamedTuple

from webapp.sentences import Text


class Case(NamedTuple):
    """A game to play. Its ending is judged only if the moves reach one.

    Moves may go on past the end, to show up a program that plays on.
    """

    rows: tuple[str, ...]
    moves: tuple[str, ...]


@dataclass(frozen=True)
class Check:
    id: str
    name: Text
    rule: Text
    needs: tuple[str, ...]
    """The earlier checks whose rules its cases rely on."""
    cases: tuple[Case, ...]
    alike: str = ""
    """Symbols that it does not tell apart, since a later check does."""
