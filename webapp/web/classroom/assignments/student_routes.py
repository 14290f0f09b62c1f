"""A student's routes for assignments: all of them, one of them, and on to its next step."""

from contextlib import suppress

from flask import Blueprint, redirect, render_template, request, url_for
from markupsafe import Markup
from werkzeug.wrappers import Response

from webapp.classroom.assignments import service
from webapp.classroom.assignments.markbook import standings, wait_for_student
from webapp.classroom.assignments.policy import WAITS_FOR_A_CLASSMATE, AssignmentPolicy
from webapp.classroom.assignments.tasks import all_tasks, next_step, opening_time, own_task
from webapp.classroom.checks import service as check_service
from webapp.classroom.codes import read_code
from webapp.classroom.live_pages import service as live_pages
from webapp.classroom.seats import lessons
from webapp.classroom.seats.service import held_seats
from webapp.course import studying
from webapp.engine.text import read_switch
from webapp.errors import Missing, Refusal, TooMany, WrongTime
from webapp.games.game import Game
from webapp.infra import clock
from webapp.sentences import msg
from webapp.web.classroom.assignments.presenter import (
    ASSIGNMENT,
    games_json,
    leaderboard_json,
    task_json,
)
from webapp.web.classroom.checks import student_routes as check_routes
from webapp.web.classroom.checks.presenter import results_json, with_lessons
from webapp.web.classroom.classes import student_routes as class_student_routes
from webapp.web.course.routes import puzzle_started
from webapp.web.games.presenter import PageExtras, page_extras, started
from webapp.web.leaderboards import top_and_own
from webapp.web.polling import take_turns
from webapp.web.responses import json_response, page, redirect_gets, wants_json
from webapp.web.sessions import current_player

blueprint = Blueprint("own_assignments", __name__, url_prefix="/classes/<code>/assignments")
take_turns(blueprint, "code")
redirect_gets(blueprint, f"{ASSIGNMENT}/next", to="own_class.show")


@blueprint.get("")
def index(code: str) -> Response:
    player, now = current_player(), clock.now()
    seat = live_pages.seat_status(player, code, now).seat
    tasks = all_tasks(player, seat, now)
    if wants_json():
        return json_response({"assignments": [task_json(one, now) for one in tasks]})
    return page("classroom/assignments/own_list.html", seat=seat, listed=tasks, now=now)


@blueprint.get(ASSIGNMENT)
def show(code: str, number: int) -> Response:
    """Its address is the link that a teacher posts."""
    player, now = current_player(), clock.now()
    try:
        seat, task = own_task(player, code, number)
    except Missing as error:
        if wants_json():
            raise
        return _without_the_assignment(code, number, error)
    wait_for_student(player, task.work)
    if task.work.being_marked:
        seat, task = own_task(player, code, number)
    assignment, games = task.assignment, service.games_in(player, task.work)
    results = check_service.results(player, task)
    table, revealed = [], not assignment.same or service.is_revealed(player, assignment, now)
    if assignment.same and seat.show_leaderboard:
        table = standings(player, assignment, service.everyones_work(player, assignment, now))
    if wants_json():
        return json_response(
            task_json(task, now)
            | {
                "games": games_json(games, with_marks=revealed),
                "leaderboard": leaderboard_json(table) if seat.show_leaderboard else None,
            }
            | results_json(task, results)
        )
    return page(
        "classroom/assignments/own.html",
        seat=seat,
        offer=lessons.offer(player, seat.id),
        now=now,
        assignment=assignment,
        work=task.work,
        games=games,
        results=with_lessons(results),
        revealed=revealed,
        waits=WAITS_FOR_A_CLASSMATE if assignment.phase(now) == "closed" else None,
        table=top_and_own(table, seat.id),
    )


def _without_the_assignment(code: str, number: int, error: Missing) -> Response:
    player = current_player()
    seat = next((one for one in held_seats(player) if one.class_code == read_code(code)), None)
    if seat is None:
        return redirect(url_for("join.form"))
    opens_at = opening_time(player, seat, number)
    return page("classroom/assignments/not_theirs.html", error, seat=seat, opens_at=opens_at)


@blueprint.post(f"{ASSIGNMENT}/next")
def go_on(code: str, number: int) -> Response:
    """A page asks for `idea_first`, so that nobody meets a puzzle unprepared."""
    player, idea_first = current_player(), "idea_first" in request.form and not wants_json()
    try:
        step = next_step(player, code, number, again=read_switch(request.form, "again"))
        if step is None and not idea_first:
            return check_routes.go_on(code, number)
    except (Missing, Refusal, TooMany, WrongTime) as error:
        return class_student_routes.show(code, error)
    if isinstance(step, Game):
        return started(step)
    if step is None:
        return redirect(url_for(".show", code=code, number=number), 303)
    if idea_first:
        return redirect(url_for("course.lesson", lesson=step.id), 303)
    return puzzle_started(studying.start(player, step))


@page_extras(AssignmentPolicy)
def _bar(game: Game) -> PageExtras:
    policy, work = game.policy, None
    assert isinstance(policy, AssignmentPolicy)
    status, etag = class_student_routes.status_for_bar(policy.class_code, policy.now)
    # The host may have taken it off this student's list since the game began.
    with suppress(Missing):
        work = own_task(current_player(), policy.class_code, policy.assignment.number)[1].work
    over = game.view.status != "playing"
    bar = render_template(
        "classroom/assignments/bar.html",
        assignment=policy.assignment,
        work=work,
        over=over,
        now=policy.now,
        seat=status.seat,
        calls=live_pages.calls_of(status.seat, status.round, status.latest, policy.now),
        etag=etag,
    )
    if policy.phase != "open" and over and not policy.revealed:
        note = WAITS_FOR_A_CLASSMATE
    elif policy.phase != "open":
        note = msg("This assignment is closed.")
    elif over:
        note = msg("The review opens when the assignment closes.")
    else:
        note = msg("Hints and odds are off in this assignment.")
    extras = PageExtras(banner=Markup(bar), coach_note=note, free_play=False)
    if work and work.state == "started":
        url = url_for(
            "own_assignments.go_on", code=policy.class_code, number=policy.assignment.number
        )
        return extras._replace(onward=(url, msg("Next board")), onward_posts=True)
    if work and policy.assignment.wins:
        url = url_for(
            "own_assignments.show", code=policy.class_code, number=policy.assignment.number
        )
        return extras._replace(onward=(url, msg("See your score")))
    url = url_for("own_class.show", code=policy.class_code)
    return extras._replace(onward=(url, msg("Back to the class")))
