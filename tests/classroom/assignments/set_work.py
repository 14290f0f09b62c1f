"""Short cuts for setting assignments and doing them."""

from datetime import UTC, datetime

from tests.support import learning
from tests.support.sql import run_sql
from webapp.coach.catalog import COACHES
from webapp.engine import saved
from webapp.infra import clock

EASY = {"game": "gopher", "preset": "small", "deal": "easy"}


def assign(teacher, **fields):
    """Its number. With no lesson or game, easy boards."""
    kind = {} if fields.keys() & {"lesson", "game"} else EASY
    return teacher.do("/assignments", **kind | fields)["number"]


def in_days(days):
    return datetime.fromtimestamp((clock.now() + days * clock.DAY) / 1000, UTC).isoformat()


def go_on(student, number=1, **fields):
    return student.post(f"{student.class_page}/assignments/{number}/next", **fields)


def next_game(student, number=1):
    answer = go_on(student, number)
    assert answer.status_code == 201, answer.text
    return answer.json


def states(student):
    listed = student.get(student.class_page).json["assignments"]
    return {one["number"]: one["state"] for one in listed}


def seat_id(teacher, name):
    return teacher.student(name)["id"]


def row_of(teacher, name):
    (row,) = [one for one in teacher.see("/markbook")["students"] if one["name"] == name]
    return row


def stored(student, view):
    """The game as the server has it, layout and all."""
    rows = run_sql(
        student.client.application, "SELECT saved FROM games WHERE id = :id", id=view["id"]
    )
    return saved.load(bytes(rows[0][0]))


def reason_out(student, view):
    """Plays the coach's moves without asking the site, so the game is not assisted."""
    while view["status"] == "playing":
        hint = COACHES[view["game"]].hint(stored(student, view).view(reveal=False))
        view = student.play(view, str(hint.move))
    return view


def lose(student, view):
    y, x = divmod(stored(student, view).layout.cells.index("*"), view["width"])
    return student.play(view, f"{x} {y}")


def click_at_random(student, view, chance):
    while view["status"] == "playing":
        cells = [
            (x, y) for y, row in enumerate(view["rows"]) for x, s in enumerate(row) if s == "+"
        ]
        view = student.play(view, "{} {}".format(*chance.choice(cells)))
    return view


def master(student, lesson=learning.FIRST):
    learning.work(student, "1111", lesson)
