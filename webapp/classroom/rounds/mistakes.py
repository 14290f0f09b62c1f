"""What a class got wrong in a round, and which positions its debrief should show."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Mapping
from typing import NamedTuple

from webapp.coach.proofs.steps import Idea
from webapp.coach.protocol import AVOIDABLE, Hint, Judgement, Technique
from webapp.coach.scores import Skill, added_up
from webapp.coach.timeline import positions_before
from webapp.course.lessons import Lesson
from webapp.engine.grid import Cell
from webapp.engine.protocol import Move, View
from webapp.games import solving
from webapp.games.game import Game
from webapp.players.player import Player
from webapp.sentences import Text

_MOST_CHOSEN = 3
_MOST_EXPLAINED = 12
"""Each takes a hint to tell what it teaches."""
_A_PATTERN = 3
"""Fewer misses than this may be one student's bad moment."""


class Slip(NamedTuple):
    """A risk that need not have been taken."""

    turn: int
    move: Move
    judgement: Judgement
    position: bytes
    """The same for all who faced this board, by whatever route and with whatever flags."""


class Findings(NamedTuple):
    """The little that a debrief needs of one game's review, so that a class's can all be kept."""

    accuracy: float | None
    skills: tuple[Skill, ...]
    losses: list[Cell]
    gambles: list[Cell]
    """A cell for each needless gamble and each blunder."""
    slips: list[Slip]


ClassFindings = Mapping[str, Findings]
"""By seat id."""


class Trap(NamedTuple):
    """A cell that students risked, and the position from which they did."""

    seat_id: str
    example: Slip
    """That seat's."""
    students: int
    harmed: int
    elsewhere: int
    """How many more risked the cell, from other positions."""

    @property
    def cell(self) -> Cell:
        return self.example.judgement.target


class DebriefQuestion(NamedTuple):
    trap: Trap
    view: View
    """What one of the students saw, just before the move."""
    hint: Hint | None
    why_unsafe: Text | None
    """The proof that the tempting move was sure to go wrong, if there is a short one."""
    course_lesson: Lesson | None = None
    level: Idea = Idea.CASES_WITH_TOTAL
    """The last idea that the round's board may need."""

    @property
    def technique(self) -> Technique | None:
        return self.hint.technique if self.hint else None


def findings_in(player: Player, game: Game) -> Findings:
    review = solving.review_of(player, game)
    slipped = {
        entry.turn: (entry.move, entry.judgement)
        for entry in review.entries
        if entry.judgement and _is_slip(entry.judgement)
    }
    positions = player.solve(positions_before, game.play, set(slipped)) if slipped else {}
    return Findings(
        review.accuracy,
        review.skills,
        losses=[one.target for one in review.judgements if one.harmed],
        gambles=[one.target for one in review.judgements if one.verdict in AVOIDABLE],
        slips=[Slip(turn, *slipped[turn], position) for turn, position in positions.items()],
    )


def _is_slip(judgement: Judgement) -> bool:
    """Bad luck is no lesson, so a risk counts only if a better move was there."""
    return judgement.better is not None and (judgement.verdict in AVOIDABLE or judgement.harmed)


def losses(found: ClassFindings) -> Counter[Cell]:
    """How many students hit a hazard in each cell."""
    return Counter(cell for findings in found.values() for cell in set(findings.losses))


def gambles(found: ClassFindings) -> Counter[Cell]:
    """How many students risked each cell when they need not have."""
    return Counter(cell for findings in found.values() for cell in set(findings.gambles))


def class_skills(found: ClassFindings) -> list[Skill]:
    return added_up(skill for findings in found.values() for skill in findings.skills)


def weakest(skills: Iterable[Skill]) -> Skill | None:
    """The technique to teach next: the least accurate of those that were missed often."""
    missed = [skill for skill in skills if skill.missed and skill.enough]
    return max(missed, key=lambda one: (min(one.missed, _A_PATTERN), -one.accuracy), default=None)


def traps(found: ClassFindings) -> list[Trap]:
    """The worst first."""
    by_cell: dict[Cell, list[tuple[str, Slip]]] = defaultdict(list)
    for seat_id, findings in found.items():
        for slip in findings.slips:
            by_cell[slip.judgement.target].append((seat_id, slip))
    every = (trap for slips in by_cell.values() for trap in _by_position(slips))
    return sorted(every, key=_severity, reverse=True)


def _severity(trap: Trap) -> tuple[int, ...]:
    """Of two that tripped and harmed as many, the one that came earlier in the game is worse."""
    return trap.students, trap.harmed, trap.elsewhere, -trap.example.turn


def _by_position(slips: list[tuple[str, Slip]]) -> list[Trap]:
    # By risk too, since a chord risks more than the one cell.
    by_position: dict[tuple[bytes, float], dict[str, Slip]] = defaultdict(dict)
    for seat_id, slip in slips:
        by_position[slip.position, slip.judgement.risk].setdefault(seat_id, slip)
    everyone = len({seat_id for seat_id, _ in slips})
    return [_trap(by_seat, everyone) for by_seat in by_position.values()]


def _trap(by_seat: dict[str, Slip], everyone: int) -> Trap:
    # The quickest to get there has the fewest flags and wasted steps.
    seat_id = min(by_seat, key=lambda seat_id: (by_seat[seat_id].turn, seat_id))
    harmed = sum(slip.judgement.harmed for slip in by_seat.values())
    return Trap(seat_id, by_seat[seat_id], len(by_seat), harmed, everyone - len(by_seat))


def choose(
    traps: list[Trap], explain: Callable[[Trap], DebriefQuestion | None]
) -> list[DebriefQuestion]:
    """The worst first. Each teaches something that the others do not, so one mistake gets one."""
    by_lesson: dict[Hashable, DebriefQuestion] = {}
    for question in filter(None, map(explain, _shortlist(traps))):
        by_lesson.setdefault(_lesson(question), question)
    by_technique: dict[Technique | None, DebriefQuestion] = {}
    for question in by_lesson.values():
        by_technique.setdefault(question.technique, question)
    varied = list(by_technique.values())
    chosen = [*varied, *(one for one in by_lesson.values() if one not in varied)][:_MOST_CHOSEN]
    return sorted(chosen, key=lambda question: _severity(question.trap), reverse=True)


def _shortlist(traps: list[Trap]) -> list[Trap]:
    """The worst trap, then the worst at each much-risked cell, then the rest."""
    worst_at = {trap.cell: trap for trap in reversed(traps)}
    by_cell = [trap for trap in traps if worst_at[trap.cell] is trap]
    # On a large board, few reach a cell by the same route.
    by_cell.sort(key=lambda trap: trap.students + trap.elsewhere, reverse=True)
    listed: list[Trap] = []
    for trap in (*traps[:1], *by_cell, *traps):
        if len(listed) < _MOST_EXPLAINED and not any(_alike(trap, other) for other in listed):
            listed.append(trap)
    return listed


def _alike(one: Trap, other: Trap) -> bool:
    """They share their position, the cell that was risked, or the safe one that was missed."""
    missed = one.example.judgement.better_target
    return (
        one.example.position == other.example.position
        or one.cell == other.cell
        or (missed is not None and missed == other.example.judgement.better_target)
    )


def _lesson(question: DebriefQuestion) -> Hashable:
    """The cell that the answer proves safe, or with no proof, its kind of move."""
    hint = question.hint
    if hint is None:
        return None
    if hint.technique:
        return hint.target
    return "guess" if hint.risk else hint.move.verb
