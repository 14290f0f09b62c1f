"""The host's routes for assignments: setting them, changing them, and each student's work."""

from collections import Counter
from typing import get_args

from flask import redirect, request
from werkzeug.wrappers import Response

from webapp.classroom.assignments import copies, forms, scores, service
from webapp.classroom.assignments.markbook import markbook_of, standings, wait_for_class
from webapp.classroom.assignments.models import (
    USUAL_TRIES,
    USUAL_WINS,
    Assignment,
    CheckKind,
    Effect,
    Unconfirmed,
    touched_by_switching,
)
from webapp.classroom.checks import service as check_service
from webapp.classroom.checks.models import CheckPuzzle
from webapp.classroom.classes import service as class_service
from webapp.classroom.classes.models import Class
from webapp.classroom.seats import service as seat_service
from webapp.classroom.seats.models import Seat
from webapp.classroom.unit import service as unit_service
from webapp.classroom.unit.weeks import WEEKS
from webapp.course.lessons import LESSONS
from webapp.course.models import PuzzleRow
from webapp.engine.text import read_switch, whole_number
from webapp.errors import Missing, Refusal, UserError
from webapp.infra import clock
from webapp.players import sessions
from webapp.players.locales import zone_name_in, zone_names
from webapp.players.player import Player
from webapp.sentences import msg
from webapp.web.classroom.assignments.presenter import (
    ASSIGNMENT,
    games_json,
    hosts_json,
    leaderboard_json,
    list_json,
    mistake_json,
    mistake_values,
    task_json,
    work_json,
)
from webapp.web.classroom.blueprint import HOST, HostBlueprint
from webapp.web.classroom.checks.presenter import results_json, with_lessons
from webapp.web.classroom.classes.presenter import host_url
from webapp.web.classroom.editor import chosen_start
from webapp.web.formats import iso_time
from webapp.web.forms import request_key
from webapp.web.games.review import review_response
from webapp.web.leaderboards import waits_for_marks
from webapp.web.polling import polled
from webapp.web.responses import Json, accepted, json_response, page, wants_json
from webapp.web.urls import public_url

blueprint = HostBlueprint("assignments", __name__, url_prefix=f"{HOST}/assignments")
blueprint.add_app_template_global(zone_names)
blueprint.add_app_template_global(scores.rule, "score_rule")
blueprint.add_app_template_global(scores.is_lucky)

_STUDENT = f"{ASSIGNMENT}/students/<token:seat_id>"


@blueprint.get("")
def index(player: Player, class_: Class, error: UserError | None = None) -> Response:
    now = clock.now()
    markbook = markbook_of(player, class_, now)
    every = markbook.assignments
    if wants_json() and not error:
        return json_response(list_json(every, now))
    states = {one.id: Counter(work.state for _, work in markbook.given(one)) for one in every}
    week_phases = unit_service.week_phases(every, now)
    return page(
        "classroom/assignments/list.html",
        error,
        class_=class_,
        now=now,
        by_phase={
            phase: [one for one in every if one.phase(now) == phase]
            for phase in ("open", "scheduled", "closed")
        },
        states=states,
        weeks=WEEKS,
        lacks_checks=unit_service.lacks_checks(every, now),
        week_phases=week_phases,
        next_week=unit_service.week_to_move(week_phases),
        other_classes=[one for one in class_service.remembered(player) if one.id != class_.id],
        added=request.args.get("added", type=int),
        left_out=request.args.get("left_out", type=int),
        saved="saved" in request.args,
    )


@blueprint.route("/new", methods=["GET", "POST"])
def new(player: Player, class_: Class, error: Refusal | None = None) -> Response:
    """A post only fills it in, with the board that another form had chosen."""
    if request.method == "POST" and not error:
        sessions.renew(player)
    if wants_json() and not error:
        return json_response({"lessons": list(LESSONS), "max_boards": forms.MAX_BOARDS})
    return page(
        "classroom/assignments/new.html",
        error,
        class_=class_,
        lessons=list(LESSONS.values()) if "lesson" in request.values else None,
        seats=seat_service.all_seats(player, class_),
        chosen=set(_chosen_students()),
        checks=list(map(forms.new_check, get_args(CheckKind))) if "check" in request.values else [],
        chosen_check=request.values.get("check"),
        usual=Assignment(boards=USUAL_TRIES, wins=USUAL_WINS),
        most_boards=forms.MAX_BOARDS,
    )


@blueprint.post("")
def create(player: Player, class_: Class) -> Response:
    fields, students = request.form, _chosen_students()
    try:
        kind = forms.kind_asked_for(fields)
        if kind == "lesson":
            draft = service.draft_lesson(class_, fields)
        elif kind == "check":
            draft = service.draft_check(class_, fields)
        else:
            draft = service.draft_boards(player, class_, chosen_start(), fields)
        added = service.add(player, class_, [draft], fields, request_key(fields), students)
    except Refusal as refusal:
        return new(player, class_, refusal)
    return accepted(host_url(class_, ".index", added=1), hosts_json(added[0], clock.now()), 201)


@blueprint.post("/unit")
def add_unit(player: Player, class_: Class) -> Response:
    try:
        added = unit_service.add_unit(player, class_, request.form, request_key(request.form))
    except Refusal as refusal:
        return index(player, class_, refusal)
    url = host_url(class_, ".index", added=len(added))
    return accepted(url, list_json(added, clock.now()), 201)


@blueprint.post("/reschedule")
def move_unit(player: Player, class_: Class) -> Response:
    try:
        moved = unit_service.move_unit(player, class_, request.form, _told())
    except Unconfirmed as change:
        return _ask_first(class_, change, host_url(class_, ".index"))
    except Refusal as refusal:
        return index(player, class_, refusal)
    return accepted(host_url(class_, ".index", saved=1), list_json(moved, clock.now()))


@blueprint.post("/copy")
def copy(player: Player, class_: Class) -> Response:
    try:
        if read_switch(request.form, "preview"):
            plan, students = copies.preview_copy(player, class_, request.form)
            if wants_json():
                return json_response(_copy_json(plan))
            return page(
                "classroom/assignments/copy.html", class_=class_, copy=plan, students=students
            )
        made = copies.copy(player, class_, request.form, request_key(request.form))
    except (Refusal, Missing) as error:
        return index(player, class_, error)
    url = host_url(made.to, ".index", added=len(made.assignments), left_out=made.left_out or None)
    return accepted(url, _copy_json(made), 201)


@blueprint.get("/<any(unit, reschedule, copy):_action>")
def back_to_index(player: Player, class_: Class, _action: str) -> Response:
    """A refusal leaves one of these addresses in the bar."""
    return redirect(host_url(class_, ".index"))


@blueprint.get(ASSIGNMENT)
def show(player: Player, class_: Class, number: int, error: Refusal | None = None) -> Response:
    now = clock.now()
    if waits_for_marks():
        wait_for_class(player, class_)
    assignment, chosen = service.find_assignment(player, class_, number)
    given = service.everyones_work(player, assignment, now)
    table, seats = standings(player, assignment, given), seat_service.all_seats(player, class_)
    having = {seat.id for seat, _ in given}
    late = [s for s in seats if s.id not in having and (assignment.everyone or s.id in chosen)]
    revealed = service.is_revealed(player, assignment, now)
    link = public_url("own_assignments.show", code=class_.code, number=number)

    def answer(etag: str) -> Response:
        if wants_json() and not error:
            students = [{"id": s.id, "name": s.name} | work_json(w) for s, w in given]
            return json_response(
                hosts_json(assignment, now)
                | {
                    "students": students,
                    "leaderboard": leaderboard_json(table),
                    "student_url": link,
                }
            )
        return page(
            "classroom/assignments/one.html",
            error,
            class_=class_,
            assignment=assignment,
            now=now,
            etag=etag,
            link=link,
            given=given,
            table=table,
            seats=seats,
            late=late,
            revealed=revealed,
            touches=len(late) + touched_by_switching(assignment, [w for _, w in given], now),
            chosen=set(_chosen_students()) if "student" in request.form else chosen,
            most_boards=forms.MAX_BOARDS,
            saved="saved" in request.args,
        )

    shown = class_.name, class_.locked, class_.time_zone, [seat[:3] for seat in late], table
    extended = [done.has_more_time(now) for _, done in given]
    return polled((shown, assignment, assignment.phase(now), given, extended), answer)


@blueprint.post(ASSIGNMENT)
@blueprint.post(f"{ASSIGNMENT}/<any(close, reopen):action>")
def change(player: Player, class_: Class, number: int, action: str = "") -> Response:
    fields = request.form
    try:
        if action == "close":
            changed = service.close(player, class_, number, _told())
        elif action == "reopen":
            changed = service.reopen(player, class_, number, fields, _told())
        else:
            students = _chosen_students() if "student" in fields else None
            changed = service.change(player, class_, number, fields, students, _told())
    except Unconfirmed as asked:
        back = host_url(class_, ".show", number=number)
        return _ask_first(class_, asked, back, to_extend=_meant_to_extend(player, class_, asked))
    except Refusal as refusal:
        return show(player, class_, number, refusal)
    url = host_url(class_, ".show", number=number, saved=None if action else 1)
    return accepted(url, hosts_json(changed, clock.now()))


@blueprint.get(f"{ASSIGNMENT}/<any(close, reopen, delete):_action>")
def back_from_refusal(player: Player, class_: Class, number: int, _action: str) -> Response:
    """A refusal or a question leaves one of these addresses in the bar."""
    return redirect(host_url(class_, ".show", number=number))


@blueprint.post(f"{ASSIGNMENT}/delete")
def delete(player: Player, class_: Class, number: int) -> Response:
    try:
        service.delete(player, class_, number, _told())
    except Unconfirmed as asked:
        return _ask_first(class_, asked, host_url(class_, ".show", number=number), deleting=True)
    except Missing:
        # The first half of a double click has done it.
        if wants_json():
            raise
    return accepted(host_url(class_, ".index"), {"deleted": number})


@blueprint.get(_STUDENT)
def student(player: Player, class_: Class, number: int, seat_id: str) -> Response:
    now = clock.now()
    wait_for_class(player, class_)
    seat, task, games, slips = service.work_of(player, class_, number, seat_id, now)
    results = check_service.results(player, task)
    mistakes: list[PuzzleRow | CheckPuzzle] = [*slips, *(one for one in results if not one.correct)]
    if wants_json():
        return json_response(
            {"id": seat.id, "name": seat.name}
            | task_json(task, now)
            | {
                "games": games_json(games, with_marks=True),
                "mistakes": list(map(mistake_json, mistakes)),
            }
            | results_json(task, results)
        )
    return page(
        "classroom/assignments/work.html",
        class_=class_,
        now=now,
        seat=seat,
        assignment=task.assignment,
        work=task.work,
        games=games,
        mistakes=list(map(mistake_values, mistakes)),
        results=with_lessons(results),
    )


@blueprint.get(f"{_STUDENT}/extend")
def extension(
    player: Player, class_: Class, number: int, seat_id: str, error: Refusal | None = None
) -> Response:
    now = clock.now()
    assignment, _ = service.find_assignment(player, class_, number)
    seat = service.to_extend(player, assignment, seat_id)
    given = {one.id: done for one, done in service.everyones_work(player, assignment, now)}
    own = given.get(seat.id)
    if wants_json() and not error:
        extended_to = iso_time(own.extended_to if own else None)
        return json_response({"id": seat.id, "name": seat.name, "extended_to": extended_to})
    revealed = service.is_revealed(player, assignment, now)
    return page(
        "classroom/assignments/extension.html",
        error,
        class_=class_,
        now=now,
        assignment=assignment,
        seat=seat,
        work=own,
        revealed_to=sum(bool(done.begun) for done in given.values()) if revealed else 0,
    )


@blueprint.post(f"{_STUDENT}/extend")
def extend(player: Player, class_: Class, number: int, seat_id: str) -> Response:
    try:
        service.extend(player, class_, number, seat_id, request.form)
    except Refusal as refusal:
        return extension(player, class_, number, seat_id, refusal)
    now = clock.now()
    seat, task, *_ = service.work_of(player, class_, number, seat_id, now)
    own = hosts_json(task.assignment, now) | work_json(task.work)
    url = host_url(class_, ".show", number=number, saved=1)
    return accepted(url, {"id": seat.id, "name": seat.name} | own)


@blueprint.post(f"{_STUDENT}/close")
def end_extension(player: Player, class_: Class, number: int, seat_id: str) -> Response:
    service.end_extension(player, class_, number, seat_id)
    return accepted(host_url(class_, ".show", number=number, saved=1), {"extended_to": None})


@blueprint.get(f"{_STUDENT}/boards/<int(max=1000):board>/review")
def review(player: Player, class_: Class, number: int, seat_id: str, board: int) -> Response:
    seat, game = service.game_of(player, class_, number, seat_id, board)
    return review_response(
        game,
        url=host_url(class_, ".review", number=number, seat_id=seat_id, board=board),
        back_url=host_url(class_, ".student", number=number, seat_id=seat_id),
        back_words=msg("Back to the student’s work"),
        student_name=seat.name,
    )


def _copy_json(copy: copies.Copy) -> Json:
    return list_json(copy.assignments, clock.now()) | {"left_out": copy.left_out}


def _chosen_students() -> list[str]:
    return [seat_id for text in request.form.getlist("student") if (seat_id := text.strip())]


def _meant_to_extend(player: Player, class_: Class, change: Unconfirmed) -> Seat | None:
    """One student ticked, with a new deadline."""
    ticked = _chosen_students()
    if len(ticked) != 1 or not request.form.get("deadline") or change.assignments[0].everyone:
        return None
    return next((s for s in seat_service.all_seats(player, class_) if s.id in ticked), None)


def _told() -> int | None:
    """How many students the page said that its form touches. A program is never asked."""
    return None if wants_json() else whole_number(request.form.get("touches", ""))


def _ask_first(
    class_: Class,
    change: Unconfirmed,
    back_url: str,
    *,
    deleting: bool = False,
    to_extend: Seat | None = None,
) -> Response:
    """The page that says whom a change touches, before it is made."""
    grouped: dict[Effect, dict[Seat, None]] = {}
    for effect, seats in change.touched.items():
        grouped.setdefault(_as_worded(effect), {}).update(dict.fromkeys(seats))
    return page(
        "classroom/assignments/confirm.html",
        class_=class_._replace(time_zone=zone_name_in(request.form) or class_.time_zone),
        assignments=change.assignments,
        count=change.count,
        touched=[(effect, list(seats)) for effect, seats in grouped.items()],
        back_url=back_url,
        deleting=deleting,
        to_extend=to_extend,
    )


def _as_worded(effect: Effect) -> Effect:
    """Only a change from one state to another names them."""
    before, after, lowers_score = effect
    if lowers_score or (before and after and before != after):
        return effect
    return Effect(before and "todo", after and "todo")
