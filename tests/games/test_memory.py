"""Remembered answers take no more room than they are given."""

import tracemalloc

import pytest

from webapp.games.solving import Memory

ROOM = 200_000


@pytest.mark.parametrize(("key_size", "answer_size"), [(1, 1), (1, 5_000), (50_000, 1)])
def test_it_holds_no_more_than_its_bytes(key_size, answer_size):
    tracemalloc.start()
    try:
        memory = Memory(ROOM)
        for number in range(ROOM // max(key_size // 50, answer_size, 100)):
            memory.recall((number, "k" * key_size), lambda: list(range(answer_size)))
        held, _ = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert held < 1.1 * ROOM


def test_the_least_used_goes_first_and_a_giant_pushes_out_nothing():
    memory = Memory(ROOM)
    for key in "abac":
        memory.recall(key, lambda: "x" * (ROOM // 3))
    assert len(memory.recall("giant", lambda: "x" * ROOM)) == ROOM
    kept = [key for key in ("a", "c", "b", "giant") if memory.recall(key, str)]
    assert kept == ["a", "c"]
