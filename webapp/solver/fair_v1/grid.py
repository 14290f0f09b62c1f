"""Sets of cells as big integers, so that one shift moves every cell at once."""


class Grid:
    """Cell (x, y) is bit `y * stride + x`. A spare column keeps shifts from joining rows."""

    def __init__(self, width: int, height: int) -> None:
        self.width = width
        self.height = height
        self.area = width * height
        self.stride = width + 1
        self._row = (1 << width) - 1
        self.cells = sum(self._row << y * self.stride for y in range(height))

    def cell(self, index: int) -> int:
        """The set that holds only the cell `y * width + x`."""
        y, x = divmod(index, self.width)
        return 1 << y * self.stride + x

    def around(self, cells: int) -> int:
        """The 3 × 3 blocks around `cells`. May spill off the board, so intersect the result."""
        wide = cells | cells << 1 | cells >> 1
        return wide | wide << self.stride | wide >> self.stride

    def flood(self, start: int, within: int) -> int:
        """The cells of `within` that a walk from `start` can reach."""
        reached = start & within
        while (further := self.around(reached) & within) != reached:
            reached = further
        return reached

    def unpadded(self, cells: int) -> int:
        """The same set with cell (x, y) at bit `y * width + x`."""
        return sum(
            (cells >> y * self.stride & self._row) << y * self.width for y in range(self.height)
        )


def shifted(cells: int, offset: int) -> int:
    return cells << offset if offset >= 0 else cells >> -offset
