"""How long a browser's things are kept: its work for `player_days` if that is set, or for good."""

from functools import partial

from sqlalchemy import Column, ColumnElement, and_, bindparam, exists

from webapp.infra import clock, retention
from webapp.infra.believed_time import believed_now
from webapp.infra.database import Transaction
from webapp.infra.settings import Settings
from webapp.infra.sweeper import CUTOFF, Cutoff, Sweep
from webapp.infra.tables import NAMES_A_SESSION, delete_some, metadata
from webapp.players import queries
from webapp.players.player import Player
from webapp.players.tables import counters, passes, receipts, sessions, sign_ins
from webapp.players.transactions import end_of_today, reading

LEFTOVER_DAYS = 180
"""What holds no work is kept for this long after its browser's last use."""

_IDLE = sessions.c.idle_from <= CUTOFF
_end_of_period = partial(retention.cutoff, "player_days")


def note_visit(player: Player) -> None:
    """It makes no session, and leaves an existing one's values alone."""
    with reading(player) as tx:
        stored = queries.find(tx, player.id)
    if stored and stored.idle_from < end_of_today():
        with player.site.database.write() as tx:
            for session_id in dict.fromkeys((player.person_id, player.id)):
                queries.note_use(tx, session_id, end_of_today())


def kept_until(player: Player) -> int | None:
    """If today is this browser's last visit."""
    site = player.site
    return retention.kept_until(site.database, site.settings, "player_days", end_of_today())


def sweep_of_work(owner: Column[str]) -> Sweep:
    """An idle browser's rows in that column's table. Its seats and hosted classes stay."""
    return _sweep_of_rows(owner, (), _end_of_period)


def sweep_of_leftovers(owner: Column[str], *hold_no_work: ColumnElement[bool]) -> Sweep:
    return _sweep_of_rows(owner, hold_no_work, _end_of_leftovers)


def columns_naming_a_session() -> list[Column[str]]:
    return [
        column
        for table in metadata.tables.values()
        for column in table.c
        if column.references(sessions.c.id) or column.info == NAMES_A_SESSION
    ]


def sweeps() -> list[Sweep]:
    """Call this once every package's tables are defined, and run them after the others."""
    # Found from the schema, so that a new kind of work is safe with no change here.
    # A pass is no work in itself, so one that opens nothing goes too.
    of_a_pass = {passes.c.person_id, sign_ins.c.person_id}
    empty = [
        ~exists().where(column.table.alias().c[column.name] == sessions.c.id)
        for column in columns_naming_a_session()
        if column not in of_a_pass
    ]
    return [
        Sweep(sessions.c.id, and_(_IDLE, *empty), _end_of_leftovers),
        Sweep(counters.c.name, counters.c.resets_at <= CUTOFF),
        Sweep(receipts.c.scope, receipts.c.expires_at <= CUTOFF),
    ]


def _sweep_of_rows(
    owner: Column[str], which: tuple[ColumnElement[bool], ...], cutoff: Cutoff
) -> Sweep:
    remove = delete_some(owner.table, owner == bindparam("owner_id"), *which)
    due = _IDLE & exists().where(owner == sessions.c.id, *which)
    return Sweep(sessions.c.id, due, cutoff, lambda tx, id: tx.run(remove, owner_id=id))


def _end_of_leftovers(tx: Transaction, settings: Settings) -> int:
    """A shorter retention period takes them too."""
    return max(believed_now(tx) - LEFTOVER_DAYS * clock.DAY, _end_of_period(tx, settings) or 0)
