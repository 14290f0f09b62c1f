"""What the digits say about each zone.

The risks leave out what a deal implies, such as a fair board's safe route, and that the exit and
the extra lives need safe zones.
"""

from dataclasses import dataclass
from fractions import Fraction

from webapp.coach.errors import within_budget
from webapp.coach.proofs.position import Position
from webapp.coach.proofs.prover import Prover
from webapp.coach.proofs.steps import Proof
from webapp.coach.protocol import Odds
from webapp.engine.escape import NAME, PRESETS, EscapeView
from webapp.engine.escape.boards import EXIT
from webapp.engine.grid import DIRECTIONS, Cell, all_beside, cell_at, index_of
from webapp.solver.clues import Budget, Clue
from webapp.solver.notes import Notes
from webapp.solver.odds import density_odds, exact_odds

_CLASSIC = PRESETS["classic"]
_CLASSIC_DENSITY = Fraction(_CLASSIC.hazards, _CLASSIC.width * _CLASSIC.height)
_TUNNEL_DENSITY = Fraction(2, 3)
"""At the trail's stops, half of the doubtful zones beside the way are unsafe, and most beyond."""


@dataclass(frozen=True, slots=True)
class Knowledge:
    view: EscapeView
    here: int
    exit: int | None
    """Once a bomb has uncovered it."""
    neighbours: tuple[tuple[int, ...], ...]
    """Each zone's four, in the order of DIRECTIONS."""
    position: Position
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
        return Prover(self.position, budget).prove([zone], hazard=bool(self.risks[zone]))


def assumed_density(view: EscapeView) -> Fraction:
    """A drawn board does not say how many zones are unsafe. Only the trail's are `by_logic`."""
    return _TUNNEL_DENSITY if view.by_logic else _CLASSIC_DENSITY


def position_of(view: EscapeView) -> Position:
    zones, neighbours = view.zones, all_beside(view.width, view.height)
    unexplored = frozenset([index for index, zone in enumerate(zones) if not zone.explored])
    clues, met, bombed = [], set(), set()
    for index, zone in enumerate(zones):
        if not zone.explored:
            continue
        if zone.unsafe:
            met.add(index)
        elif zone.blasted and not zone.life and zone.symbol != EXIT:
            bombed.add(index)
        around = neighbours[index]
        if zone.safe_neighbours is not None and (hidden := unexplored.intersection(around)):
            found = sum([zones[other].unsafe for other in around])
            clues.append(Clue(hidden, len(around) - zone.safe_neighbours - found, index))
    total = None if view.unsafe_dealt is None else view.unsafe_dealt - len(met)
    size, shown, unknown = (view.width, view.height), "".join(view.rows), unexplored | bombed
    return Position(NAME, *size, shown, clues, unknown, total, frozenset(met), frozenset(bombed))


def knowledge_of(view: EscapeView, budget: Budget) -> Knowledge:
    """Raises TooHard."""
    position = position_of(view)
    notes, risks = Notes(position.clues).settle(), [0.0] * len(view.zones)
    unsettled = _unsettled_risks(position.beyond(notes), assumed_density(view), budget)
    for index, risk in unsettled.items():
        risks[index] = 0.0 if index in position.bombed else risk
    for index in position.met | notes.hazards:
        risks[index] = 1.0
    here = index_of(view.position, view.width)
    exit_zone = position.shown.index(EXIT) if EXIT in position.shown else None
    return Knowledge(view, here, exit_zone, all_beside(view.width, view.height), position, risks)


def odds(view: EscapeView) -> Odds:
    with within_budget():
        risks = knowledge_of(view, Budget()).risks
    shown = [None if zone.explored else risk for zone, risk in zip(view.zones, risks, strict=True)]
    return [shown[start : start + view.width] for start in range(0, len(shown), view.width)]


def _unsettled_risks(position: Position, density: Fraction, budget: Budget) -> dict[int, float]:
    """Most moves teach nothing new, so within one budget each puzzle is solved only once."""
    clues, unsettled, left = position.clues, position.unknown, position.total
    puzzle = (tuple(clues), unsettled, left)
    if puzzle not in budget.paid_for:
        budget.paid_for[puzzle] = (
            density_odds(clues, unsettled, density, budget)
            if left is None
            else exact_odds(clues, unsettled, left, budget)
        ).risks
    risks: dict[int, float] = budget.paid_for[puzzle]
    return risks
