"""Bringing a class up to date with a roster. It adds seats and ids, and never removes a seat."""

from collections.abc import Mapping
from typing import NamedTuple, cast, get_args

from webapp.classroom.classes import queries as class_queries
from webapp.classroom.classes.models import Class, SortBy
from webapp.classroom.classes.service import changing_class
from webapp.classroom.seats import queries, service
from webapp.classroom.seats.models import Seat
from webapp.classroom.seats.roster.entries import Entry, check_entries, no_names
from webapp.classroom.seats.roster.matching import Matches, match
from webapp.errors import Refusal
from webapp.infra.database import Transaction
from webapp.players.player import Player
from webapp.sentences import msg


class Confirmed(NamedTuple):
    """What the teacher ticked in the preview. Each has seats' ids, by the entry's index."""

    same: Mapping[int, str] = {}
    """The entry is that seat's student, and the seat takes its school id."""
    renames: Mapping[int, str] = {}


def preview(player: Player, class_: Class, entries: list[Entry]) -> Matches:
    """What `enrol` would make of them."""
    entries = player.solve(check_entries, entries, player.site.settings.max_seats)
    return match(entries, service.all_seats(player, class_), {})


def enrol(
    player: Player,
    class_: Class,
    entries: list[Entry],
    confirmed: Confirmed,
    *,
    lock_class: bool,
    sort_by: SortBy | None,
) -> Matches:
    """Gives each entry a seat, or a reason why it gets no new one."""
    entries = player.solve(check_entries, entries, player.site.settings.max_seats)
    with changing_class(player, class_) as (tx, class_):
        before = queries.of_class(tx, class_.id)
        matches = match(entries, before, confirmed.same)
        listed = _listed_seats(class_, matches.entries, before, confirmed)
        if not listed:
            raise no_names(matches.entries)
        old = {seat.id: seat for seat in before}
        service.check_room(tx, player, class_, sum(seat.id not in old for seat in listed))
        for seat in _placed(listed, before):
            if seat.id not in old:
                queries.add(tx, seat)
            elif seat != old[seat.id]:
                queries.save(tx, seat)
        class_ = class_._replace(locked=class_.locked or lock_class)
        _save(tx, class_, sort_by or class_.sort_by)
    return matches


def _listed_seats(
    class_: Class, entries: list[Entry], before: list[Seat], confirmed: Confirmed
) -> list[Seat]:
    """As they are to be, in the roster's order."""
    ids = {seat.school_id for seat in before} | {e.school_id for e in entries if not e.reason}
    listed = []
    for index, entry in enumerate(entries):
        if seat := entry.seat:
            takes_id = not seat.school_id or confirmed.same.get(index) == seat.id
            if takes_id and entry.school_id and entry.school_id not in ids:
                seat = seat._replace(school_id=entry.school_id)
                ids.add(entry.school_id)
            name = entry.name if confirmed.renames.get(index) == seat.id else seat.name
            listed.append(seat.named(name, entry.surname))
        elif not entry.reason:
            seat = service.new_seat(class_, entry.name)._replace(school_id=entry.school_id or None)
            listed.append(seat.named(entry.name, entry.surname))
    return listed


def _placed(listed: list[Seat], before: list[Seat]) -> list[Seat]:
    """The listed share out their own places, so a list of latecomers goes after the rest."""
    places = sorted(seat.place for seat in listed if seat.place is not None)
    last = max((seat.place or 0 for seat in before), default=0)
    places += range(last + 1, last + 1 + len(listed) - len(places))
    return [seat._replace(place=place) for seat, place in zip(listed, places, strict=True)]


def read_sort_by(text: str) -> SortBy:
    if text not in get_args(SortBy):
        raise Refusal(msg("Choose an order: name, surname or list."))
    return cast(SortBy, text)


def sort(player: Player, class_: Class, sort_by: SortBy) -> None:
    with changing_class(player, class_) as (tx, class_):
        _save(tx, class_, sort_by)


def _save(tx: Transaction, class_: Class, sort_by: SortBy) -> None:
    if sort_by != class_.sort_by:
        queries.note_new_order(tx, class_.id)
    class_queries.save(tx, class_._replace(sort_by=sort_by))
