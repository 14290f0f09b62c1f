"""The host's side of an assignment: setting it, changing it, and following the work on it.

`told` is how many students the host's page said that a change would touch. One that touches more
raises `Unconfirmed`, and is not made. With None it is made at once.
"""

import secrets
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import NamedTuple

from webapp.classroom import dates
from webapp.classroom.assignments import forms, queries, work_states
from webapp.classroom.assignments.models import (
    AssignedGame,
    Assignment,
    Effect,
    Task,
    Unconfirmed,
    Work,
    effects_between,
)
from webapp.classroom.classes import queries as class_queries
from webapp.classroom.classes.models import Class
from webapp.classroom.classes.service import changing_class, lock_if_due
from webapp.classroom.rounds import queries as round_queries
from webapp.classroom.rounds.service import hazards_key
from webapp.classroom.seats import queries as seat_queries
from webapp.classroom.seats.models import Seat
from webapp.classroom.seats.service import find_seat
from webapp.course import queries as course_queries
from webapp.course.models import PuzzleRow
from webapp.engine.playthrough import Playthrough
from webapp.engine.text import read_switch
from webapp.errors import Missing, Refusal
from webapp.games.game import Game, get_game
from webapp.infra import clock
from webapp.infra.database import Transaction
from webapp.players import queries as session_queries
from webapp.players import receipts
from webapp.players.locales import zone_name_in
from webapp.players.player import Player
from webapp.players.transactions import reading
from webapp.sentences import msg

MAX_ASSIGNMENTS = 500
MISTAKES_SHOWN = 5


class StudentWork(NamedTuple):
    seat: Seat
    task: Task
    games: list[AssignedGame]
    mistakes: list[PuzzleRow]
    """The latest wrong answers in a lesson."""


def draft_lesson(class_: Class, fields: Mapping[str, str]) -> Assignment:
    return forms.of_lesson(dates.in_class_zone(fields, class_), clock.now())


def draft_check(class_: Class, fields: Mapping[str, str]) -> Assignment:
    return forms.of_check(dates.in_class_zone(fields, class_), clock.now())


def draft_boards(
    player: Player, class_: Class, first: Playthrough, fields: Mapping[str, str]
) -> Assignment:
    draft = forms.of_boards(first, dates.in_class_zone(fields, class_), clock.now())
    with reading(player) as tx:
        seen = draft.named and (
            round_queries.any_on_hazards(tx, class_.id, hazards_key(first))
            or any(one.board_code == first.code for one in queries.of_class(tx, class_.id))
        )
    return draft._replace(guessable=True, locks_class=False) if seen else draft


def add(
    player: Player,
    class_: Class,
    drafts: Sequence[Assignment],
    fields: Mapping[str, str],
    key: str | None,
    seat_ids: Collection[str] = (),
) -> list[Assignment]:
    """With no `seat_ids` they are for everyone, late joiners too."""
    with _changing(player, class_, fields) as (tx, class_):
        present = queries.of_class(tx, class_.id)
        first = class_.last_assignment + 1

        def added_before(numbers: str) -> list[Assignment] | None:
            least, most = map(int, numbers.split())
            return [one for one in present if least <= one.number <= most] or None

        if earlier := receipts.earlier_result(
            tx,
            f"assignments:{class_.id}",
            key,
            new_id=f"{first} {class_.last_assignment + len(_new_to(present, drafts))}",
            find=added_before,
        ):
            return earlier
        added = [forms.given_to(one, seat_ids) for one in placed(class_, present, drafts)]
        for assignment in added:
            queries.add(tx, assignment)
            _choose(tx, assignment, seat_ids)
        class_queries.save(tx, class_._replace(last_assignment=added[-1].number))
    return added


def placed(
    class_: Class, present: list[Assignment], drafts: Sequence[Assignment]
) -> list[Assignment]:
    """The drafts as they would be added after those that are `present`."""
    drafts = _new_to(present, drafts)
    if not drafts:
        raise Refusal(msg("That class has the unit already."))
    if len(present) + len(drafts) > MAX_ASSIGNMENTS:
        full = msg(
            "A class can have at most {most} assignments. Delete some, or host a new class.",
            most=MAX_ASSIGNMENTS,
        )
        raise Refusal(full, code="too_many_assignments")
    return [
        draft._replace(
            id=secrets.token_hex(8),
            class_id=class_.id,
            number=number,
            opens_at=draft.opens_at or clock.now(),
        )
        for number, draft in enumerate(drafts, start=class_.last_assignment + 1)
    ]


def _new_to(present: list[Assignment], drafts: Sequence[Assignment]) -> list[Assignment]:
    """A class gets the unit's work once, and each of its checks once."""
    parts_had = {one.check for one in present if one.week}
    return [one for one in drafts if not (one.week and one.check in parts_had)]


def _choose(tx: Transaction, assignment: Assignment, seat_ids: Collection[str]) -> None:
    if seat_ids and set(seat_ids) - {
        seat.id for seat in seat_queries.of_class(tx, assignment.class_id)
    }:
        raise Refusal(msg("One of the chosen students is not in this class. Choose them again."))
    queries.choose_seats(tx, assignment.id, set(seat_ids))


# How everyone is doing, and one student's work and mistakes.


def find_assignment(player: Player, class_: Class, number: int) -> tuple[Assignment, set[str]]:
    """With the ids of its chosen students."""
    with reading(player) as tx:
        assignment = _find(tx, class_, number)
        return assignment, queries.chosen_seats(tx, class_.id)[assignment.id]


def _find(tx: Transaction, class_: Class, number: int) -> Assignment:
    if assignment := queries.numbered(tx, class_.id, number):
        return assignment
    gone = msg("This class has no assignment {number}. It may have been deleted.", number=number)
    raise Missing(gone, code="no_such_assignment")


def everyones_work(player: Player, assignment: Assignment, now: int) -> list[tuple[Seat, Work]]:
    with reading(player) as tx:
        everyone = seat_queries.of_class(tx, assignment.class_id)
        by_seat = {one.seat_id: one for one in work_states.of_assignment(tx, assignment.id, now)}
    return [(seat, by_seat[seat.id]) for seat in everyone if seat.id in by_seat]


def is_revealed(player: Player, assignment: Assignment, now: int) -> bool:
    """Whether students can see and review its shared boards."""
    with reading(player) as tx:
        return work_states.is_revealed(tx, assignment.id, now)


def work_of(player: Player, class_: Class, number: int, seat_id: str, now: int) -> StudentWork:
    with reading(player) as tx:
        lesson, seat = _find(tx, class_, number).lesson, find_seat(tx, class_.id, seat_id)
        task = work_states.task(tx, seat.id, number, now)
        wrong = course_queries.mistakes(tx, seat.id, lesson, MISTAKES_SHOWN) if lesson else []
    if task is None:
        raise _not_given(seat.name, number)
    return StudentWork(seat, task, games_in(player, task.work), wrong)


def _not_given(name: str, number: int) -> Missing:
    other = msg("“{name}” does not have assignment {number}.", name=name, number=number)
    return Missing(other, code="no_such_assignment")


def games_in(player: Player, done: Work) -> list[AssignedGame]:
    with reading(player) as tx:
        return queries.games_of(tx, done.assignment_id, done.seat_id)


def game_of(
    player: Player, class_: Class, number: int, seat_id: str, board: int
) -> tuple[Seat, Game]:
    """Finished or not. Raises BadSave."""
    with reading(player) as tx:
        assignment, seat = _find(tx, class_, number), find_seat(tx, class_.id, seat_id)
        if game_id := queries.game_id(tx, assignment.id, seat.id, board):
            return seat, get_game(tx, seat.id, game_id)
    absent = msg("“{name}” has not reached board {number}.", name=seat.name, number=board)
    raise Missing(absent, code="no_such_game")


# Changing an assignment that has been set.


def change(
    player: Player,
    class_: Class,
    number: int,
    fields: Mapping[str, str],
    seat_ids: Collection[str] | None,
    told: int | None,
) -> Assignment:
    """`seat_ids` is None to leave its students as they are."""
    with _changing(player, class_, fields) as (tx, class_):
        before = _find(tx, class_, number)
        after = forms.changed(before, dates.in_class_zone(fields, class_), clock.now())
        with _keeping_work(tx, [before], told):
            if read_switch(fields, "everyone"):
                after = after._replace(everyone=True)
                _choose(tx, after, ())
            elif seat_ids is not None:
                # If its chosen students have left the class, an empty list changes nothing.
                had_some = before.everyone or queries.chosen_seats(tx, class_.id)[before.id]
                to_all = not seat_ids and had_some and "everyone" not in fields
                after = after._replace(everyone=bool(to_all))
                _choose(tx, after, seat_ids)
            _save(tx, after)
        return _find(tx, class_, number)


def change_many(
    player: Player,
    class_: Class,
    changed: Callable[[list[Assignment]], list[Assignment]],
    fields: Mapping[str, str],
    told: int | None,
) -> list[Assignment]:
    """All or none. `changed` is given every assignment, and returns those that differ."""
    with _changing(player, class_, fields) as (tx, class_):
        before = {one.id: one for one in queries.of_class(tx, class_.id)}
        after = changed([*before.values()])
        with _keeping_work(tx, [before[one.id] for one in after], told):
            for assignment in after:
                _save(tx, assignment)
        return [_find(tx, class_, one.number) for one in after]


def close(player: Player, class_: Class, number: int, told: int | None) -> Assignment:
    """Extensions run on."""
    with _changing(player, class_, {}) as (tx, class_):
        assignment, now = _find(tx, class_, number), clock.now()
        if assignment.phase(now) != "closed":
            with _keeping_work(tx, [assignment], told):
                _save(tx, assignment._replace(closed_at=now))
        return _find(tx, class_, number)


def reopen(
    player: Player, class_: Class, number: int, fields: Mapping[str, str], told: int | None
) -> Assignment:
    """From now, even if it was to open later. A deadline that has passed is dropped."""
    with _changing(player, class_, fields) as (tx, class_):
        before, now = _find(tx, class_, number), clock.now()
        deadline = before.deadline if (before.deadline or 0) > now else None
        after = before._replace(
            opens_at=min(before.opens_at, now), deadline=deadline, closed_at=None
        )
        with _keeping_work(tx, [before], told):
            _save(tx, forms.changed(after, dates.in_class_zone(fields, class_), now))
        return _find(tx, class_, number)


def to_extend(player: Player, assignment: Assignment, seat_id: str) -> Seat:
    with reading(player) as tx:
        return _to_extend(tx, assignment, seat_id)


def extend(
    player: Player, class_: Class, number: int, seat_id: str, fields: Mapping[str, str]
) -> None:
    """Gives one student a later deadline, even one who joined after the work had closed."""
    with _changing(player, class_, fields) as (tx, class_):
        assignment = _find(tx, class_, number)
        seat = _to_extend(tx, assignment, seat_id)
        deadline = forms.extension(assignment, dates.in_class_zone(fields, class_), clock.now())
        with _keeping_work(tx, [assignment], None):
            work_states.extend(tx, assignment.id, seat.id, deadline)


def _to_extend(tx: Transaction, assignment: Assignment, seat_id: str) -> Seat:
    """The student must have the assignment, or have missed it only by joining late."""
    seat = find_seat(tx, assignment.class_id, seat_id)
    if (
        assignment.everyone
        or seat.id in queries.chosen_seats(tx, assignment.class_id)[assignment.id]
        or work_states.task(tx, seat.id, assignment.number, clock.now())
    ):
        return seat
    raise _not_given(seat.name, assignment.number)


def end_extension(player: Player, class_: Class, number: int, seat_id: str) -> None:
    with _changing(player, class_, {}) as (tx, class_):
        assignment, seat = _find(tx, class_, number), find_seat(tx, class_.id, seat_id)
        task = work_states.task(tx, seat.id, number, now := clock.now())
        if task and task.work.has_more_time(now):
            with _keeping_work(tx, [assignment], None):
                if task.work.begun:
                    work_states.extend(tx, assignment.id, seat.id, now)
                else:
                    # Or a late joiner would have missed what was never theirs.
                    work_states.forget_own_terms(tx, assignment.id, seat.id)


def delete(player: Player, class_: Class, number: int, told: int | None) -> None:
    """With its games and their marks. Progress in a lesson belongs to the course, and stays.

    `told` counts the students who have begun it.
    """

    def remove_work(tx: Transaction, seat_id: str) -> None:
        class_queries.lock(tx, class_.id)
        session_queries.lock_held(tx, seat_id)
        if seat_queries.find(tx, class_.id, "id", seat_id):
            queries.remove_work(tx, assignment.id, seat_id)
            queries.recount(tx, seat_id)

    with changing_class(player, class_) as (tx, class_):
        assignment = _find(tx, class_, number)
        given = work_states.of_assignment(tx, assignment.id, clock.now())
        begun = [one for one in given if one.begun]
        _check_told(tx, [assignment], effects_between(begun, []), told)
        # Or a student whose work goes first could play the same boards again.
        queries.save(tx, assignment._replace(closed_at=assignment.closed_at or clock.now()))
        players = work_states.seats_in(tx, assignment.id)
    player.site.database.delete_in_batches(players, remove_work)
    with _changing(player, class_, {}) as (tx, class_):
        for seat in seat_queries.of_class(tx, class_.id):
            session_queries.lock_held(tx, seat.id)
        # Someone with an extension may have begun meanwhile.
        for seat_id in work_states.seats_in(tx, assignment.id):
            remove_work(tx, seat_id)
        queries.remove(tx, assignment.id)


@contextmanager
def _changing(
    player: Player, class_: Class, fields: Mapping[str, str]
) -> Iterator[tuple[Transaction, Class]]:
    """The class remembers a zone that the fields give, and locks if the change opens boards."""
    with changing_class(player, class_) as (tx, class_):
        class_ = class_._replace(
            time_zone=zone_name_in(fields) or class_.time_zone,
            assignments_version=class_.assignments_version + 1,
        )
        class_queries.save(tx, class_)
        yield tx, class_
        if changed := class_queries.find(tx, "id", class_.id):
            lock_if_due(tx, changed)


@contextmanager
def _keeping_work(tx: Transaction, edited: list[Assignment], told: int | None) -> Iterator[None]:
    """Around every change to assignments. Work that was begun stays, whatever the change is."""
    for assignment in edited:
        queries.lock(tx, assignment.id)
    now, by_id = clock.now(), {one.id: one for one in edited}
    before = work_states.of_assignments(tx, edited, now)
    revealed = {one.id for one in edited if work_states.is_revealed(tx, one.id, now)}
    for work in before:
        if work.begun:
            work_states.keep(tx, by_id[work.assignment_id], work)
    yield
    class_id = edited[0].class_id if edited else ""
    changed = [one for one in queries.of_class(tx, class_id) if one.id in by_id]
    for one in changed:
        in_play_again = one.id in revealed and not work_states.is_revealed(tx, one.id, now)
        if in_play_again and work_states.seats_in(tx, one.id):
            queries.save(tx, one._replace(guessable=True, locks_class=False))
    after = work_states.of_assignments(tx, edited, now)
    _check_told(tx, changed, effects_between(before, after), told)


def _check_told(
    tx: Transaction, changed: list[Assignment], touched: dict[Effect, set[str]], told: int | None
) -> None:
    if told is not None and len(set[str]().union(*touched.values())) > told:
        everyone = seat_queries.of_class(tx, changed[0].class_id)
        named = {effect: [s for s in everyone if s.id in ids] for effect, ids in touched.items()}
        raise Unconfirmed(changed, named)


def _save(tx: Transaction, assignment: Assignment) -> None:
    if assignment.boards < (reached := work_states.most_begun(tx, assignment.id)):
        raise Refusal(
            msg("A student has reached board {number}, so there cannot be fewer.", number=reached)
        )
    queries.save(tx, assignment)
    if assignment.closed_at is None:
        work_states.drop_overtaken_extensions(tx, assignment)
