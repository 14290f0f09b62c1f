"""Copying a class's assignments to another class, with new dates and fresh boards."""

import secrets
from collections.abc import Mapping
from datetime import datetime, timedelta, tzinfo
from typing import NamedTuple

from webapp.classroom import dates
from webapp.classroom.assignments import forms, queries, service
from webapp.classroom.assignments.models import Assignment
from webapp.classroom.classes import service as class_service
from webapp.classroom.classes.models import Class
from webapp.classroom.codes import read_code
from webapp.classroom.seats import queries as seat_queries
from webapp.engine import links
from webapp.engine.board import SEED_BYTES, Dealt, seeded
from webapp.errors import Refusal
from webapp.infra import clock
from webapp.players.locales import read_zone, zone_in, zone_name_in
from webapp.players.player import Player
from webapp.players.transactions import reading
from webapp.sentences import msg


class Copy(NamedTuple):
    to: Class
    """With the time zone that it has once the copy is made."""
    assignments: list[Assignment]
    left_out: int
    """Those that were for chosen students, who are not in the other class."""
    moved_up: bool
    """No first day was given, but the dates as they were would have made some work overdue."""


def preview_copy(player: Player, class_: Class, fields: Mapping[str, str]) -> tuple[Copy, int]:
    """What `copy` would make, and for how many students."""
    plan = _plan_copy(player, class_, fields)
    with reading(player) as tx:
        present, students = queries.of_class(tx, plan.to.id), seat_queries.count(tx, plan.to.id)
    return plan._replace(assignments=service.placed(plan.to, present, plan.assignments)), students


def copy(player: Player, class_: Class, fields: Mapping[str, str], key: str | None) -> Copy:
    """To a class that this browser hosts. `start` moves every date by as many whole days."""
    plan = _plan_copy(player, class_, fields)
    zone = {"time_zone": plan.to.time_zone or ""}
    added = service.add(player, plan.to, plan.assignments, zone, key)
    if zone_name_in(fields) and not class_.time_zone:
        class_service.change_settings(player, class_, zone)
    return plan._replace(assignments=added)


def _plan_copy(player: Player, class_: Class, fields: Mapping[str, str]) -> Copy:
    to, now = class_service.find_remembered(player, read_code(fields.get("to", ""))), clock.now()
    named = zone_name_in(fields)
    to = to._replace(time_zone=named or to.time_zone or class_.time_zone)
    fields = dates.in_class_zone(fields, to)
    start, zone = dates.read_first_day(fields, "start", now), zone_in(fields)
    # Times of day are read on this class's clocks, unless the request goes by an offset.
    own_zone = read_zone(class_.time_zone) if class_.time_zone and zone_name_in(fields) else zone
    with reading(player) as tx:
        every = queries.of_class(tx, class_.id)
    drafts = [
        forms.with_lock(_with_fresh_boards(one)._replace(closed_at=None, catch_up=False), fields)
        for one in every
        if one.everyone
    ]
    if to.id == class_.id:
        raise Refusal(msg("Choose another class to copy to."))
    if not drafts:
        raise Refusal(msg("This class has no assignment for everyone, so there is none to copy."))
    if start is None and own_zone != zone:
        first_day = dates.start_of_day(min(one.opens_at for one in drafts), own_zone)
        drafts = _starting_on(drafts, first_day.replace(tzinfo=zone), own_zone, drafts)
    leading = drafts
    if moved_up := start is None and forms.any_past(drafts, now):
        # Work with no deadline may have been open for months before the rest.
        leading = [one for one in drafts if one.deadline]
        start = dates.start_of_day(now, zone)
        if forms.any_past(_starting_on(drafts, start, own_zone, leading), now):
            start += timedelta(days=1)
    if start:
        drafts = _starting_on(drafts, start, own_zone, leading)
        forms.check_not_past(drafts, now)
    return Copy(to, drafts, len(every) - len(drafts), moved_up)


def _with_fresh_boards(assignment: Assignment) -> Assignment:
    """The students of a copy may have talked to the first class."""
    if not assignment.board_code or assignment.named:
        return assignment._replace(guessable=assignment.named)
    first = assignment.board
    assert isinstance(first, Dealt)
    code = links.encode(seeded(first.game, first.size, first.deal, secrets.token_bytes(SEED_BYTES)))
    return assignment._replace(board_code=code, guessable=False)


def _starting_on(
    drafts: list[Assignment], start: datetime, own_zone: tzinfo, leading: list[Assignment]
) -> list[Assignment]:
    """The first of `leading` moves to `start`, and every other date by as many days.

    Each keeps the time of day that it has in `own_zone`.
    """
    first_day = dates.local(min(one.opens_at for one in leading), own_zone).date()

    def later(moment: int) -> datetime:
        when = dates.local(moment, own_zone) + (start.date() - first_day)
        return when.replace(tzinfo=start.tzinfo)

    moved = [
        one._replace(
            opens_at=dates.as_opening(max(later(one.opens_at), start)),
            deadline=one.deadline and dates.as_deadline(later(one.deadline)),
        )
        for one in drafts
    ]
    # A first day with a late time in it can come after that day's deadlines.
    return [forms.check_order(one) for one in moved]
