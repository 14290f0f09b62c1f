"""What a step, a check or a bomb is worth, as a price in energy. Lower is better.

The exit is equally likely to be in any safe zone, so the aim is to explore as many as the energy
allows. The weights were fitted to that aim on simulated classic games; `benchmarks.escape_hints`
measures them.

So that hints cannot circle, a price must not depend on where the player stands, except to favour
acting at once, and must rise by less than 1 for each energy spent.
"""

import math
from collections.abc import Iterable
from typing import NamedTuple

from webapp.coach.escape.knowledge import Knowledge

LOWEST_PRICE = -2.0
WALL_BOMB_PRICE = 10.0
"""For blasting a way through a zone that is proved unsafe."""
_LAST_STRETCH = 30
"""With less energy than this, there is little later to prepare for."""
_LOOKAHEAD = 2
_DISCOUNT = 0.8
_FAIR_STEP, _FAIR_CHECK = 2.1, 1.6
"""An action gains as much as its price is below this."""
_FOLLOW_UP = 0.55
"""How much the gain of the actions after a goal counts towards its price."""


class _LocalPrices(NamedTuple):
    """The prices of acting at a zone, judged by the zones around it alone."""

    step: float
    check: float


class Prices:
    def __init__(self, known: Knowledge) -> None:
        view = known.view
        self._known = known
        self._endgame = max(0.0, 1 - view.energy / _LAST_STRETCH)
        self._local_prices: dict[int, _LocalPrices] = {}
        # Losing the last life wastes all the energy that is left. A spare one is there to be used.
        share = {1: 1, 2: 0.035}.get(view.lives, 0.042 / view.lives)
        self.life = 4.5 + share * view.energy

    def of_step(self, zone: int) -> float:
        risk = self._known.risks[zone] * self.life
        later = self._gain_after(zone, _LOOKAHEAD, frozenset([zone]), frozenset())
        return risk + max(LOWEST_PRICE, 0.6 + self._prices_at(zone).step - _FOLLOW_UP * later)

    def of_check(self, zone: int) -> float:
        """Checking in passing is far better than coming back to check."""
        in_passing = 2.4 if zone == self._known.here else 0
        later = self._gain_after(zone, _LOOKAHEAD, frozenset(), frozenset([zone]))
        return self._prices_at(zone).check - in_passing - _FOLLOW_UP * later

    def of_bomb(self, safe_zones_uncovered: float) -> float:
        """Bombs are kept for tight spots, until there is just time to use them all."""
        view = self._known.view
        hurry = 3 if view.energy < 10 * view.bombs else 0
        return 4.8 + 0.036 * view.energy / view.bombs - hurry - safe_zones_uncovered

    def _gain_after(
        self, zone: int, actions: int, entered: frozenset[int], checked: frozenset[int]
    ) -> float:
        """The most that a few more risk-free actions can gain. Later ones count for less."""
        known, gains = self._known, [0.0]

        def then(place: int, entered: frozenset[int], checked: frozenset[int]) -> float:
            if actions == 1:
                return 0
            return _DISCOUNT * self._gain_after(place, actions - 1, entered, checked)

        if zone not in checked and (gain := _FAIR_CHECK - self._prices_at(zone).check) > 0:
            gains.append(gain + then(zone, entered, checked | {zone}))
        for other in known.neighbours[zone]:
            if known.risks[other]:
                continue
            if known.is_new(other) and other not in entered:
                gain = _FAIR_STEP - self._prices_at(other).step
                gains.append(gain + then(other, entered | {other}, checked))
            else:
                gains.append(then(other, entered, checked))
        return max(gains)

    def _prices_at(self, zone: int) -> _LocalPrices:
        if zone not in self._local_prices:
            self._local_prices[zone] = self._look_around(zone)
        return self._local_prices[zone]

    def _look_around(self, zone: int) -> _LocalPrices:
        known = self._known
        risks, around, zones = known.risks, known.neighbours, known.view.zones

        def sure(places: Iterable[int]) -> int:
            """How many are proved safe and still to be explored."""
            return len([z for z in places if not risks[z] and not zones[z].explored])

        up, down = around[zone][:2]
        corners = [z for z in around[up][2:] + around[down][2:] if not zones[z].explored]
        open_corners, sure_corners = len([z for z in corners if risks[z] < 1]), sure(corners)
        doubtful, sure_sides = known.doubtful_around(zone), sure(around[zone])
        walls = len([z for z in around[zone] if risks[z] == 1])

        # Nooks come first, as they are dear to come back to. At the end, open ground is better.
        step = (
            0.6 * sure_sides
            + 0.15 * len(doubtful)
            + 0.25 * open_corners
            + 0.15 * sure_corners
            - 0.1 * walls
            - self._endgame * (open_corners + sure_sides)
        )
        if not doubtful or zones[zone].safe_neighbours is not None:
            return _LocalPrices(step, math.inf)
        # A check pays when it settles much doubt, and joins up ground that is known to be safe.
        check = (
            5.1
            - 0.35 * len(doubtful)
            - 2 * sum(risks[z] * (1 - risks[z]) for z in doubtful)
            - 0.8 * sure(z for side in doubtful for z in around[side] if z != zone)
            + 1.1 * (len(doubtful) == 1)
            + 0.85 * sure_sides
            + 0.15 * sure_corners
            + 4.3 * self._endgame
        )
        return _LocalPrices(step, check)
