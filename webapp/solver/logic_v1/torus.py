"""Sets of zones as big integers, so that a few shifts move every zone at once."""

from collections.abc import Iterator


class Torus:
    """A board that wraps. Zone (x, y) is bit `y * width + x`."""

    def __init__(self, width: int, height: int) -> None:
        self.area = width * height
        self.zones = (1 << self.area) - 1
        self.width = width
        self._left_edge = sum(1 << y * width for y in range(height))
        self._right_edge = self._left_edge << width - 1

    def column(self, x: int) -> int:
        return self._left_edge << x % self.width

    def index(self, zone: int, left: int) -> int:
        """A zone's `y * width + x`, once the column `left` has been rolled to the left edge."""
        y, x = divmod(zone.bit_length() - 1, self.width)
        return y * self.width + (x - left) % self.width

    def beside(self, zones: int) -> int:
        """The zones that are one step from any of these."""
        width, rest = self.width, self.area - self.width
        left, right = zones & self._left_edge, zones & self._right_edge
        across = (zones ^ left) >> 1 | (zones ^ right) << 1 | left << width - 1 | right >> width - 1
        upright = zones << width | zones >> rest | zones >> width | zones << rest
        return across | upright & self.zones


def each(zones: int) -> Iterator[int]:
    """Each zone as a set of its own, in reading order."""
    while zones:
        zone = zones & -zones
        yield zone
        zones ^= zone
