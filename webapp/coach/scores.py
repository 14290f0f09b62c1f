"""What a game's judgements add up to, once blind luck is allowed for."""

import math
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from webapp.coach.protocol import Judgement, Technique, Verdict

FEWEST_CHANCES = 3
_REASONED_SHARE = 0.8
"""Even a player who reasons makes some moves blind."""
_GAME_ODDS, _TECHNIQUE_ODDS = 20, 2
"""How much likelier reasoning must be than luck: in the whole game, and in each technique."""


class Skill(NamedTuple):
    technique: Technique
    made: int
    missed: int

    @property
    def accuracy(self) -> float:
        return self.made / (self.made + self.missed)

    @property
    def enough(self) -> bool:
        """Whether there were enough chances for the accuracy to mean anything."""
        return self.made + self.missed >= FEWEST_CHANCES


def skills_of(judgements: Iterable[Judgement]) -> tuple[Skill, ...]:
    """Safe moves that luck could explain are left out."""
    tests = [one for one in judgements if one.tested]
    reasoned, skills = _shows_reasoning(tests, _GAME_ODDS), []
    for technique in Technique:
        own = [one for one in tests if one.tested is technique]
        safe = sum(one.verdict is Verdict.SAFE and one.blind < 1 for one in own)
        made = safe if reasoned and _shows_reasoning(own, _TECHNIQUE_ODDS) else 0
        missed = sum(one.verdict is not Verdict.SAFE for one in own)
        if made or missed:
            skills.append(Skill(technique, made, missed))
    return tuple(skills)


def accuracy_of(judgements: Sequence[Judgement]) -> float | None:
    """0 for what blind moves would score, and 1 for the best play on offer."""
    if not judgements:
        return None
    telling = [one for one in judgements if one.tested or one.verdict is not Verdict.SAFE]
    gained = sum(_score(one) - one.blind for one in telling)
    possible = sum(1 - one.blind for one in telling)
    return max(0.0, gained / possible) if possible else 1.0


def _score(judgement: Judgement) -> float:
    if judgement.verdict is not Verdict.FORCED:
        return float(judgement.verdict is Verdict.SAFE)
    if judgement.better is None:
        return 1.0
    return (1 - judgement.risk) / (1 - judgement.best_risk)


def _shows_reasoning(tests: Iterable[Judgement], odds: float) -> bool:
    """Sets the chance of these results for a player who reasons against that for a blind one."""
    evidence = sum(
        math.log(1 - _REASONED_SHARE + _REASONED_SHARE / one.blind)
        if one.verdict is Verdict.SAFE
        else math.log(1 - _REASONED_SHARE)
        for one in tests
    )
    return evidence >= math.log(odds)
