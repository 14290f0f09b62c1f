"""What an assignment is made of. Times are milliseconds since 1970."""

import math
from collections import defaultdict
from collections.abc import Iterable
from functools import lru_cache
from typing import Literal, NamedTuple

from webapp.classroom.seats.models import Seat
from webapp.course.lessons import LESSONS
from webapp.engine import links
from webapp.engine.board import Board, Dealt
from webapp.engine.catalog import GAMES
from webapp.engine.labels import DEAL_NAMES, size_name
from webapp.engine.protocol import Deal, Status
from webapp.games.marks import Mark
from webapp.sentences import Text, msg, plural

State = Literal["todo", "started", "done", "missed"]
Phase = Literal["scheduled", "open", "closed"]
CheckKind = Literal["before", "after"]
Sight = Literal["set", "kept", "hidden"]

USUAL_WINS, USUAL_TRIES = 3, 10
"""What the form and the ready unit ask for."""

DEALS_OF_LUCK = {"gopher": ("classic",), "escape": ("fair", "classic")}
"""By game: those on which careful play can lose."""

_LEFT_OUT = "set", "kept"

# A markbook asks for each assignment's board several times.
_decoded = lru_cache(maxsize=1024)(links.decode)


def boards_label(game: str, preset: str | None, deal: Deal, boards: int, wins: int | None) -> Text:
    title, size, level = GAMES[game].TITLE, size_name(preset), DEAL_NAMES[deal]
    if wins:
        return plural(
            "Win {count} board of {game}: {size}, {level}",
            "Win {count} boards of {game}: {size}, {level}",
            wins,
            game=title,
            size=size,
            level=level,
        )
    return plural(
        "{count} board of {game}: {size}, {level}",
        "{count} boards of {game}: {size}, {level}",
        boards,
        game=title,
        size=size,
        level=level,
    )


class Assignment(NamedTuple):
    id: str = ""
    class_id: str = ""
    number: int = 0
    title: str | None = None
    """None if the host typed none."""
    lesson: str | None = None
    board_code: str | None = None
    """The link code of its first board, which is a secret. The others are of the same kind."""
    boards: int = 0
    """With `wins`, the most tries."""
    named: bool = False
    """The host drew that board, or gave its seed or link."""
    same: bool = False
    """Every student gets the same boards, in the same order."""
    guessable: bool = False
    """Students may have seen its boards: by a seed, a link, a round, or an earlier closing."""
    hints: bool = False
    everyone: bool = True
    week: int | None = None
    """Its place in the ready unit."""
    opens_at: int = 0
    deadline: int | None = None
    closed_at: int | None = None
    """When the host closed it by hand."""
    locks_class: bool = False
    """It has yet to lock the class, which it does on opening."""
    catch_up: bool = False
    """It comes first in a student's list."""
    wins: int | None = None
    """It is done once so many are won. With None, once every board is played."""
    check: CheckKind | None = None
    """A check has no lesson or board, and its `boards` are its puzzles."""

    @property
    def is_graded(self) -> bool:
        return self.check != "before"

    @property
    def may_need_luck(self) -> bool:
        """Of dealt boards. Whoever draws one is told in the editor."""
        board = self.board if self.board_code else None
        return isinstance(board, Dealt) and board.deal in DEALS_OF_LUCK[board.game]

    @property
    def may_be_won_blind(self) -> bool:
        """On a tiny or sparse board, blind moves are often all provable, and pass for reasoning."""
        if not self.board_code:
            return False
        board, small = self.board, GAMES[self.board.game].PRESETS["small"]
        area = small.width * small.height
        if not isinstance(board, Dealt):
            return len(board.layout.cells) < area
        width, height, hazards = board.size
        return hazards < small.hazards * max(width * height / area, 1)

    @property
    def goal(self) -> int:
        """How many wins earn a full score."""
        return self.wins or self.boards

    @property
    def has_secret_boards(self) -> bool:
        """Shared ones, which a second seat could scout."""
        return self.same and not self.guessable

    @property
    def board(self) -> Board:
        assert self.board_code
        return _decoded(self.board_code)

    @property
    def game(self) -> str | None:
        """None for a check, which has both."""
        if self.check:
            return None
        return LESSONS[self.lesson].game if self.lesson else self.board.game

    @property
    def name(self) -> str | Text:
        return self.title or self.label

    @property
    def label(self) -> Text:
        """What there is to do. It gives nothing hidden away."""
        if self.check:
            return msg("Opening check") if self.check == "before" else msg("Closing check")
        if self.lesson:
            return LESSONS[self.lesson].title
        board = self.board
        if not isinstance(board, Dealt):
            return msg("A drawn board of {game}", game=GAMES[board.game].TITLE)
        return boards_label(board.game, board.preset, board.deal, self.boards, self.wins)

    def phase(self, now: int) -> Phase:
        if self.closed_at is not None or (self.deadline is not None and self.deadline <= now):
            return "closed"
        return "open" if self.opens_at <= now else "scheduled"


class Work(NamedTuple):
    """Where one student stands in one assignment."""

    assignment_id: str
    seat_id: str
    state: State
    played: int
    """Finished games, or answered puzzles."""
    won: int
    """Or puzzles right. In a check it stays 0 until that is over."""
    assisted: int
    moves: int
    begun: bool
    """They have opened a board of it, or its lesson while it was in their view."""
    sight: Sight
    """Hidden until it opens. Kept if it is theirs only by their own terms."""
    extended_to: int | None
    """Their own deadline, if it is later than the class's."""
    brought: bool = False
    """It is done only because they brought its lesson to the class."""
    score: int | None = None
    """From 0 to 100, by `scores.rule`. None until it is started or due."""
    out_of_tries: bool = False
    """It is missed because every try was used without enough wins."""
    being_marked: bool = False
    """A win waits for its mark, and so is not in the score yet."""
    may_improve: bool = False
    """It is done without a full score, and there is still time and a way to raise that."""

    @property
    def in_view(self) -> bool:
        return self.sight != "hidden"

    @property
    def is_over(self) -> bool:
        return self.state in ("done", "missed")

    def has_more_time(self, now: int) -> bool:
        return (self.extended_to or 0) > now


class Result(NamedTuple):
    """A student's line in the ranking of shared boards."""

    work: Work
    explored: float
    """In whole boards, over those that are lost or unfinished."""
    winning_moves: int
    gambles: int | None
    """The needless ones. None until all its finished games are marked."""
    tries_needed: int | None = None
    """For the wins that were asked for, once it has them. No figure here counts a later try."""

    @property
    def order(self) -> tuple[float, ...]:
        """Playing on adds gambles and moves, so they only part those who did as much.

        A game that awaits its mark may hold gambles. Time does not count, so that a bot gains
        nothing from a quick network.
        """
        work = self.work
        done: tuple[float, ...] = -work.won, -work.played, -round(self.explored, 9)
        if self.tries_needed:
            done = -math.inf, self.tries_needed, 0
        return *done, math.inf if self.gambles is None else self.gambles, self.winning_moves


class Task(NamedTuple):
    """A line of a student's to-do list. The assignment has the dates that hold for them."""

    assignment: Assignment
    work: Work


class AssignedGame(NamedTuple):
    number: int
    game_id: str
    status: Status
    turn: int
    assisted: bool
    mark: Mark | None


class Effect(NamedTuple):
    """A student's state before and after a host's change. None is out of their view.

    If the two are the same and no score falls, they keep the work only because they had begun it.
    """

    before: State | None
    after: State | None
    lowers_score: bool = False


class Unconfirmed(Exception):
    """A change touches more students than its page had said, so it was not made."""

    def __init__(self, assignments: list[Assignment], touched: dict[Effect, list[Seat]]) -> None:
        self.assignments, self.touched = assignments, touched

    @property
    def count(self) -> int:
        return len({seat.id for seats in self.touched.values() for seat in seats})


def effects_between(before: Iterable[Work], after: Iterable[Work]) -> dict[Effect, set[str]]:
    """The ids of the students on whom a change has each effect."""
    old, new = (
        {(one.assignment_id, one.seat_id): one for one in side if one.in_view}
        for side in (before, after)
    )
    touched: dict[Effect, set[str]] = defaultdict(set)
    for key in old | new:
        was, is_ = old.get(key), new.get(key)
        effect = Effect(was.state if was else None, is_.state if is_ else None)
        if effect.before != effect.after or (was and is_ and (was.sight, is_.sight) == _LEFT_OUT):
            touched[effect].add(key[1])
        if was and is_ and (is_.score or 0) < (was.score or 0):
            touched[Effect(None, None, lowers_score=True)].add(key[1])
    return touched


def touched_by_switching(assignment: Assignment, given: Iterable[Work], now: int) -> int:
    """How many of these students are touched by closing it if it is open, or else by opening it."""
    phase = assignment.phase(now)
    if phase == "scheduled":
        return sum(not one.in_view for one in given)
    unfinished = (
        one.played < assignment.boards and not (assignment.wins and one.won >= assignment.wins)
        if assignment.boards
        else one.state != "done"
        for one in given
        if not one.has_more_time(now)
    )
    return sum(unfinished)
