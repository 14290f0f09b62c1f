"""From the fields of a form to an assignment, or to changes in one."""

from collections.abc import Collection, Mapping
from typing import get_args

from webapp.classroom.assignments.models import Assignment, CheckKind
from webapp.classroom.checks.paper import PUZZLES
from webapp.classroom.dates import as_opening, read_deadline, read_first_day
from webapp.classroom.rounds.service import may_be_known
from webapp.course.lessons import check_lesson
from webapp.engine.board import Dealt
from webapp.engine.playthrough import Playthrough
from webapp.engine.text import quoted, read_switch, tidy, whole_number
from webapp.errors import Refusal
from webapp.games.new_games import check_playable
from webapp.players.names import read_title
from webapp.sentences import Listed, msg, plural

MAX_BOARDS = 100

_KINDS = {"lesson": ("lesson",), "check": ("check",), "boards": ("game", "code", "layout", "seed")}
"""With the fields that ask for each."""


def kind_asked_for(fields: Mapping[str, str]) -> str:
    """One of `_KINDS`."""
    given = [kind for kind in _KINDS if any(fields.get(name, "").strip() for name in _KINDS[kind])]
    if len(given) != 1:
        raise Refusal(msg("An assignment is a lesson, some boards or a check. Give one of them."))
    return given[0]


def new_check(kind: CheckKind) -> Assignment:
    return Assignment(check=kind, boards=PUZZLES)


def of_check(fields: Mapping[str, str], now: int) -> Assignment:
    for kind in get_args(CheckKind):
        if kind == tidy(fields["check"]):
            return changed(new_check(kind), fields, now)
    kinds = Listed(get_args(CheckKind), "or")
    raise Refusal(msg("For {field}, give {choices}.", field=quoted("check"), choices=kinds))


def of_lesson(fields: Mapping[str, str], now: int) -> Assignment:
    lesson = check_lesson(tidy(fields["lesson"]))
    draft = Assignment(lesson=lesson, catch_up=read_switch(fields, "catch_up"))
    return changed(draft, fields, now)


def of_boards(first: Playthrough, fields: Mapping[str, str], now: int) -> Assignment:
    check_playable(first)
    guessable = may_be_known(fields)
    named = guessable or not isinstance(first.board, Dealt)
    same = read_switch(fields, "same") or named
    draft = Assignment(board_code=first.code, boards=1, named=named, same=same, guessable=guessable)
    return changed(draft, fields, now)


def given_to(draft: Assignment, seat_ids: Collection[str]) -> Assignment:
    """A lesson for a few students, with no deadline, is there for them to catch up."""
    catch_up = draft.catch_up or bool(seat_ids and draft.lesson and not draft.deadline)
    return draft._replace(everyone=not seat_ids, catch_up=catch_up)


def changed(assignment: Assignment, fields: Mapping[str, str], now: int) -> Assignment:
    """A blank date or count changes nothing. A blank title gives the usual one."""
    if "title" in fields:
        typed = fields["title"]
        assignment = assignment._replace(title=read_title(typed) if typed.strip() else None)
    if "hints" in fields and assignment.board_code:
        assignment = assignment._replace(hints=read_switch(fields, "hints"))
    if fields.get("boards", "").strip() and assignment.board_code:
        assignment = assignment._replace(boards=_read_count(fields["boards"], assignment))
    if assignment.board_code:
        assignment = _with_wins(assignment, fields)
    return with_lock(_with_dates(assignment, fields, now), fields)


def with_lock(assignment: Assignment, fields: Mapping[str, str]) -> Assignment:
    """Only secret shared boards are worth locking a class for."""
    locks = read_switch(fields, "locked") if "locked" in fields else assignment.locks_class
    return assignment._replace(locks_class=bool(locks and assignment.has_secret_boards))


def extension(assignment: Assignment, fields: Mapping[str, str], now: int) -> int:
    """One student's deadline, which can only give them more time than the class has."""
    deadline = read_deadline(fields, now)
    if deadline is None:
        raise Refusal(msg("Give the student’s new deadline."))
    if assignment.phase(now) == "closed":
        return deadline
    if assignment.deadline is None:
        raise Refusal(msg("This assignment has no deadline, so nobody needs more time."))
    if deadline <= assignment.deadline:
        raise Refusal(msg("An extension must end after the class’s deadline. Choose a later time."))
    return deadline


def _with_dates(assignment: Assignment, fields: Mapping[str, str], now: int) -> Assignment:
    if opens := read_first_day(fields, "opens", now):
        assignment = assignment._replace(opens_at=as_opening(opens))
    deadline = read_deadline(fields, now)
    if deadline or read_switch(fields, "no_deadline"):
        assignment = assignment._replace(deadline=deadline, closed_at=None)
    return check_order(assignment)


def check_order(assignment: Assignment) -> Assignment:
    if assignment.deadline and assignment.deadline <= assignment.opens_at:
        raise Refusal(msg("The deadline must come after the assignment opens."))
    return assignment


def _with_wins(assignment: Assignment, fields: Mapping[str, str]) -> Assignment:
    wins = assignment.wins
    if read_switch(fields, "no_wins"):
        wins = None
    elif (text := fields.get("wins", "")).strip() and not (wins := whole_number(text)):
        raise Refusal(
            msg(
                "The number of wins must be 1 to {most}, not {text}.",
                most=MAX_BOARDS,
                text=quoted(text),
            )
        )
    if wins and wins > assignment.boards:
        raise Refusal(
            plural(
                "Nobody can win {wins} boards in {count} try. Ask for fewer wins, or more boards.",
                "Nobody can win {wins} boards in {count} tries. "
                "Ask for fewer wins, or more boards.",
                assignment.boards,
                wins=wins,
            )
        )
    return assignment._replace(wins=wins)


def _read_count(text: str, assignment: Assignment) -> int:
    count = whole_number(text)
    if not count or count > MAX_BOARDS:
        raise Refusal(
            msg(
                "The number of boards must be 1 to {most}, not {text}.",
                most=MAX_BOARDS,
                text=quoted(text),
            )
        )
    if count > 1 and not isinstance(assignment.board, Dealt):
        raise Refusal(msg("A drawn board is one board. For more, choose a size and a level."))
    return count


def any_past(drafts: list[Assignment], now: int) -> bool:
    return any(one.phase(now) == "closed" for one in drafts)


def check_not_past(drafts: list[Assignment], now: int) -> None:
    if any_past(drafts, now):
        raise Refusal(msg("With that first day, some work would be overdue. Choose a later one."))
