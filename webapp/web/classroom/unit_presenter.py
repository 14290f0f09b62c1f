"""The ready unit's plans and puzzles, as pages for paper and as JSON."""

from dataclasses import asdict
from itertools import accumulate
from typing import Any, NamedTuple

from markupsafe import Markup

from webapp.classroom.teaching_aids import TEACHING_AIDS
from webapp.classroom.unit import Boards, Week
from webapp.classroom.unit_plans import Plan
from webapp.classroom.unit_puzzles import Solved
from webapp.course.answers import Answer, Claim
from webapp.course.lessons import LESSONS
from webapp.course.puzzles import Puzzle
from webapp.engine.catalog import GAMES
from webapp.engine.grid import Cell
from webapp.engine.labels import DEAL_NAMES, size_name
from webapp.sentences import Percent, Text, compared, msg, plural
from webapp.web.board import Mark, Marks
from webapp.web.pointing import Letters, cells_in, lettered, letters_for

_SIGNS = {
    "safe": ("✓", msg("must be safe")),
    "hazard": ("✗", msg("must be dangerous")),
    "unknown": ("?", msg("cannot be told")),
}


class Asked(NamedTuple):
    letter: str
    claim: Claim
    """In a question of risk, the safest cell is the one that is "safe"."""
    risk: Percent | None


class PaperPuzzle(NamedTuple):
    title: Text
    puzzle: Puzzle
    unexplored: str
    """The symbols that are printed as empty cells."""
    asked: list[Asked]
    marks: Marks
    key_marks: Marks
    """The asked cells keep their letters, and every other cell that the proof names gets one."""
    proof: Markup


def plan_values(week: Week, plan: Plan) -> dict[str, Any]:
    ends = list(accumulate(stage.minutes for stage in plan.outline))
    return {
        "week": week.number,
        "title": week.title,
        "minutes": ends[-1],
        "aim": plan.aim,
        "idea": plan.idea,
        "outline": [
            {"start": end - minutes, "end": end, "activity": activity}
            for (minutes, activity), end in zip(plan.outline, ends, strict=True)
        ],
        "mistakes": [mistake._asdict() for mistake in plan.mistakes],
        "assignments": list(map(_name_of, week.work)),
        "easier": plan.easier,
        "harder": plan.harder,
        "look_for": plan.look_for,
    }


def puzzle_json(solved: Solved) -> dict[str, object]:
    return asdict(solved.puzzle) | {
        "lesson": solved.lesson,
        "safe": solved.answer.safe,
        "hazard": solved.answer.hazard,
        "risks": solved.risks,
        "reason": solved.answer.reason,
    }


def on_paper(solved: Solved) -> PaperPuzzle:
    puzzle, proof = solved.puzzle, solved.answer.reason
    letters, asked = letters_for(puzzle.ask), _asked(solved)
    named = letters_for(cells_in(proof), letters)
    return PaperPuzzle(
        title=LESSONS[solved.lesson].title,
        puzzle=puzzle,
        unexplored=TEACHING_AIDS[puzzle.game].unexplored,
        asked=asked,
        marks={cell: Mark("asked", letter=letter) for cell, letter in letters.items()},
        key_marks=_key_marks(solved, named),
        proof=lettered(proof, named),
    )


def _asked(solved: Solved) -> list[Asked]:
    answer, risks = Answer(solved.answer.safe, solved.answer.hazard), solved.risks
    percents = compared(risks or ())
    return [
        Asked(letter, answer.claim(cell), percents[risks[place]] if risks else None)
        for place, (cell, letter) in enumerate(letters_for(solved.puzzle.ask).items())
    ]


def _key_marks(solved: Solved, letters: Letters) -> Marks:
    puzzle, answer = solved.puzzle, solved.answer
    found: dict[Cell, Claim] = {
        cell: "hazard" if hazard else "safe" for cell, (_, hazard) in answer.settled_by.items()
    }
    if puzzle.question == "prove":
        found |= {cell: Answer(answer.safe, answer.hazard).claim(cell) for cell in puzzle.ask}
    marks = {}
    for cell, letter in letters.items():
        sign, label = _SIGNS[found[cell]] if cell in found else ("", None)
        marks[cell] = Mark("asked" if cell in puzzle.ask else "named", sign, label, letter)
    return marks


def _name_of(work: str | Boards) -> Text:
    if isinstance(work, str):
        return LESSONS[work].title
    return plural(
        "{count} board of {game} ({size}, {level})",
        "{count} boards of {game} ({size}, {level})",
        work.count,
        game=GAMES[work.game].TITLE,
        size=size_name(work.preset),
        level=DEAL_NAMES[work.deal],
    )
