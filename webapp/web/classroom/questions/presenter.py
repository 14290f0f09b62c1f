"""A class question as pages, as JSON, and as forms name it."""

from collections.abc import Mapping
from dataclasses import asdict
from typing import Any, NamedTuple

from markupsafe import Markup

from webapp.classroom.questions.models import Seen, Tally
from webapp.classroom.questions.service import Shown, Turnout, solution_of
from webapp.course.answers import Answer, Claim
from webapp.course.puzzles import Puzzle
from webapp.engine.grid import Cell
from webapp.engine.protocol import View
from webapp.engine.text import read_number
from webapp.players.player import Player
from webapp.web.boards.close_ups import close_ups, groups, needs_close_ups
from webapp.web.boards.marks import Mark, Marks, layered
from webapp.web.boards.pointing import letter_marks, letters_for
from webapp.web.course.boards import asking_marks, claims_of, proof_of
from webapp.web.course.forms import asked_fields, fields_saying
from webapp.web.responses import Json

Values = dict[str, Any]

_READ_WHOLE = 16
"""The back row can read a board with no more columns or rows than this."""
_ZOOMED_SPAN = 7
_PHONE_REACH = 2
"""Any phone shows this many columns and rows on each side of the cell that it scrolls to."""
_FOCUSED = Markup('<span tabindex="-1" autofocus>{}</span>')


class TallyRow(NamedTuple):
    cell: Cell
    letter: str
    counts: dict[Claim, list[int]]
    """For each claim, how many made it in each vote."""
    truth: Claim | None
    """Once the viewer may know it."""


def room_values(player: Player, asked: tuple[Shown, Turnout] | None) -> Values | None:
    if asked is None:
        return None
    shown, turnout = asked
    return _values(player, shown) | {"turnout": turnout}


def wall_values(player: Player, asked: tuple[Shown, Turnout] | None) -> Values | None:
    values = room_values(player, asked)
    return values and _scrolled_to_the_question(values)


def student_values(player: Player, shown: Shown, own: Answer | None) -> Values:
    values, puzzle = _values(player, shown), shown.question.position.puzzle
    marks, view = values["marks"], values["view"]
    if shown.question.stage == "open":
        marks = layered(asking_marks(puzzle), values["lettered"])
    # A proof's steps have close-ups of their own.
    if _is_spread_out(puzzle, view) and not values["explanation"]:
        values["pieces"] = _pieces(puzzle, view, marks)
    else:
        values = _scrolled_to_the_question(values | {"marks": marks})
    return {
        "asked": values,
        "own": own,
        "fields": asked_fields(puzzle),
        "own_fields": fields_saying(puzzle, own) if own else {},
    }


def _values(player: Player, shown: Shown) -> Values:
    question, tallies, with_solution, off_the_wall = shown
    puzzle, view = question.position.puzzle, question.position.view()
    letters, claims = letters_for(puzzle.ask), claims_of(puzzle)
    lettered = letter_marks(letters)
    marks, right, explanation = layered(dict.fromkeys(letters, Mark("area")), lettered), None, None
    if with_solution:
        solution = solution_of(player, question)
        right = Answer(solution.safe, solution.hazard)
        if question.stage == "proof":
            explanation = proof_of(puzzle, solution, None, view)
            marks = explanation.marks
    rows = [
        TallyRow(
            cell,
            letter,
            {claim: [tally.saying(claim, cell) for tally in tallies] for claim in claims},
            right.claim(cell) if right else None,
        )
        for cell, letter in letters.items()
    ]
    return {
        "question": question,
        "off_the_wall": off_the_wall,
        "puzzle": puzzle,
        "view": view,
        "zoomed": _suits_a_zoom(puzzle, view),
        "marks": marks,
        "lettered": lettered,
        "rows": rows,
        "answered": [len(tally.answers) for tally in tallies],
        "right": right,
        "all_right": [tally.answers.count(right) for tally in tallies] if right else [],
        "explanation": explanation,
    }


def _suits_a_zoom(puzzle: Puzzle, view: View) -> bool:
    """The board is too large to read whole, and its letters are close together."""
    span = max(max(places) - min(places) + 1 for places in zip(*puzzle.ask, strict=True))
    return max(view.width, view.height) > _READ_WHOLE and span <= _ZOOMED_SPAN


def _is_spread_out(puzzle: Puzzle, view: View) -> bool:
    """A phone could not scroll the board so as to show every letter."""
    return needs_close_ups(view) and _reach(_middle(puzzle), puzzle) > _PHONE_REACH


def _middle(puzzle: Puzzle) -> Cell:
    return min(puzzle.ask, key=lambda cell: _reach(cell, puzzle))


def _reach(cell: Cell, puzzle: Puzzle) -> int:
    return max(max(abs(x - cell.x), abs(y - cell.y)) for x, y in puzzle.ask)


def _pieces(puzzle: Puzzle, view: View, marks: Marks) -> list[Markup]:
    """Each letter is in one piece. Grouping from the middle outwards keeps neighbours together."""
    outwards = sorted(
        puzzle.ask, key=lambda cell: sum(abs(x - cell.x) + abs(y - cell.y) for x, y in puzzle.ask)
    )
    found = groups(puzzle.game, view, outwards)
    return [
        piece
        for group in sorted(found, key=lambda group: min(map(puzzle.ask.index, group)))
        for piece in close_ups(puzzle.game, view, group, {cell: marks[cell] for cell in group})
    ]


def _scrolled_to_the_question(values: Values) -> Values:
    """The focus scrolls a large board's frame to a letter, with no script."""
    view: View = values["view"]
    if not needs_close_ups(view):
        return values
    marks: Marks = values["marks"]
    middle = _middle(values["puzzle"])
    focused = marks[middle]._replace(letter=_FOCUSED.format(marks[middle].letter))
    return values | {"marks": {**marks, middle: focused}}


def room_json(player: Player, asked: tuple[Shown, Turnout] | None) -> Json | None:
    if asked is None:
        return None
    shown, turnout = asked
    return _question_json(player, shown) | turnout._asdict()


def student_json(player: Player, shown: Shown, own: Answer | None) -> Json:
    return _question_json(player, shown) | {"answer": own._asdict() if own else None}


def _question_json(player: Player, shown: Shown) -> Json:
    question, tallies, with_solution, _ = shown
    position, solution = asdict(question.position), None
    if with_solution:
        marked = solution_of(player, question)
        solution = {
            "safe": marked.safe,
            "hazard": marked.hazard,
            "reason": marked.reason,
            "right": [one.answers.count(Answer(marked.safe, marked.hazard)) for one in tallies],
        }
    return {
        "id": question.id,
        "lesson": question.lesson,
        "round": question.round,
        "stage": question.stage,
        "vote": question.vote,
        **position.pop("puzzle"),
        **position,
        "tallies": [_tally_json(question.position.puzzle, tally) for tally in tallies],
        "solution": solution,
    }


def _tally_json(puzzle: Puzzle, tally: Tally) -> Json:
    cells = [
        {"cell": cell} | {claim: tally.saying(claim, cell) for claim in claims_of(puzzle)}
        for cell in puzzle.ask
    ]
    return {"answered": len(tally.answers), "cells": cells}


def seen_in(form: Mapping[str, str]) -> Seen:
    vote = read_number("vote", form["vote"]) if form.get("vote") else None
    return Seen(form.get("question_id") or None, vote)
