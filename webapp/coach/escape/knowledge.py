"""What the digits say about each zone.

The risks leave out what a deal implies, such as a fair board's safe route, and that the exit and
the extra lives need safe zones.
"""

from dataclasses import dataclass
from fractions import Fraction

from webapp.coach.errors import within_budget
from webapp.coach.protocol import Odds
from webapp.engine.escape import PRESETS, EscapeView
from webapp.engine.escape.boards import EXIT
from webapp.engine.grid import DIRECTIONS, Cell, all_beside, cell_at, index_of
from webapp.solver.clues import Budget, Clue
from webapp.solver.deduce import Proof, deduce
from webapp.solver.notes import Notes
from webapp.solver.odds import density_odds, exact_odds

_CLASSIC = PRESETS["classic"]
ASSUMED_DENSITY = Fraction(_CLASSIC.hazards, _CLASSIC.width * _CLASSIC.height)
"""A drawn board does not say how many of its zones are unsafe."""


@dataclass(frozen=True, slots=True)
class Knowledge:
    view: EscapeView
    here: int
    exit: int | None
    """Once a bomb has uncovered it."""
    neighbours: tuple[tuple[int, ...], ...]
    """Each zone's four, in the order of DIRECTIONS."""
    clues: list[Clue]
    unknown: set[int]
    """Zones that may have been dealt unsafe: the unexplored ones, and those that a bomb cleared."""
    total: int | None
    """How many of those were dealt unsafe."""
    risks: list[float]
    """For every zone, the chance that stepping on it now costs a life."""

    @property
    def zones_by_direction(self) -> dict[str, int]:
        return dict(zip(DIRECTIONS, self.neighbours[self.here], strict=True))

    def cell(self, zone: int) -> Cell:
        return cell_at(zone, self.view.width)

    def is_new(self, zone: int) -> bool:
        return not self.view.zones[zone].explored

    def doubtful_around(self, zone: int) -> list[int]:
        return [other for other in self.neighbours[zone] if 0 < self.risks[other] < 1]

    def proof(self, zone: int, budget: Budget) -> Proof | None:
        """Why an unexplored zone is certainly safe, or certainly unsafe."""
        if not self.is_new(zone) or 0 < self.risks[zone] < 1:
            return None
        hazard = bool(self.risks[zone])
        return deduce(
            self.clues, self.unknown, self.total, wanted=[zone], hazard=hazard, budget=budget
        )


def knowledge_of(view: EscapeView, budget: Budget) -> Knowledge:
    """Raises TooHard."""
    zones, neighbours = view.zones, all_beside(view.width, view.height)
    unexplored = {index for index, zone in enumerate(zones) if not zone.explored}
    clues, unsafe, blasted, exit_zone = [], set(), set(), None
    for index, zone in enumerate(zones):
        if not zone.explored:
            continue
        if zone.unsafe:
            unsafe.add(index)
        elif zone.symbol == EXIT:
            exit_zone = index
        elif zone.blasted and not zone.life:
            # Digits follow bombs, so no clue counts this zone. Only the total still does.
            blasted.add(index)
        around = neighbours[index]
        if zone.safe_neighbours is not None and (hidden := unexplored.intersection(around)):
            found = sum([zones[other].unsafe for other in around])
            clues.append(Clue(frozenset(hidden), len(around) - zone.safe_neighbours - found, index))
    unknown = unexplored | blasted
    total = None if view.unsafe_dealt is None else view.unsafe_dealt - len(unsafe)

    notes = Notes(clues).settle()
    risks = [0.0] * len(zones)
    for index, risk in _unsettled_risks(notes, unknown, total, budget).items():
        risks[index] = risk
    for index in blasted:
        risks[index] = 0.0
    for index in unsafe | notes.hazards:
        risks[index] = 1.0
    here = index_of(view.position, view.width)
    return Knowledge(view, here, exit_zone, neighbours, clues, unknown, total, risks)


def odds(view: EscapeView) -> Odds:
    with within_budget():
        risks = knowledge_of(view, Budget()).risks
    shown = [None if zone.explored else risk for zone, risk in zip(view.zones, risks, strict=True)]
    return [shown[start : start + view.width] for start in range(0, len(shown), view.width)]


def _unsettled_risks(
    notes: Notes, unknown: set[int], total: int | None, budget: Budget
) -> dict[int, float]:
    """Most moves teach nothing new, so within one budget each puzzle is solved only once."""
    clues, unsettled = notes.open_clues(), frozenset(unknown - notes.safe - notes.hazards)
    left = None if total is None else total - len(notes.hazards)
    puzzle = (tuple(clues), unsettled, left)
    if puzzle not in budget.paid_for:
        budget.paid_for[puzzle] = (
            density_odds(clues, unsettled, ASSUMED_DENSITY, budget)
            if left is None
            else exact_odds(clues, unsettled, left, budget)
        ).risks
    risks: dict[int, float] = budget.paid_for[puzzle]
    return risks
