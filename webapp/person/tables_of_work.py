"""Every column that names a session, and what a merge, an export and a deletion do with it.

A test holds these lists against the schema, so that a new table cannot be forgotten.
"""

from typing import Any

from sqlalchemy import Column, Delete, bindparam, delete, exists, or_, select, update

from webapp.challenges import queries as challenge_queries
from webapp.challenges.tables import entries, series
from webapp.classroom.classes.tables import hosts
from webapp.classroom.seats.tables import arrivals, seats
from webapp.course.merge import combine_lessons, combine_stars
from webapp.course.mistakes.tables import own_mistakes, seated_games
from webapp.course.practice.merge import combine_runs
from webapp.course.practice.tables import runs
from webapp.course.tables import keepers, progress, puzzles
from webapp.course.trail.tables import claims, stars
from webapp.games.merge import mark_repeats_between
from webapp.games.restarts import restarts
from webapp.games.tables import games, known_boards, withdrawn_games
from webapp.infra.database import Transaction
from webapp.infra.tables import delete_some
from webapp.players.tables import passes, sessions, sign_ins

WORK: dict[Column[Any], str | None] = {
    games.c.session_id: "games",
    known_boards.c.session_id: "other_boards_seen",
    restarts.c.session_id: "games_restarted",
    progress.c.session_id: "lessons",
    puzzles.c.session_id: "puzzles",
    runs.c.session_id: "practice",
    own_mistakes.c.session_id: "own_mistakes",
    stars.c.session_id: "stars",
    # A win that waits a moment for its third star.
    claims.c.session_id: None,
    hosts.c.session_id: "classes",
    series.c.maker_id: "challenges",
    entries.c.session_id: "challenge_entries",
}
"""What a person owns, with its key in the export."""

NOT_WORK: dict[Column[Any], str | None] = {
    passes.c.person_id: "pass",
    sign_ins.c.person_id: "pass",
    sign_ins.c.browser_id: "pass",
    # These are a browser's or a seat's, and no merge moves them.
    sessions.c.holder_id: "seats",
    seats.c.id: "seats",
    arrivals.c.session_id: "waiting",
    # A seat's link to the pass that gets its lessons.
    keepers.c.session_id: "lessons_kept_from",
    keepers.c.person_id: "lessons_kept_from",
    # These hold only the ids of games.
    withdrawn_games.c.session_id: None,
    seated_games.c.seat_id: None,
}


def _duplicates(owner: Column[Any]) -> Delete:
    """The source's rows whose keys the target has too."""
    twin = owner.table.alias()
    same = [twin.c[key.name] == key for key in owner.table.primary_key if key is not owner]
    taken = exists().where(twin.c[owner.name] == bindparam("target"), *same).correlate(owner.table)
    return delete(owner.table).where(owner == bindparam("source"), taken)


_MERGE = [
    *(_duplicates(owner) for owner in WORK if owner.primary_key),
    *(
        update(owner.table).where(owner == bindparam("source")).values({owner: bindparam("target")})
        for owner in WORK
    ),
]
_ANY = select(or_(*(exists().where(owner == bindparam("owner_id")) for owner in WORK)))
_DELETE_SOME = [
    delete_some(owner.table, owner == bindparam("owner_id")) for owner in WORK if owner.foreign_keys
]


def has_work(tx: Transaction, session_id: str) -> bool:
    return bool(tx.value(_ANY, owner_id=session_id))


def merge(tx: Transaction, source: str, target: str) -> None:
    """Gives the target all of the source's work. Lock both sessions first."""
    begun_at = mark_repeats_between(tx, source, target)
    challenge_queries.keep_first_entries(tx, source, target, begun_at)
    combine_lessons(tx, source, target)
    combine_stars(tx, source, target)
    combine_runs(tx, source, target)
    for statement in _MERGE:
        tx.run(statement, source=source, target=target)
    challenge_queries.mark_seen_boards(tx, target)


def delete_some_work(tx: Transaction, person_id: str) -> bool:
    """Whether to call it again. Challenges go first, so that none shows a game as abandoned."""
    return challenge_queries.remove_some_of(tx, person_id) or any(
        tx.run(statement, owner_id=person_id) for statement in _DELETE_SOME
    )
