"""One-number reasoning on every cell at once, which spares the solver most of a board's clues.

A mask is one integer with a byte for each cell: 1 if the cell is in it. Each row ends in a spare
byte, so that shifting a mask to its neighbours never wraps round an edge.
"""

from collections.abc import Iterator
from functools import lru_cache
from itertools import compress

from webapp.engine.gopher import GopherView

_SPARE = "|"
_ZERO = ord("0")
_NUMBER = bytes(code - _ZERO if 0 <= code - _ZERO <= 8 else 0 for code in range(256))
_EXPLORED = bytes(0 <= code - _ZERO <= 8 for code in range(256))
_UNEXPLORED = bytes(not _EXPLORED[code] and chr(code) != _SPARE for code in range(256))


class Masks:
    def __init__(self, view: GopherView) -> None:
        text = _SPARE.join(view.rows).encode()
        self._numbers = int.from_bytes(text.translate(_NUMBER), "little")
        self.explored = int.from_bytes(text.translate(_EXPLORED), "little")
        self.unexplored = int.from_bytes(text.translate(_UNEXPLORED), "little")
        self._row = 8 * (view.width + 1)
        self._indexes = _indexes(view.width, view.height)
        self._fifteens = 15 * (self.explored | self.unexplored)

    def cells(self, mask: int) -> Iterator[int]:
        return compress(self._indexes, mask.to_bytes(len(self._indexes), "little"))

    def beside(self, mask: int, among: int) -> int:
        return self._not_zero(self._counts(mask)) & among

    def matching(self, mask: int) -> int:
        """The numbers that touch exactly as many of these cells as they show."""
        return self.explored & ~self._not_zero(self._counts(mask) ^ self._numbers)

    def _counts(self, mask: int) -> int:
        """In each cell's byte, how many of its 3 × 3 block are in the mask."""
        across = mask + (mask << 8) + (mask >> 8)
        return across + (across << self._row) + (across >> self._row)

    def _not_zero(self, counts: int) -> int:
        """Adding 15 carries into a byte's fifth bit unless it was 0. Callers mask the rest."""
        return (counts + self._fifteens) >> 4


@lru_cache(maxsize=4)
def _indexes(width: int, height: int) -> list[int]:
    return [y * width + x for y in range(height) for x in range(width + 1)]
