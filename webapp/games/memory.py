"""A cache that is bounded by bytes, since one answer can outweigh a thousand others."""

import hashlib
import pickle
import threading
from collections.abc import Callable
from typing import TypeVar, cast

from cachetools import LRUCache, cached

MEGABYTE = 1024 * 1024
_ENTRY_BYTES = 400
"""What an entry takes besides its answer: its key, and its places in the cache's tables."""

Answer = TypeVar("Answer")


class Memory:
    """The answers used last. They are kept pickled, which makes their size small and exact."""

    def __init__(self, max_bytes: int) -> None:
        cache: LRUCache[bytes, bytes] = LRUCache(max_bytes, lambda kept: len(kept) + _ENTRY_BYTES)
        self._pickled = cached(cache, key=_digest, lock=threading.Lock())(_pickled)

    def recall(self, about: object, work_out: Callable[[], Answer]) -> Answer:
        """`about` is all that the answer depends on, as values whose `repr` shows them whole."""
        return cast(Answer, pickle.loads(self._pickled(about, work_out)))


def _pickled(_about: object, work_out: Callable[[], object]) -> bytes:
    return pickle.dumps(work_out())


def _digest(about: object, _work_out: object) -> bytes:
    return hashlib.blake2s(repr(about).encode()).digest()
