"""Pages for paper.

A browser prints a page's address in the margin, so these take the host's secret as a posted field
and stand at addresses that are safe to hand out. A key is a page of its own, asked for with
`answers`, so that printing a sheet for the whole class does not hand it out too.
"""

import re
from dataclasses import asdict
from itertools import accumulate
from typing import Any, NamedTuple

from flask import Blueprint, request
from markupsafe import Markup
from werkzeug.wrappers import Response

from webapp.classroom.checks.report import report_of
from webapp.classroom.classes.models import Class
from webapp.classroom.classes.service import as_host
from webapp.classroom.printouts import make_example, make_puzzle_sheet, make_worksheet, parts_of
from webapp.classroom.rounds import service as round_service
from webapp.classroom.seats import service as seat_service
from webapp.classroom.teaching_aids import TEACHING_AIDS
from webapp.classroom.unit.plans import PLANS, Plan
from webapp.classroom.unit.puzzles import Solved
from webapp.classroom.unit.weeks import Boards, Week, read_week
from webapp.coach.catalog import COACHES
from webapp.coach.proofs.lines import findings_in
from webapp.course.answers import Answer, Claim
from webapp.course.lessons import LESSONS
from webapp.course.mastery import NEEDED, OUT_OF
from webapp.course.puzzles import Puzzle
from webapp.engine import links
from webapp.engine.board import Dealt
from webapp.engine.labels import label_of
from webapp.engine.playthrough import Playthrough
from webapp.engine.text import read_switch, whole_number
from webapp.errors import Refusal
from webapp.players import sessions
from webapp.sentences import Percent, Text, compared, msg
from webapp.web.boards.marks import Mark, Marks
from webapp.web.boards.pointing import Letters, cells_in, lettered, letters_for
from webapp.web.classroom.checks.presenter import report_json, report_values
from webapp.web.classroom.editor import chosen_start
from webapp.web.classroom.rounds.host_routes import board_form_again
from webapp.web.classroom.seats.presenter import card_url, seat_json
from webapp.web.guards import TokenConverter
from webapp.web.languages import answer_in
from webapp.web.responses import Json, json_response, page, wants_json
from webapp.web.sessions import current_player
from webapp.web.urls import public_url

blueprint = Blueprint("printouts", __name__, url_prefix="/print")

_SIGNS = {
    "safe": ("✓", msg("must be safe")),
    "hazard": ("✗", msg("must be dangerous")),
    "unknown": ("?", msg("cannot be told")),
}
_SAFE, _DANGEROUS = (Mark("proved", *_SIGNS[claim]) for claim in ("safe", "hazard"))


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


@blueprint.post("/seats")
def seat_slips() -> Response:
    class_ = _posted_class()
    answer_in(class_.language)
    seats = seat_service.all_seats(current_player(), class_)
    cards = [(seat, card_url(class_, seat)) for seat in seats]
    if wants_json():
        students = [seat_json(seat) | {"card_url": url} for seat, url in cards]
        return json_response({"students": students})
    return page(
        "classroom/printouts/seat_slips.html",
        class_=class_,
        cards=cards,
        address=public_url("join.form"),
    )


@blueprint.post("/worksheet")
def worksheet() -> Response:
    """Of a `round`'s board, or of any board that could open one."""
    class_ = _posted_class()
    try:
        start = _posted_start(class_)
    except Refusal as refusal:
        return board_form_again(current_player(), class_, refusal)
    answer_in(class_.language)
    view, answer_key, proved_safe, hint = make_worksheet(current_player(), start)
    if wants_json():
        cells = [{"x": x, "y": y, "safe": safe} for (x, y), safe in proved_safe.items()]
        return json_response({"rows": view.rows, "layout": start.layout.rows, "proved": cells})
    name, parts = start.board.game, parts_of(view.width, view.height)
    return page(
        "classroom/printouts/worksheet.html",
        class_=class_,
        game_name=name,
        label=label_of(start.board),
        deal=start.board.deal if isinstance(start.board, Dealt) else None,
        view=view,
        standing=COACHES[name].describe(view),
        key=answer_key,
        proved={cell: _SAFE if safe else _DANGEROUS for cell, safe in proved_safe.items()},
        board_parts=parts,
        proved_parts=[part for part in parts if any(map(part.holds, proved_safe))],
        hint=hint,
        aids=TEACHING_AIDS[name],
        drawing="\n".join(start.layout.rows) if "layout" in request.form else None,
        answers=read_switch(request.form, "answers"),
        same_paper=_fields_for(start),
    )


@blueprint.post("/plan")
def plan() -> Response:
    """A week's lesson plan from the ready unit."""
    class_, week = _posted_class(), _posted_week()
    answer_in(class_.language)
    week_plan = PLANS[week.number]
    example = make_example(current_player(), week_plan.example)
    values = _plan_values(week, week_plan)
    if wants_json():
        return json_response(values | {"example": _puzzle_json(example)})
    values |= {"example": _on_paper(example), "needed": NEEDED, "out_of": OUT_OF}
    return page("classroom/printouts/unit_plan.html", class_=class_, **values)


@blueprint.post("/puzzles")
def puzzles() -> Response:
    """A week's puzzle sheet, or its answer key."""
    class_, week = _posted_class(), _posted_week()
    answer_in(class_.language)
    sheet = make_puzzle_sheet(current_player(), class_, week)
    heading = {"week": week.number, "title": week.title}
    if wants_json():
        return json_response(heading | {"puzzles": list(map(_puzzle_json, sheet))})
    return page(
        "classroom/printouts/unit_puzzles.html",
        class_=class_,
        puzzles=list(map(_on_paper, sheet)),
        answers=read_switch(request.form, "answers"),
        same_paper={"week": week.number},
        **heading,
    )


def _fields_for(start: Playthrough) -> dict[str, str]:
    """The same board again. The posted fields may have asked for a random one."""
    if "round" in request.form:
        return {"round": request.form["round"]}
    if "layout" in request.form:
        return {"game": start.board.game, "layout": "\n".join(start.layout.rows)}
    return {"code": links.encode(start.board)}


@blueprint.post("/checks")
def checks() -> Response:
    """The report on the class's checks, for a head of department."""
    class_ = _posted_class()
    answer_in(class_.language)
    chosen = request.form.get("before", ""), request.form.get("after", "")
    report = report_of(current_player(), class_, *chosen)
    if wants_json():
        return json_response(report_json(report))
    return page("classroom/checks/paper.html", **report_values(class_, report))


def _posted_class() -> Class:
    player, key = current_player(), request.form.get("host", "")
    class_ = as_host(player, key if re.fullmatch(TokenConverter.regex, key) else "")
    sessions.renew(player)
    return class_


def _posted_start(class_: Class) -> Playthrough:
    if "round" not in request.form:
        return chosen_start()
    player, number = current_player(), min(whole_number(request.form["round"]) or 0, 10**6)
    return round_service.starting_position(player, round_service.find_round(player, class_, number))


def _posted_week() -> Week:
    return read_week(request.form.get("week", ""))


def _plan_values(week: Week, plan: Plan) -> dict[str, Any]:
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


def _puzzle_json(solved: Solved) -> Json:
    return asdict(solved.puzzle) | {
        "lesson": solved.lesson,
        "safe": solved.answer.safe,
        "hazard": solved.answer.hazard,
        "risks": list(solved.answer.risks.values()) or None,
        "reason": solved.answer.reason,
    }


def _on_paper(solved: Solved) -> PaperPuzzle:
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
    answer, risks = Answer(solved.answer.safe, solved.answer.hazard), solved.answer.risks
    percents = compared(risks.values())
    return [
        Asked(letter, answer.claim(cell), percents[risks[cell]] if risks else None)
        for cell, letter in letters_for(solved.puzzle.ask).items()
    ]


def _key_marks(solved: Solved, letters: Letters) -> Marks:
    marks = {cell: Mark("named", letter=letter) for cell, letter in letters.items()}
    for cell, hazard in findings_in(solved.answer.reason).items():
        if cell in letters:
            marks[cell] = Mark("named", *_SIGNS["hazard" if hazard else "safe"], letters[cell])
    for cell, (letter, claim, risk) in zip(solved.puzzle.ask, _asked(solved), strict=True):
        if risk:
            marks[cell] = Mark("asked risk", risk, msg("{risk} risk", risk=risk), letter)
        else:
            marks[cell] = Mark("asked", *_SIGNS[claim], letter)
    return marks


def _name_of(work: str | Boards) -> Text:
    return LESSONS[work].title if isinstance(work, str) else work.label
