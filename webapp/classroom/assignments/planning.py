"""Many assignments at once: the ready unit, or a copy of another class's."""

import secrets
from collections.abc import Mapping
from typing import NamedTuple

from webapp.classroom import dates, hosting
from webapp.classroom.assignments import setting
from webapp.classroom.assignments.boards import with_fresh_boards
from webapp.classroom.assignments.models import Assignment
from webapp.classroom.codes import read_code
from webapp.classroom.models import Class
from webapp.classroom.queries import assignments
from webapp.classroom.unit import WEEKS, Boards, read_week
from webapp.engine import links
from webapp.engine.board import SEED_BYTES, seeded
from webapp.engine.catalog import GAMES
from webapp.errors import Refusal
from webapp.infra import clock
from webapp.players.player import Player
from webapp.players.transactions import reading
from webapp.sentences import msg

_WEEK = 7 * clock.DAY


class Copied(NamedTuple):
    to: Class
    assignments: list[Assignment]
    left_out: int
    """Those that were for chosen students, who are not in the other class."""


def add_unit(
    player: Player, class_: Class, fields: Mapping[str, str], key: str | None
) -> list[Assignment]:
    start = _first_day(fields)
    drafts = [
        _for_a_week(_draft(work)._replace(week=week.number), start + index * _WEEK)
        for index, week in enumerate(WEEKS)
        for work in week.work
    ]
    _check_not_past(drafts, clock.now())
    return setting.add(player, class_, drafts, key)


def move_unit(player: Player, class_: Class, fields: Mapping[str, str]) -> list[Assignment]:
    """`week` gets a new first day, and the later ones follow it, as after a holiday."""
    first, start = read_week(fields.get("week", "")).number, _first_day(fields)

    def moved(every: list[Assignment]) -> list[Assignment]:
        changed = [
            _for_a_week(one, start + (one.week - first) * _WEEK)
            for one in every
            if one.week and one.week >= first
        ]
        _check_not_past(changed, clock.now())
        return changed

    return setting.change_many(player, class_, moved)


def copy(player: Player, class_: Class, fields: Mapping[str, str], key: str | None) -> Copied:
    """To a class that this browser hosts. `start` moves every date by as many whole days."""
    to, now = hosting.find_remembered(player, read_code(fields.get("to", ""))), clock.now()
    start = dates.read_opening(fields, "start", now)
    with reading(player) as tx:
        every = assignments.of_class(tx, class_.id)
    drafts = [with_fresh_boards(one)._replace(closed_at=None) for one in every if one.everyone]
    if to.id == class_.id:
        raise Refusal(msg("Choose another class to copy to."))
    if not drafts:
        raise Refusal(msg("This class has no assignment for everyone, so there is none to copy."))
    if start is None:
        drafts = [
            one._replace(deadline=None) if one.phase(now) == "closed" else one for one in drafts
        ]
    else:
        days = round(
            (start - dates.start_of_day(min(d.opens_at for d in drafts), fields)) / clock.DAY
        )
        drafts = [_later(one, days * clock.DAY, start) for one in drafts]
        _check_not_past(drafts, now)
    return Copied(to, setting.add(player, to, drafts, key), len(every) - len(drafts))


def _first_day(fields: Mapping[str, str]) -> int:
    now = clock.now()
    return dates.read_opening(fields, "start", now) or dates.start_of_day(now, fields)


def _for_a_week(assignment: Assignment, start: int) -> Assignment:
    """It opens at midnight, and is due at 23:59 on the seventh day."""
    deadline = start + _WEEK - clock.MINUTE
    return assignment._replace(opens_at=start, deadline=deadline, closed_at=None)


def _draft(work: str | Boards) -> Assignment:
    if isinstance(work, str):
        return Assignment(lesson=work)
    size = GAMES[work.game].PRESETS[work.preset]
    first = seeded(work.game, size, work.deal, secrets.token_bytes(SEED_BYTES))
    return Assignment(board_code=links.encode(first), boards=work.count)


def _later(assignment: Assignment, by: int, start: int) -> Assignment:
    return assignment._replace(
        opens_at=max(assignment.opens_at + by, start),
        deadline=assignment.deadline and assignment.deadline + by,
    )


def _check_not_past(drafts: list[Assignment], now: int) -> None:
    if any(one.phase(now) == "closed" for one in drafts):
        raise Refusal(msg("With that first day, some work would be overdue. Choose a later one."))
