"""The score of a piece of work, from 0 to 100: the rule in words, and the same rule as SQL.

It reads only running totals. They never fall, so playing on cannot lower a score.
"""

from typing import Literal

from sqlalchemy import ColumnElement, case, func

from webapp.classroom.assignments.models import Assignment
from webapp.classroom.assignments.tables import assignments, work
from webapp.classroom.checks import paper
from webapp.course.mastery import IN_A_ROW, NEEDED, OUT_OF, SOON
from webapp.games.marks import Mark
from webapp.sentences import Text, msg, plural

FULL, HELPED = 100, 50
"""What an unaided win and a helped one are worth."""
LEAST_ACCURACY = 0.35
"""A random walk wins about 1 small Escape board in 13, nearly always with less accuracy.

It is no higher, since one gamble in a reasoned walk can bring its accuracy down to 0.4.
"""

Win = Literal["unaided", "helped", "lucky"]

GOAL = func.coalesce(assignments.c.wins, assignments.c.boards)
_UNAIDED, _HELPED = (func.coalesce(column, 0) for column in work.c["unaided_wins", "helped_wins"])
_COUNTED = case((_UNAIDED + _HELPED < GOAL, _UNAIDED + _HELPED), else_=GOAL)
_OF_BOARDS = case(
    (_UNAIDED >= GOAL, FULL),
    # Adding half the divisor rounds to the nearest, alike in both databases.
    else_=(_UNAIDED * FULL + (_COUNTED - _UNAIDED) * HELPED + GOAL // 2) // GOAL,
)
_OF_A_CHECK = case((work.c.won > 1, (work.c.won - 1) * paper.POINTS), else_=0)


def score_of(confirmed: ColumnElement[bool], over: ColumnElement[bool]) -> ColumnElement[int]:
    """For a query that joins an assignment to a seat's `work`."""
    return case(
        # A running score would tell which answers were right.
        (
            assignments.c.check.is_not(None),
            case(((assignments.c.check == "after") & over, _OF_A_CHECK)),
        ),
        (assignments.c.lesson.is_(None), _OF_BOARDS),
        (confirmed, FULL),
        else_=0,
    )


def is_lucky(mark: Mark) -> bool:
    """Of a won game. A guess that was forced on the player is never held against them."""
    return mark.gambles > 0 and (mark.accuracy or 0) < LEAST_ACCURACY


def kind_of_win(mark: Mark, assisted: bool) -> Win:
    return "lucky" if is_lucky(mark) else "helped" if assisted else "unaided"


def rule(assignment: Assignment) -> Text:
    """The one sentence that teacher and student both see."""
    if not assignment.is_graded:
        return msg("This check is not graded: it only shows where each student starts.")
    if assignment.check:
        return paper.SCORE_RULE
    if assignment.lesson:
        return msg(
            "Mastering the lesson in time scores 100, and anything less scores 0: get {right} of "
            "the last {latest} puzzles right, or {run} in a row "
            "if it takes more than {soon} puzzles.",
            right=NEEDED,
            latest=OUT_OF,
            soon=SOON,
            run=IN_A_ROW,
        )
    return plural(
        "{count} win scores 100, but a win with hints counts half, "
        "and a win mostly by guessing counts nothing.",
        "The best {count} wins share 100 equally, but a win with hints counts half, "
        "and a win mostly by guessing counts nothing.",
        assignment.goal,
    )
