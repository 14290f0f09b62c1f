"""All that the rest of Burrow knows about a game."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple, Protocol, TypeVar

from webapp.engine.grid import Cell, Layout, Size
from webapp.engine.random_stream import RandomStream
from webapp.sentences import Message, Text

Status = Literal["playing", "won", "lost"]
Deal = Literal["classic", "fair", "easy", "tricky", "hard", "logic"]
State = TypeVar("State")


class Move(NamedTuple):
    verb: str
    cell: Cell | None = None

    def __str__(self) -> str:
        return f"{self.verb} {self.cell}" if self.cell else self.verb


class Event(NamedTuple):
    """One thing that a move did. Saved games keep these, so a released name never changes."""

    name: str
    place: int = 0
    """The index of the cell where it happened, if its sentence names one."""
    number: int = 0


Events = tuple[Event, ...]
EventSentences = Mapping[str, Callable[[Cell, int], Text]]
"""For each event's name, what to say of its cell and its number."""

WON_BY_OPENING = Event("won_by_opening")
"""The one event that comes before any move."""


@dataclass(frozen=True)
class View(ABC):
    """What the player can see. Pages, JSON and the coach get this and never the state."""

    status: Status
    width: int
    height: int
    rows: tuple[str, ...]
    """The text map, without borders."""
    layout: Layout | None
    """What the board hid: only once the game is over, and not while it is still a secret."""

    @property
    @abstractmethod
    def tiles(self) -> Sequence[Sequence[Hashable]]:
        """Rows of values that each decide how one cell is drawn."""

    @property
    @abstractmethod
    def facts(self) -> dict[str, int]:
        """The numbers shown beside the board."""

    @property
    @abstractmethod
    def progress(self) -> float:
        """How much of the board is explored, 0 to 1. A win is 1."""

    @property
    def evidence(self) -> str:
        """The same for all who face this board, whatever marks of their own they have made."""
        return repr(self.tiles)


class Rules(Protocol[State]):
    """A game's rules. Each game's package is one of these."""

    NAME: str
    TITLE: Message
    PRESETS: Mapping[str, Size]
    """The first is the default."""
    DEALS: tuple[Deal, ...]
    """In the order that pages offer them."""
    CUSTOM_SIZES: bool
    """Whether it deals sizes other than its presets."""
    VERBS: tuple[str, ...]
    """Saved games number the verbs in this order, so add new ones only at the end."""
    OPENING_VERB: str | None
    """In a game with openings, the move that fixes a covered board's layout."""
    ENDLESS_VERBS: tuple[str, ...]
    """Moves that could be repeated for ever, and so have a limit."""
    SYMBOLS: str
    """The layout's symbols. Link codes number them in this order."""
    EVENT_SENTENCES: EventSentences

    def check_size(self, size: Size) -> None:
        """Raises BadBoard unless a board of this size can be dealt."""

    def deal(self, size: Size, kind: Deal, opening: Cell | None, stream: RandomStream) -> Layout:
        """Frozen, since links depend on it. Raises NoFairBoard."""

    def read_layout(self, text: str) -> Layout:
        """Raises BadBoard."""

    def start(self, layout: Layout) -> State: ...

    def parse_move(self, text: str, width: int, height: int) -> Move:
        """Raises MalformedMove."""

    def apply(self, layout: Layout, state: State, move: Move) -> tuple[State, Events]:
        """The next state and what happened. Raises IllegalMove."""

    def status(self, layout: Layout, state: State) -> Status: ...

    def view(self, layout: Layout, state: State, *, reveal: bool) -> View:
        """With `reveal`, a finished game also shows what was hidden."""

    def dump(self, state: State) -> bytes: ...

    def load(self, layout: Layout, snapshot: bytes) -> State:
        """Raises ValueError."""
