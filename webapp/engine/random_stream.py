"""Random numbers that never change, so that a link gives the same board for ever.

Python promises only `random.random()` across releases, not `shuffle` or `sample`.
"""

import hashlib
from collections.abc import Sequence


class RandomStream:
    """A stream of random bytes, fixed by its seed."""

    def __init__(self, seed: bytes) -> None:
        self._seed = seed
        self._draws = 0

    def draw(self, count: int) -> bytes:
        self._draws += 1
        return hashlib.shake_128(self._draws.to_bytes(8, "big") + self._seed).digest(count)

    def sample(self, population: Sequence[int], count: int) -> list[int]:
        """`count` different members in random order, by a partial Fisher-Yates shuffle."""
        pool = list(population)
        noise = self.draw(8 * count)
        for place in range(count):
            # With 64 bits a draw, the remainder's bias is below one part in 10^15.
            number = int.from_bytes(noise[8 * place : 8 * place + 8], "big")
            other = place + number % (len(pool) - place)
            pool[place], pool[other] = pool[other], pool[place]
        return pool[:count]
