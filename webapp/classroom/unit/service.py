"""Giving a class the ready unit, and moving its weeks."""

import secrets
from collections.abc import Mapping
from datetime import datetime, timedelta, tzinfo

from webapp.classroom import dates
from webapp.classroom.assignments import queries as assignment_queries
from webapp.classroom.assignments import service as assignment_service
from webapp.classroom.assignments.forms import check_not_past, new_check
from webapp.classroom.assignments.models import Assignment, CheckKind, Phase
from webapp.classroom.classes.models import Class
from webapp.classroom.unit.weeks import WEEKS, Boards, read_week
from webapp.engine import links
from webapp.engine.board import SEED_BYTES, seeded
from webapp.engine.catalog import GAMES
from webapp.engine.text import read_switch
from webapp.infra import clock
from webapp.players.locales import zone_in
from webapp.players.player import Player
from webapp.players.transactions import reading

_WEEK = timedelta(weeks=1)
_CLOSING_CHECK_WAITS = timedelta(days=4)
"""Into the last week, so that it follows that week's teaching."""


def add_unit(
    player: Player, class_: Class, fields: Mapping[str, str], key: str | None
) -> list[Assignment]:
    """With `checks`, a class that has the unit's work gets just those."""
    start = _first_day(class_, fields)
    drafts = [
        _for_a_week(_draft(work)._replace(week=week.number), start + index * _WEEK)
        for index, week in enumerate(WEEKS)
        for work in week.work
    ]
    check_not_past(drafts, clock.now())
    if read_switch(fields, "checks"):
        with reading(player) as tx:
            present = _work_of_unit(assignment_queries.of_class(tx, class_.id))
        checks = _checks_around(present or drafts, zone_in(dates.in_class_zone(fields, class_)))
        drafts = [*checks[:-1], *drafts, checks[-1]]
    return assignment_service.add(player, class_, drafts, fields, key)


def lacks_checks(every: list[Assignment], now: int) -> bool:
    """Whether the class has the unit, but not all of the checks that it could still get."""
    work, had = _work_of_unit(every), {one.check for one in every if one.week}
    return bool(work) and not had.issuperset(_checks_of_use(work, now))


def move_unit(
    player: Player, class_: Class, fields: Mapping[str, str], told: int | None
) -> list[Assignment]:
    """`week` gets a new first day, and the later ones follow it, as after a holiday."""
    first, start = read_week(fields.get("week", "")).number, _first_day(class_, fields)

    def moved(every: list[Assignment]) -> list[Assignment]:
        changed = [
            _for_a_week(one, start + (one.week - first) * _WEEK)
            for one in every
            if one.week and one.week >= first
        ]
        check_not_past(changed, clock.now())
        return changed

    return assignment_service.change_many(player, class_, moved, fields, told)


def week_phases(every: list[Assignment], now: int) -> dict[int, Phase]:
    """Of each week of the unit that the class has. A week is open while any of its work is."""
    phases: dict[int, set[Phase]] = {}
    for one in every:
        if one.week:
            phases.setdefault(one.week, set()).add(one.phase(now))
    return {
        week: own.pop() if len(own) == 1 else "open" if "open" in own else "scheduled"
        for week, own in sorted(phases.items())
    }


def week_to_move(phases: dict[int, Phase]) -> int | None:
    """The next to open, or else the latest that is open. Never one that is over."""
    scheduled = [week for week, phase in phases.items() if phase == "scheduled"]
    open_ = [week for week, phase in phases.items() if phase == "open"]
    return min(scheduled) if scheduled else max(open_, default=None)


def _work_of_unit(every: list[Assignment]) -> list[Assignment]:
    return [one for one in every if one.week and not one.check]


def _checks_of_use(work: list[Assignment], now: int) -> list[CheckKind]:
    """Once the unit is over, no check can show where a class started."""
    return ["after"] if all(one.phase(now) == "closed" for one in work) else ["before", "after"]


def _checks_around(work: list[Assignment], zone: tzinfo) -> list[Assignment]:
    """Each goes with its week's work. If that week is over, it is open for a week from today."""
    now, checks = clock.now(), []
    today = dates.start_of_day(now, zone)
    for kind in _checks_of_use(work, now):
        week = WEEKS[0 if kind == "before" else -1].number
        opens_at = min((one.opens_at for one in work if one.week == week), default=now)
        check = _for_a_week(new_check(kind)._replace(week=week), dates.start_of_day(opens_at, zone))
        if check.phase(now) == "closed":
            check = _for_a_week(check, today)._replace(opens_at=now)
        checks.append(check)
    return checks


def _first_day(class_: Class, fields: Mapping[str, str]) -> datetime:
    now, fields = clock.now(), dates.in_class_zone(fields, class_)
    return dates.read_first_day(fields, "start", now) or dates.start_of_day(now, zone_in(fields))


def _for_a_week(assignment: Assignment, start: datetime) -> Assignment:
    """It opens at midnight, and is due at 23:59 on the seventh day."""
    deadline = dates.as_deadline(start + _WEEK - timedelta(minutes=1))
    opens = start + _CLOSING_CHECK_WAITS if assignment.check == "after" else start
    return assignment._replace(opens_at=dates.as_opening(opens), deadline=deadline, closed_at=None)


def _draft(work: str | Boards) -> Assignment:
    if isinstance(work, str):
        return Assignment(lesson=work)
    size = GAMES[work.game].PRESETS[work.preset]
    first = seeded(work.game, size, work.deal, secrets.token_bytes(SEED_BYTES))
    return Assignment(board_code=links.encode(first), boards=work.tries, wins=work.wins)
