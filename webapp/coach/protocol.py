"""What every game's coach offers."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple, Protocol, TypeVar

from webapp.coach.proofs.position import Position
from webapp.coach.proofs.steps import Idea
from webapp.coach.proofs.steps import Technique as Technique
from webapp.coach.proofs.wording import Reason as Reason
from webapp.coach.proofs.wording import Wording
from webapp.engine.grid import Cell
from webapp.engine.playthrough import Playthrough
from webapp.engine.protocol import Move, View
from webapp.sentences import Percent, Text, compared
from webapp.solver.clues import TooHard

GameView = TypeVar("GameView", bound=View, contravariant=True)
Odds = list[list[float | None]]
"""Each cell's chance of a hazard, in rows. None where it is explored."""


class Verdict(StrEnum):
    SAFE = "proved safe"
    FORCED = "forced guess"
    GAMBLE = "needless gamble"
    BLUNDER = "blunder"


AVOIDABLE = (Verdict.GAMBLE, Verdict.BLUNDER)


@dataclass(frozen=True)
class Hint:
    """Advice in three steps: `look`, then `reason`, then `action`."""

    move: Move
    """Always one that will be accepted, and never a flag."""
    risk: float
    look: Text
    reason: Text
    action: Text
    technique: Technique | None = None
    """None when nothing is being deduced."""
    lesson: str | None = None
    """The id of the latest lesson that the proof needs."""
    clues: tuple[Cell, ...] = ()
    """The numbers that the reason uses."""
    hazards: tuple[Cell, ...] = ()
    """Cells that the reason relies on as proved hazards."""
    target: Cell | None = None
    """The cell that the move acts on or leads to."""
    risks: tuple[tuple[str, float], ...] = ()
    """Each choice on offer with its risk, in a game that has only a few."""
    deduction: Text | None = None
    """The proof alone, where `reason` goes on to give advice."""

    @property
    def shown_risks(self) -> list[tuple[str, Percent]]:
        percents = compared(risk for _, risk in self.risks)
        return [(choice, percents[risk]) for choice, risk in self.risks]


class Judgement(NamedTuple):
    """How sound a move was, given only what the player could see."""

    verdict: Verdict
    risk: float
    target: Cell
    best_risk: float
    better: Move | None = None
    """A safer move that was on offer."""
    better_target: Cell | None = None
    why_better: Text | None = None
    """Where the better move leads, in a game where its goal can be far away."""
    technique: Technique | None = None
    """The deduction that the player made, or missed."""
    lesson: str | None = None
    """The id of the latest lesson that it needs."""
    shows_why_unsafe: bool = False
    """The move was sure to go wrong, and the proof of that is within the board's level."""
    harmed: bool = False
    """The move hit a hazard."""
    why_guess: Text | None = None
    """Why a guess was called for. None if the player could have done without one."""
    why_best: Text | None = None
    """Why a risky move has no better one."""
    blind: float = 0.0
    """The chance that a move picked blind would have been proved safe."""
    tested: Technique | None = None
    """The technique that the player missed, or that a safe move could not have done without."""
    better_lesson: str | None = None
    """The id of the latest lesson that the simplest safe move on offer needs."""

    def technique_tested(self, needed: Technique | None) -> Technique | None:
        """`needed` is the simplest that proved some move safe."""
        if self.verdict is Verdict.SAFE:
            # With a simpler move on offer, a harder one may well have been a guess.
            return needed if self.technique is needed else None
        # Those who moved safely here are not tested on a harder one, so nobody can miss it here.
        known = filter(None, (self.technique, needed))
        return min(known, key=lambda one: one.difficulty, default=None)


class LastChance(NamedTuple):
    """The move after which a lost game could not be won, seen with hindsight."""

    turn: int
    text: Text
    way_out: tuple[Move, ...] = ()
    """Moves that would have won instead. Empty if none ever could."""
    route: tuple[Cell, ...] = ()
    """The cells that they step on."""


class Turn(NamedTuple):
    before: View
    move: Move
    after: View


class Coach(Protocol[GameView]):
    """Each game's coach package is one of these. The first three can raise PastBudget."""

    def hint(self, view: GameView) -> Hint: ...

    def odds(self, view: GameView) -> Odds: ...

    def why_unsafe(self, view: GameView, move: Move) -> Reason | None:
        """How the view proves that a dig, chord or step will hit a hazard. None if it does not."""

    def position_of(self, view: GameView) -> Position: ...

    @property
    def wording(self) -> type[Wording]: ...

    def describe(self, view: GameView) -> Text:
        """What the board alone does not show."""

    def judge(self, turns: Iterator[Turn], level: Idea) -> Iterator[Judgement | TooHard | None]:
        """One answer a turn of a game, in order. No answer names a lesson beyond `level`.

        None for a move that takes no verdict. A TooHard is yielded for one past the budget.
        """

    def last_chance(self, play: Playthrough) -> LastChance | None:
        """None unless the game was out of reach before its last move."""

    def figures(self, final: GameView, seconds: float) -> Sequence[tuple[str, float]]:
        """The game's own measures for a review's summary, from its revealed last view."""
