"""The host's side of an assignment: setting it, changing it, closing it and deleting it."""

import secrets
from collections.abc import Callable, Collection, Mapping, Sequence

from webapp.classroom.access import changing_class
from webapp.classroom.assignments import marking, terms
from webapp.classroom.assignments.models import Assignment
from webapp.classroom.models import Class
from webapp.classroom.queries import assignments, attempts, classes, seats, work
from webapp.classroom.rounds import hazards_key
from webapp.engine.playthrough import Playthrough
from webapp.errors import Missing, Refusal
from webapp.infra import clock
from webapp.infra.database import Transaction
from webapp.players import queries as session_queries
from webapp.players import receipts
from webapp.players.player import Player
from webapp.players.transactions import reading
from webapp.sentences import msg

MAX_ASSIGNMENTS = 500


def add(
    player: Player,
    class_: Class,
    drafts: Sequence[Assignment],
    key: str | None,
    seat_ids: Collection[str] = (),
) -> list[Assignment]:
    """With no `seat_ids` they are for everyone, late joiners too. A class gets the unit once."""
    with changing_class(player, class_) as (tx, class_):
        present = assignments.of_class(tx, class_.id)
        if any(one.week for one in present):
            drafts = [one for one in drafts if not one.week]
        first, last = class_.last_assignment + 1, class_.last_assignment + len(drafts)
        if earlier := receipts.earlier_result(
            tx,
            f"assignments:{class_.id}",
            key,
            new_id=f"{first} {last}",
            find=lambda numbers: _between(present, *map(int, numbers.split())) or None,
        ):
            return earlier
        if not drafts:
            raise Refusal(msg("That class has the unit already."))
        if len(present) + len(drafts) > MAX_ASSIGNMENTS:
            full = msg(
                "A class can have at most {most} assignments. Delete some, or host a new class.",
                most=MAX_ASSIGNMENTS,
            )
            raise Refusal(full, code="too_many_assignments")
        added = [
            draft._replace(
                id=secrets.token_hex(8),
                class_id=class_.id,
                number=number,
                everyone=not seat_ids,
                opens_at=draft.opens_at or clock.now(),
            )
            for number, draft in enumerate(drafts, start=first)
        ]
        for assignment in added:
            assignments.add(tx, assignment)
            _choose(tx, assignment, seat_ids)
        _note_change(tx, class_._replace(last_assignment=last))
    return added


def of_boards(
    player: Player, class_: Class, first: Playthrough, fields: Mapping[str, str]
) -> Assignment:
    """A draft, for `add`."""
    draft = terms.of_boards(first, fields, clock.now())
    with reading(player) as tx:
        seen = draft.named and (
            attempts.any_on_hazards(tx, class_.id, hazards_key(first))
            or any(one.board_code == first.code for one in assignments.of_class(tx, class_.id))
        )
    return draft._replace(guessable=draft.guessable or seen)


def change(
    player: Player,
    class_: Class,
    number: int,
    fields: Mapping[str, str],
    seat_ids: Collection[str] | None,
) -> Assignment:
    """`seat_ids` is None to leave its students as they are."""
    with changing_class(player, class_) as (tx, class_):
        before = find(tx, class_, number)
        after = terms.changed(before, fields, clock.now())
        if seat_ids is not None:
            after = after._replace(everyone=not seat_ids)
            _choose(tx, after, seat_ids)
        return _save(tx, class_, before, after)


def change_many(
    player: Player, class_: Class, changed: Callable[[list[Assignment]], list[Assignment]]
) -> list[Assignment]:
    """All or none. `changed` is given every assignment, and returns those that differ."""
    with changing_class(player, class_) as (tx, class_):
        before = {one.id: one for one in assignments.of_class(tx, class_.id)}
        return [_save(tx, class_, before[one.id], one) for one in changed([*before.values()])]


def close(player: Player, class_: Class, number: int) -> Assignment:
    with changing_class(player, class_) as (tx, class_):
        before, now = find(tx, class_, number), clock.now()
        if before.phase(now) == "closed":
            return before
        return _save(tx, class_, before, before._replace(closed_at=now))


def reopen(player: Player, class_: Class, number: int, fields: Mapping[str, str]) -> Assignment:
    """From now, even if it was to open later. A deadline that has passed is dropped."""
    with changing_class(player, class_) as (tx, class_):
        before, now = find(tx, class_, number), clock.now()
        deadline = before.deadline if (before.deadline or 0) > now else None
        after = before._replace(
            opens_at=min(before.opens_at, now), deadline=deadline, closed_at=None
        )
        return _save(tx, class_, before, terms.changed(after, fields, now))


def delete(player: Player, class_: Class, number: int) -> None:
    """With its games and their marks. Progress in a lesson belongs to the course, and stays."""
    with changing_class(player, class_) as (tx, class_):
        assignment = find(tx, class_, number)
        everyone = [seat.id for seat in seats.of_class(tx, class_.id)]
        for seat_id in everyone:
            session_queries.lock_held(tx, seat_id)
        players = work.seats_in(tx, assignment.id)
        assignments.remove(tx, assignment.id)
        for seat_id in players:
            marking.recount(tx, seat_id)
        _note_change(tx, class_)


def find(tx: Transaction, class_: Class, number: int) -> Assignment:
    if assignment := assignments.numbered(tx, class_.id, number):
        return assignment
    gone = msg("This class has no assignment {number}. It may have been deleted.", number=number)
    raise Missing(gone, code="no_such_assignment")


def _save(tx: Transaction, class_: Class, before: Assignment, after: Assignment) -> Assignment:
    now = clock.now()
    reopened = before.phase(now) == "closed" != after.phase(now)
    if reopened and after.same and work.seats_in(tx, after.id):
        after = after._replace(guessable=True)
    assignments.save(tx, after)
    # Counted after the save, which waits for any start that is under way.
    if after.boards < before.boards and after.boards < (reached := work.most_begun(tx, after.id)):
        raise Refusal(
            msg("A student has reached board {number}, so there cannot be fewer.", number=reached)
        )
    _note_change(tx, class_)
    return after


def _choose(tx: Transaction, assignment: Assignment, seat_ids: Collection[str]) -> None:
    if seat_ids and set(seat_ids) - {seat.id for seat in seats.of_class(tx, assignment.class_id)}:
        raise Refusal(msg("One of the chosen students is not in this class. Choose them again."))
    assignments.choose_seats(tx, assignment.id, set(seat_ids))


def _between(every: list[Assignment], first: int, last: int) -> list[Assignment]:
    return [one for one in every if first <= one.number <= last]


def _note_change(tx: Transaction, class_: Class) -> None:
    classes.save(tx, class_._replace(assignments_version=class_.assignments_version + 1))
