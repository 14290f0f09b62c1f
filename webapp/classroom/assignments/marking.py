"""Marking each finished game once, so that a markbook never waits for a review."""

from collections.abc import Iterable
from contextlib import suppress
from functools import reduce

from webapp.classroom.assignments.growth import Records, with_board
from webapp.classroom.assignments.models import AssignedGame, Mark, Work
from webapp.classroom.queries import marks, work
from webapp.engine.errors import BadSave
from webapp.errors import Missing, Unavailable
from webapp.games import loading, solving
from webapp.infra.database import Transaction
from webapp.infra.site import Site
from webapp.players import queries as session_queries
from webapp.players.player import Player
from webapp.players.transactions import reading

# Work that a page found unmarked, by assignment and seat. A GET stores nothing, so a chore does it.
_overdue: set[tuple[str, str]] = set()


def mark_finished(player: Player, assignment_id: str, seat_id: str) -> None:
    """If the site is too busy, the next game or the next look at the marks catches up."""
    with suppress(Unavailable):
        with reading(player) as tx:
            waiting = marks.games_of(tx, assignment_id, seat_id, unmarked=True)
        for game in waiting:
            mark = _mark_of(player, seat_id, game)
            with player.site.database.write() as tx:
                session_queries.lock_held(tx, seat_id)
                if marks.save_mark(tx, assignment_id, seat_id, game.number, mark):
                    work.note_mark(tx, assignment_id, seat_id, mark.gambles)
                    records = with_board(marks.records_of(tx, seat_id), mark.skills)
                    marks.save_records(tx, seat_id, records)


def note_unmarked(seen: Iterable[Work]) -> None:
    _overdue.update([(one.assignment_id, one.seat_id) for one in seen if one.unmarked])


def mark_overdue(site: Site) -> None:
    while _overdue:
        mark_finished(Player(site, "", "", {}), *_overdue.pop())


def recount(tx: Transaction, seat_id: str) -> None:
    """A locked seat's records, after some of its games were deleted."""
    nothing: Records = {}
    skills = (mark.skills for mark in marks.of_seat(tx, seat_id))
    marks.save_records(tx, seat_id, reduce(with_board, skills, nothing))


def _mark_of(player: Player, seat_id: str, played: AssignedGame) -> Mark:
    with suppress(BadSave, Missing):
        with reading(player) as tx:
            game = loading.get(tx, seat_id, played.game_id)
        review = solving.review_of(player, game)
        skills = () if played.assisted else review.skills
        return Mark(review.accuracy, review.needless_gambles, skills)
    return Mark(None, 0, ())
