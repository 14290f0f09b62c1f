"""The review of a game of any kind: a verdict on each move, and what they add up to."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from webapp.coach.catalog import COACHES
from webapp.coach.levels import last_idea
from webapp.coach.protocol import AVOIDABLE, Judgement, LastChance, Technique, Turn, Verdict
from webapp.coach.scores import IdeaTally, accuracy_of, ideas_of, skills_of
from webapp.coach.scores import Skill as Skill
from webapp.engine.playthrough import Playthrough, replay
from webapp.engine.protocol import Move, Status
from webapp.solver.clues import TooHard


class Entry(NamedTuple):
    turn: int
    """From 1. The player chose this move on seeing the view of the turn before."""
    move: Move
    time: int
    """Milliseconds since the first move."""
    judgement: Judgement | None
    too_hard: bool = False
    """The move takes a verdict, but was past the budget."""
    last_chance: LastChance | None = None


@dataclass(frozen=True)
class Review:
    status: Status
    entries: tuple[Entry, ...]
    seconds: float
    figures: tuple[tuple[str, float], ...]
    """The game's own measures, by name."""

    @property
    def judgements(self) -> list[Judgement]:
        return [entry.judgement for entry in self.entries if entry.judgement]

    @property
    def counts(self) -> dict[Verdict, int]:
        found = Counter(judgement.verdict for judgement in self.judgements)
        return {verdict: found[verdict] for verdict in Verdict}

    @property
    def needless_gambles(self) -> int:
        """Blunders too."""
        return sum(judgement.verdict in AVOIDABLE for judgement in self.judgements)

    @property
    def not_judged(self) -> int:
        return sum(entry.too_hard for entry in self.entries)

    @property
    def accuracy(self) -> float | None:
        """0 to 1, or None if no move was judged."""
        return accuracy_of(self.judgements)

    @property
    def luck(self) -> float:
        """The hazards that the moves should have hit on average, less those that they did."""
        return sum(judgement.risk - judgement.harmed for judgement in self.judgements)

    @property
    def skills(self) -> tuple[Skill, ...]:
        """Each technique that came up, the simplest first."""
        return skills_of(self.judgements)

    @property
    def ideas(self) -> tuple[IdeaTally, ...]:
        return ideas_of(self.judgements)

    @property
    def weakest(self) -> Skill | None:
        """Of the techniques that were missed, the least accurate; then the one missed most."""
        missed = [skill for skill in self.skills if skill.missed]
        return min(missed, key=lambda skill: (skill.accuracy, -skill.missed), default=None)

    @property
    def slips(self) -> list[Entry]:
        """The moves that had a safer one on offer."""
        return [entry for entry in self.entries if entry.judgement and entry.judgement.better]

    def misses(self, technique: Technique) -> list[Entry]:
        """The moves that missed it: those that did harm first, and then the latest."""
        found = [
            (judgement.harmed, entry.turn, entry)
            for entry in self.entries
            if (judgement := entry.judgement)
            and judgement.tested is technique
            and judgement.verdict is not Verdict.SAFE
        ]
        return [entry for *_, entry in sorted(found, reverse=True)]

    @property
    def deciding_turn(self) -> int:
        """A loss's last chance; a win's riskiest move, or its hardest proof. 0 with no moves."""
        last = len(self.entries)
        if self.status == "lost":
            return next((entry.turn for entry in self.entries if entry.last_chance), last)
        judged = [(entry.judgement, entry.turn) for entry in self.entries if entry.judgement]
        ranks = [
            (one.risk, one.technique.difficulty if one.technique else 0, turn)
            for one, turn in judged
        ]
        return max(ranks)[-1] if ranks else last


def review(play: Playthrough) -> Review:
    """Verdicts use what the player saw. Only the figures and the last chance use hindsight."""
    coach, seconds = COACHES[play.board.game], play.elapsed(play.moved_at) / 1000
    answers = zip(play.moves(), coach.judge(_turns(play), last_idea(play.board)), strict=True)
    entries = [
        Entry(turn, move, time, None, too_hard=True)
        if isinstance(answer, TooHard)
        else Entry(turn, move, time, answer)
        for turn, ((move, time), answer) in enumerate(answers, start=1)
    ]
    if chance := coach.last_chance(play):
        entries[chance.turn - 1] = entries[chance.turn - 1]._replace(last_chance=chance)
    return Review(play.status, tuple(entries), seconds, tuple(coach.figures(play.view(), seconds)))


def _turns(play: Playthrough) -> Iterator[Turn]:
    turns = replay(play)
    before = next(turns)[1].view(reveal=False)
    for move, past in turns:
        assert move is not None
        after = past.view(reveal=False)
        yield Turn(before, move, after)
        before = after
