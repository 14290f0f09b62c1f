"""What a game's judgements add up to, once blind luck is allowed for.

A safe move may have been reasoned or guessed. The two are told apart by a likelihood ratio: how
much likelier the results are for a player who reasons some share of their moves than for one who
picks them all blind. A safe chance is made if any of these holds, and otherwise it is lucky:

- Its game has no needless gamble or blunder (`skills_of`).
- Its game's results are 20 times likelier for a player who reasons four times in five, and twice
  as likely within its own technique (`skills_of`).
- All the chances in the score, such as a whole class's, are 20 times likelier for a player who
  reasons half of the time (`Tries.lucky`).

docs/learning.md explains the scores to teachers, with a worked example.
"""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from itertools import chain
from typing import NamedTuple

import msgspec
from msgspec.structs import astuple

from webapp.coach.proofs.steps import COURSE, Idea
from webapp.coach.protocol import AVOIDABLE, Judgement, Technique, Verdict
from webapp.engine import escape, gopher

FEWEST_CHANCES = 3
FEWEST_MISSES = 3
_DOUBT = 5
"""Chances that every idea is given as made, so that 3 missed of 3 weighs less than 9 of 12."""
_FULL, _SATISFIED = Idea.FULL.lesson(gopher.NAME), Idea.SATISFIED.lesson(gopher.NAME)
_DIGIT = Idea.DIGIT.lesson(escape.NAME)
_REASONED_SHARE = 0.8
"""Even a player who reasons makes some moves blind."""
_REASONED_SHARE_OF_MANY = 0.5
"""Less is asked of games added up, since they mix strong play and weak."""
_GAME_ODDS, _TECHNIQUE_ODDS = 20, 2
"""How much likelier reasoning must be than luck: in the whole game, and in each technique."""


class Tries(msgspec.Struct, frozen=True, array_like=True):
    """The chances to use a technique: in one game, or in any number of games added up."""

    shown: int = 0
    """Safe moves that their own game shows to be more than luck."""
    missed: int = 0
    doubtful: int = 0
    """The other safe moves."""
    evidence: float = 0.0
    """That all these moves together are more than luck: see `_evidence`."""

    def __add__(self, other: "Tries") -> "Tries":
        return Tries(
            self.shown + other.shown,
            self.missed + other.missed,
            self.doubtful + other.doubtful,
            self.evidence + other.evidence,
        )

    @property
    def chances(self) -> int:
        return self.shown + self.missed + self.doubtful

    @property
    def lucky(self) -> int:
        """The doubtful moves, unless all the chances together are too good for luck.

        Evidence adds up over games, so a sum can have made more than its parts did.
        """
        return 0 if self.evidence >= math.log(_GAME_ODDS) else self.doubtful

    @property
    def made(self) -> int:
        return self.chances - self.missed - self.lucky

    @property
    def accuracy(self) -> float:
        return self.made / self.chances if self.chances else 0.0

    @property
    def enough(self) -> bool:
        """Whether there were enough chances, and few enough in doubt, to give an accuracy."""
        return self.made + self.missed >= max(FEWEST_CHANCES, self.lucky)


class Skill(Tries, frozen=True, kw_only=True):
    technique: Technique


class IdeaTally(NamedTuple):
    """The chances to use one lesson's idea."""

    lesson: str
    made: int
    """Safe moves that rest on it. Some may have been luck, so they are never shown as praise."""
    missed: int

    @property
    def chances(self) -> int:
        return self.made + self.missed


def skills_of(judgements: Sequence[Judgement]) -> tuple[Skill, ...]:
    """A move that could not have gone wrong was no chance to miss, so it is left out.

    `Judgement.technique_tested` says which technique a move tests. A gamble misses the simplest on
    offer. So does a blunder, unless a simpler one proved its hazard. A safe move tests its own
    technique only if no simpler one would do.
    """
    tests = [one for one in judgements if one.tested]
    flawless = not any(one.verdict in AVOIDABLE for one in judgements)
    reasoned, skills = _shows_reasoning(tests, _GAME_ODDS), []
    for technique in Technique:
        own = [one for one in tests if one.tested is technique]
        chances = [one for one in own if one.verdict is not Verdict.SAFE or one.blind < 1]
        safe = sum(one.verdict is Verdict.SAFE for one in chances)
        shown = safe if flawless or (reasoned and _shows_reasoning(own, _TECHNIQUE_ODDS)) else 0
        if chances:
            evidence = _evidence(chances, _REASONED_SHARE_OF_MANY)
            skills.append(
                Skill(shown, len(chances) - safe, safe - shown, evidence, technique=technique)
            )
    return tuple(skills)


def added_up(skills: Iterable[Skill]) -> list[Skill]:
    """Of many games: each technique that came up, the simplest first."""
    totals: dict[Technique, Tries] = defaultdict(Tries)
    for skill in skills:
        totals[skill.technique] += skill
    return [Skill(*astuple(totals[name]), technique=name) for name in Technique if name in totals]


def ideas_of(judgements: Sequence[Judgement]) -> tuple[IdeaTally, ...]:
    """The chances of `skills_of`, by lesson, in the course's order.

    A blunder misses the earlier of two ideas: that which proved its hazard, and that of the safe
    move on offer. In Escape, a gamble in place of a check misses the lesson on digits.
    """
    made, missed = Counter[str](), Counter[str]()
    for one in judgements:
        unchecked = one.verdict is Verdict.GAMBLE and one.lesson == _DIGIT
        if not (one.lesson and (one.tested or unchecked)):
            continue
        if one.verdict is not Verdict.SAFE:
            missed[min(one.lesson, one.better_lesson or one.lesson, key=COURSE.index)] += 1
        elif one.blind < 1:
            made[one.lesson] += 1
    # A full number proves no cell safe by itself, but every satisfied number rests on one.
    made[_FULL] += made[_SATISFIED]
    lessons = sorted(made + missed, key=COURSE.index)
    return tuple(IdeaTally(lesson, made[lesson], missed[lesson]) for lesson in lessons)


def weakest_idea(games: Iterable[Sequence[IdeaTally]]) -> IdeaTally | None:
    """Of those missed often enough, and in more than one game, the one missed most surely."""
    by_lesson: dict[str, list[IdeaTally]] = defaultdict(list)
    for idea in chain.from_iterable(games):
        by_lesson[idea.lesson].append(idea)
    totals = [
        IdeaTally(lesson, sum(one.made for one in own), sum(one.missed for one in own))
        for lesson, own in by_lesson.items()
        if sum(one.missed > 0 for one in own) > 1
    ]
    return max(
        (idea for idea in totals if idea.missed >= FEWEST_MISSES),
        key=lambda idea: (idea.missed / (idea.chances + _DOUBT), -COURSE.index(idea.lesson)),
        default=None,
    )


def accuracy_of(judgements: Sequence[Judgement]) -> float | None:
    """0 for what blind moves would score, and 1 for the best play on offer.

    It is sum(score - blind) / sum(1 - blind), and never below 0. Safe moves that test no technique
    are left out.
    """
    if not judgements:
        return None
    telling = [one for one in judgements if one.tested or one.verdict is not Verdict.SAFE]
    gained = sum(_score(one) - one.blind for one in telling)
    possible = sum(1 - one.blind for one in telling)
    return max(0.0, gained / possible) if possible else 1.0


def _score(judgement: Judgement) -> float:
    """1 if proved safe, 0 if avoidable, and (1 - risk) / (1 - lowest risk) for a forced guess."""
    if judgement.verdict is not Verdict.FORCED:
        return float(judgement.verdict is Verdict.SAFE)
    if judgement.better is None:
        return 1.0
    return (1 - judgement.risk) / (1 - judgement.best_risk)


def _shows_reasoning(tests: Iterable[Judgement], odds: float) -> bool:
    return _evidence(tests, _REASONED_SHARE) >= math.log(odds)


def _evidence(tests: Iterable[Judgement], share: float) -> float:
    """The log odds for a player who reasons this share of their moves, against a blind one.

    A blind player moves safely with chance `blind`, and the other with share + (1 - share) * blind.
    So a safe move multiplies the odds by 1 - share + share / blind, and any other by 1 - share.
    """
    return sum(
        math.log(1 - share + (share / one.blind if one.verdict is Verdict.SAFE else 0))
        for one in tests
    )
