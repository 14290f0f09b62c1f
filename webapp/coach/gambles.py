"""A game's needless gambles, as its review finds them, without the rest of the review."""

from collections.abc import Iterator
from itertools import pairwise

from webapp.coach import escape
from webapp.coach.levels import last_idea
from webapp.coach.protocol import AVOIDABLE, Judgement, Turn
from webapp.coach.review import review
from webapp.engine.escape import NAME
from webapp.engine.escape.rules import is_unsafe
from webapp.engine.grid import all_beside
from webapp.engine.playthrough import Playthrough, replay
from webapp.solver.clues import Clue
from webapp.solver.notes import Notes


def needless_gambles(play: Playthrough) -> list[Judgement]:
    """Blunders too. Gopher Hunt's review already spends next to nothing on a plain move."""
    answers = (
        escape.judge(_doubtful_steps(play), last_idea(play.board))
        if play.board.game == NAME
        else review(play).judgements
    )
    return [one for one in answers if isinstance(one, Judgement) and one.verdict in AVOIDABLE]


def _doubtful_steps(play: Playthrough) -> Iterator[Turn]:
    """Leaves out each step onto a zone that was known to be safe, or proved so by single digits."""
    layout, notes = play.layout, Notes()
    neighbours = all_beside(layout.width, layout.height)
    for (_, before), (move, after) in pairwise(replay(play)):
        assert move is not None
        zone, explored = after.state.position, before.state.marks
        if move.verb == "check":
            hidden = frozenset(other for other in neighbours[zone] if not explored[other])
            count = sum(is_unsafe(layout, after.state, other) for other in hidden)
            notes.add(Clue(hidden, count, zone))
        elif zone != before.state.position:
            unsafe = is_unsafe(layout, after.state, zone)
            if unsafe or not (explored[zone] or zone in notes.settle().safe):
                yield Turn(before.view(reveal=False), move, after.view(reveal=False))
            if not explored[zone]:
                notes.mark([zone], hazard=unsafe)
