"""Assignments and the work on them as JSON, and a student's mistakes as a page shows them."""

from collections.abc import Iterable
from typing import Any

from webapp.classroom.assignments.growth import Growth
from webapp.classroom.assignments.markbook import Advice
from webapp.classroom.assignments.models import AssignedGame, Assignment, Result, Task, Work
from webapp.classroom.checks.models import CheckPuzzle
from webapp.course.answers import Answer
from webapp.course.models import PuzzleRow
from webapp.course.puzzles import mark, view_of
from webapp.engine.board import Dealt
from webapp.engine.labels import label_of
from webapp.games.ranking import Standing
from webapp.web.boards.pointing import explain, letters_for
from webapp.web.course.presenter import checked_cells
from webapp.web.formats import iso_time
from webapp.web.games.review import tries_json
from webapp.web.responses import Json

ASSIGNMENT = "/<int(max=1000000):number>"


def _assignment_json(assignment: Assignment, now: int) -> Json:
    """For students too."""
    board = assignment.board if assignment.board_code else None
    return {
        "number": assignment.number,
        "title": assignment.name,
        "lesson": assignment.lesson,
        "check": assignment.check,
        "game": assignment.game,
        "board": board and label_of(board),
        "deal": board.deal if isinstance(board, Dealt) else None,
        "boards": assignment.boards if board else None,
        "wins": assignment.wins,
        "same": bool(assignment.same),
        "hints": bool(assignment.hints),
        "phase": assignment.phase(now),
        "opens": iso_time(assignment.opens_at),
        "deadline": iso_time(assignment.deadline),
    }


def hosts_json(assignment: Assignment, now: int) -> Json:
    return _assignment_json(assignment, now) | {
        "everyone": bool(assignment.everyone),
        "secret": not assignment.guessable,
        "week": assignment.week,
    }


def list_json(assignments: Iterable[Assignment], now: int) -> Json:
    return {"assignments": [hosts_json(one, now) for one in assignments]}


def work_json(work: Work) -> Json:
    figures: Json = {
        "state": work.state,
        "played": work.played,
        "won": work.won,
        "score": work.score,
    }
    if work.being_marked:
        figures["being_marked"] = True
    if work.brought:
        figures["brought"] = True
    return figures | {"extended_to": iso_time(work.extended_to)} if work.extended_to else figures


def task_json(task: Task, now: int) -> Json:
    return _assignment_json(task.assignment, now) | work_json(task.work)


def leaderboard_json(table: Iterable[Standing[Result]]) -> list[Json]:
    return [
        {
            "place": place,
            "name": who.name,
            "played": work.played,
            "wins": work.won,
            "explored": work.won + explored,
            "gambles": gambles,
            "moves": work.moves,
            "assisted": work.assisted,
        }
        for place, who, (work, explored, _, gambles, _) in table
    ]


def games_json(games: Iterable[AssignedGame], *, with_marks: bool) -> list[Json]:
    return [
        {
            "number": game.number,
            "id": game.game_id,
            "status": game.status,
            "turn": game.turn,
            "assisted": bool(game.assisted),
            "accuracy": game.mark.accuracy if game.mark and with_marks else None,
            "gambles": game.mark.gambles if game.mark and with_marks else None,
        }
        for game in games
    ]


def growth_json(growth: Growth, *, unmarked: bool = False) -> Json:
    parts = map(tries_json, growth)
    overall, first, latest = map(dict.fromkeys, parts) if unmarked else parts
    return overall | {"first": first, "latest": latest}


def advice_json(advice: Iterable[Advice]) -> list[Json]:
    return [
        {
            "lesson": one.lesson.id,
            "not_mastered": [seat.id for seat in one.behind],
            "to_assign": [seat.id for seat in one.to_assign],
        }
        for one in advice
    ]


def mistake_values(row: PuzzleRow | CheckPuzzle) -> dict[str, Any]:
    assert row.answer
    puzzle, view = row.puzzle, view_of(row.puzzle)
    marked = mark(puzzle, *row.answer)
    return {
        "number": row.number,
        "puzzle": puzzle,
        "view": view,
        "checked": checked_cells(puzzle, row.answer, marked),
        "explanation": explain(puzzle.game, view, marked.reason, letters=letters_for(puzzle.ask)),
    }


def mistake_json(row: PuzzleRow | CheckPuzzle) -> Json:
    assert row.answer
    marked = mark(row.puzzle, *row.answer)
    return {
        "rows": row.puzzle.rows,
        "ask": row.puzzle.ask,
        "said": row.answer._asdict(),
        "answer": Answer(marked.safe, marked.hazard)._asdict(),
        "reason": marked.reason,
    }
