"""What replaying a game tells a challenge. It is pure, so that a solver process can import it."""

from collections.abc import Iterator
from itertools import zip_longest
from typing import NamedTuple

from webapp.engine.playthrough import Playthrough, replay

Trace = list[tuple[int, float]]
"""The clock and the progress, from the start on. It names no cell."""

_SMALLEST_STEP = 0.01


class Parting(NamedTuple):
    shared_moves: int
    turns: tuple[int | None, int | None]
    """Each game's first move that the other did not make. None for one that had stopped."""


def trace_of(play: Playthrough) -> Trace:
    trace = [(0, 0.0)]
    for _, past in replay(play):
        progress = past.view(reveal=False).progress
        if progress - trace[-1][1] >= _SMALLEST_STEP or past.turn == play.turn:
            trace.append((max(past.moved_at - play.started_at, 0), progress))
    return trace


def parting_of(one: Playthrough, other: Playthrough) -> Parting | None:
    """None if they went the same way throughout."""
    pairs = zip_longest(_discoveries(one), _discoveries(other), fillvalue=(None, ""))
    for shared, ((turn, evidence), (other_turn, other_evidence)) in enumerate(pairs):
        if evidence != other_evidence:
            return Parting(shared, (turn, other_turn))
    return None


def _discoveries(play: Playthrough) -> Iterator[tuple[int | None, str]]:
    """The moves that changed the position, which no flag does, each with the new position."""
    before = None
    # The dig that dealt a carried game's board is where everyone else began.
    for past in (past for _, past in replay(play) if past.board.fixed):
        evidence = past.view(reveal=False).evidence
        if before not in (None, evidence):
            yield past.turn, evidence
        before = evidence
