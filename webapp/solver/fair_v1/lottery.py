"""Uniform choices among cells, made from random bytes alone."""

from collections.abc import Callable


class Lottery:
    def __init__(self, draw: Callable[[int], bytes]) -> None:
        self._draw = draw

    def below(self, limit: int) -> int:
        return self._number(8) % limit

    def one(self, pool: int) -> int:
        """One cell of `pool`: draw its rank, then halve the pool until it is found."""
        rank = self.below(pool.bit_count())
        position = 0
        while pool > 1:
            half = pool.bit_length() // 2
            lower = pool & (1 << half) - 1
            in_lower = lower.bit_count()
            if rank < in_lower:
                pool = lower
            else:
                pool >>= half
                position += half
                rank -= in_lower
        return 1 << position

    def some(self, pool: int, count: int) -> int:
        """`count` cells of `pool`, with every such set equally likely."""
        chosen = 0
        size = pool.bit_length() // 8 + 1
        # Toss a coin for every cell at once. The heads all get in, or else the tails are all out.
        while count > 3:
            heads = pool & self._number(size)
            in_heads = heads.bit_count()
            if in_heads > count:
                pool = heads
            else:
                chosen |= heads
                pool ^= heads
                count -= in_heads
        for _ in range(count):
            cell = self.one(pool)
            chosen |= cell
            pool ^= cell
        return chosen

    def _number(self, size: int) -> int:
        return int.from_bytes(self._draw(size), "little")
