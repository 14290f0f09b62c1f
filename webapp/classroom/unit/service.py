"""Giving a class the ready unit, and moving its weeks."""

import secrets
from collections.abc import Mapping
from datetime import datetime, timedelta

from webapp.classroom import dates
from webapp.classroom.assignments import service as assignment_service
from webapp.classroom.assignments.forms import check_not_past
from webapp.classroom.assignments.models import Assignment, Phase
from webapp.classroom.classes.models import Class
from webapp.classroom.unit.weeks import WEEKS, Boards, read_week
from webapp.engine import links
from webapp.engine.board import SEED_BYTES, seeded
from webapp.engine.catalog import GAMES
from webapp.infra import clock
from webapp.players.locales import zone_in
from webapp.players.player import Player

_WEEK = timedelta(weeks=1)


def add_unit(
    player: Player, class_: Class, fields: Mapping[str, str], key: str | None
) -> list[Assignment]:
    start = _first_day(class_, fields)
    drafts = [
        _for_a_week(_draft(work)._replace(week=week.number), start + index * _WEEK)
        for index, week in enumerate(WEEKS)
        for work in week.work
    ]
    check_not_past(drafts, clock.now())
    return assignment_service.add(player, class_, drafts, fields, key)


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


def _first_day(class_: Class, fields: Mapping[str, str]) -> datetime:
    now, fields = clock.now(), dates.in_class_zone(fields, class_)
    return dates.read_first_day(fields, "start", now) or dates.start_of_day(now, zone_in(fields))


def _for_a_week(assignment: Assignment, start: datetime) -> Assignment:
    """It opens at midnight, and is due at 23:59 on the seventh day."""
    deadline = dates.as_deadline(start + _WEEK - timedelta(minutes=1))
    return assignment._replace(opens_at=dates.as_opening(start), deadline=deadline, closed_at=None)


def _draft(work: str | Boards) -> Assignment:
    if isinstance(work, str):
        return Assignment(lesson=work)
    size = GAMES[work.game].PRESETS[work.preset]
    first = seeded(work.game, size, work.deal, secrets.token_bytes(SEED_BYTES))
    return Assignment(board_code=links.encode(first), boards=work.tries, wins=work.wins)
