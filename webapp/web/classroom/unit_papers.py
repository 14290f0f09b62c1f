"""The ready unit on paper: a week's lesson plan, and its puzzle sheet with the answer key."""

from flask import Blueprint, request
from werkzeug.wrappers import Response

from webapp.classroom.unit import Week, read_week
from webapp.classroom.unit_plans import PLANS
from webapp.classroom.worksheets import make_example, make_puzzle_sheet
from webapp.course.mastery import NEEDED, OUT_OF
from webapp.web.classroom import unit_presenter
from webapp.web.classroom.printing import posted_class
from webapp.web.errors import page
from webapp.web.languages import answer_in
from webapp.web.responses import json_response, wants_json
from webapp.web.sessions import current_player

blueprint = Blueprint("unit_papers", __name__, url_prefix="/print")


@blueprint.post("/plan")
def plan() -> Response:
    class_, week = posted_class(), _posted_week()
    answer_in(class_.language)
    week_plan = PLANS[week.number]
    example = make_example(current_player(), week_plan.example)
    values = unit_presenter.plan_values(week, week_plan)
    if wants_json():
        return json_response(values | {"example": unit_presenter.puzzle_json(example)})
    values |= {"example": unit_presenter.on_paper(example), "needed": NEEDED, "out_of": OUT_OF}
    return page("classroom/unit_plan.html", class_=class_, **values)


@blueprint.post("/puzzles")
def puzzles() -> Response:
    class_, week = posted_class(), _posted_week()
    answer_in(class_.language)
    sheet = make_puzzle_sheet(current_player(), class_, week)
    heading = {"week": week.number, "title": week.title}
    if wants_json():
        return json_response(heading | {"puzzles": list(map(unit_presenter.puzzle_json, sheet))})
    on_paper = list(map(unit_presenter.on_paper, sheet))
    return page("classroom/unit_puzzles.html", class_=class_, puzzles=on_paper, **heading)


def _posted_week() -> Week:
    return read_week(request.form.get("week", ""))
