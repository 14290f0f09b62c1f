"""A question to the whole class, from asking it to putting it away."""

import random
from collections import Counter
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.classroom.questions.asking import (
    PROVE,
    SAFEST,
    a_slip,
    ask,
    cells_of,
    lose_a_round,
    on_the_wall,
    seen_by,
    send,
    truth,
)
from tests.classroom.school import Poller, Teacher
from tests.support.player import Player
from tests.support.sql import count_rows, run_sql
from webapp.infra import clock
from webapp.infra.database import Transaction

both_databases = pytest.mark.both_databases


def refusal(response):
    return response.status_code, response.json["code"]


def control(teacher, step, **fields):
    return teacher.post(f"{teacher.host}/questions/{step}", **fields)


def stored(app):
    return count_rows(app, "class_questions"), count_rows(app, "class_answers")


def counts_on(page):
    """For each cell and each claim, the count in each vote."""
    return [
        [[int(count.text) for count in box.select(".bar b")] for box in row.select("td")]
        for row in page.select("#tally tbody tr")
    ]


@both_databases
@pytest.mark.parametrize("lesson", [PROVE, SAFEST, "escape-wrap", "escape-risk"])
def test_both_tallies_count_what_was_sent(teacher, lesson):
    students, dice = [teacher.admit(f"Zq{number}") for number in range(7)], random.Random(lesson)
    question = ask(teacher, lesson)
    cells, right, proving = cells_of(question), truth(question), question["question"] == "prove"
    claims = ["safe", "hazard", "unknown"] if proving else ["safe"]

    def vote(voters):
        said, all_right = Counter(), 0
        for number, student in enumerate(voters):
            own = {c: dice.choice(claims) for c in (cells if proving else [dice.choice(cells)])}
            fields = {claim: [c for c in own if own[c] == claim] for claim in right}
            fields = fields if number % 3 else right
            assert send(student, **fields).status_code == 200
            said.update(
                (cell, next((claim for claim in fields if cell in fields[claim]), "unknown"))
                for cell in cells
            )
            all_right += fields == right
        wall = on_the_wall(teacher)
        assert (wall["answered"], wall["students"]) == (len(voters), 7)
        teacher.do("/questions/tally")
        return said, all_right

    first, right_at_first = vote(students[:6])
    teacher.do("/questions/again")
    second, right_at_last = vote(students[2:])
    teacher.do("/questions/proof")

    expected = [[[first[c, claim], second[c, claim]] for claim in claims] for c in cells]
    for shown in (on_the_wall(teacher), seen_by(students[0]), teacher.see()["question"]):
        one, two = (tally["cells"] for tally in shown["tallies"])
        pairs = zip(one, two, strict=True)
        assert [[[a[claim], b[claim]] for claim in claims] for a, b in pairs] == expected
        assert shown["solution"]["right"] == [right_at_first, right_at_last]
    for path in (teacher.host, f"{students[0].class_page}/question", teacher.screen):
        page = students[0].visit(path)
        assert counts_on(page) == expected
        ticked = [
            ["right" in box["class"] for box in row("td")] for row in page.select("#tally tbody tr")
        ]
        sure = right["safe"] + right["hazard"]
        assert ticked == [
            [c in right[claim] if claim in right else c not in sure for claim in claims]
            for c in cells
        ]
    assert f"{right_at_first} of 6 at first, then {right_at_last} of 5" in students[0].text
    assert "Zq" not in students[0].response.text


def test_nothing_is_shown_before_its_time(teacher, ada, bo):
    question = ask(teacher)
    pages = (teacher.screen, f"{ada.class_page}/question")

    def everything():
        answers = [read(path) for path in pages for read in (ada.client.get, ada.get)]
        return [(answer.text, answer.headers["ETag"]) for answer in answers]

    def check(tallies, proof):
        for path in pages:
            shown, page = ada.get(path).json["question"], ada.visit(path)
            assert (len(shown["tallies"]), bool(shown["solution"])) == (tallies, proof)
            assert {len(box) for row in counts_on(page) for box in row} <= {tallies}
            for telling in (".steps", ".mark-drawn", "#tally .right", "[class*=mark-step]"):
                assert bool(page.select(telling)) == proof

    for vote in (1, 2):
        send(bo, **truth(question))
        before = everything()
        send(bo, **a_slip(question))
        assert everything() == before
        assert len(teacher.see("/questions")["question"]["tallies"]) == vote
        check(vote - 1, proof=False)
        teacher.do("/questions/tally")
        check(vote, proof=False)
        teacher.do("/questions/again" if vote == 1 else "/questions/proof")
    check(2, proof=True)


@both_databases
def test_a_lesson_by_the_pages_alone(teacher, ada, bo):
    teacher.visit(teacher.host)
    teacher.submit("Ask", lesson="escape-digit")
    question = seen_by(ada)
    right, page = truth(question), f"{ada.class_page}/question"
    radios = {
        f"at {cell}": next((claim for claim in right if cell in right[claim]), "unknown")
        for cell in cells_of(question)
    }
    ada.visit(page)
    ada.submit("Send", **dict.fromkeys(radios, "hazard"))
    assert {one["value"] for one in ada.page.select("#answer [checked]")} == {"hazard"}
    ada.submit("Change my answer", **radios)
    bo.visit(page)
    teacher.visit(teacher.host)
    assert "1 of 2 has answered" in teacher.text
    teacher.submit("Show the tally")

    bo.submit("Send", **radios)
    assert bo.response.status_code == 409 and "came after the tally" in bo.text
    ada.visit(page)
    assert "Right!" not in ada.text
    teacher.submit("Show the proof")
    ada.visit(page)
    assert "Right!" in ada.text
    assert {one["state"] for one in ada.get("/learn").json["lessons"]} == {"new"}
    teacher.submit("Put it away")
    ada.visit(page)
    assert ada.url.endswith(ada.class_page) and seen_by(ada) is None


def test_a_wrong_answer_is_told_so_and_a_second_vote_starts_blank(teacher, ada):
    question = ask(teacher, SAFEST)
    send(ada, **a_slip(question))
    (chosen,) = ada.visit(f"{ada.class_page}/question").select("#answer [checked]")
    assert [chosen["value"]] == a_slip(question)["safe"]
    teacher.do("/questions/tally")
    teacher.do("/questions/again")
    assert not ada.visit(ada.url).select("#answer [checked]")
    teacher.do("/questions/tally")
    teacher.do("/questions/proof")
    assert ada.visit(ada.url).select_one("#verdict").text == "Not quite."


@both_databases
def test_double_posts_and_stale_buttons_are_harmless(teacher, ada):
    teacher.visit(teacher.host)
    _, action, fields = teacher.form_of("Ask")
    question = teacher.post(action, **fields).json["question"]
    send(ada, **truth(question))
    again = teacher.post(action, **fields).json["question"]
    assert (again["id"], again["answered"]) == (question["id"], 1)

    first = {"question_id": question["id"], "vote": 1}
    for step in ("again", "proof"):
        assert refusal(control(teacher, step, **first)) == (409, "question_open")
    for step, state in (("tally", (1, "tally")), ("again", (2, "open"))):
        for _ in range(2):
            now = control(teacher, step, **first).json["question"]
            assert (now["vote"], now["stage"]) == state
    for step in ("tally", "proof"):
        assert refusal(control(teacher, step, **first)) == (409, "stale_question")
    assert refusal(send(ada, **first)) == (409, "stale_question")
    control(teacher, "tally")
    assert refusal(control(teacher, "again")) == (409, "cannot_ask_again")
    for step in ("proof", "proof", "tally"):
        assert control(teacher, step).json["question"]["stage"] == "proof"

    following = ask(teacher)
    for step in ("tally", "again", "proof", "close"):
        assert refusal(control(teacher, step, **first)) == (409, "stale_question")
    assert refusal(send(ada, **first)) == (409, "stale_question")
    assert teacher.see("/questions")["question"] == following
    for _ in range(2):
        assert control(teacher, "close", question_id=following["id"]).json == {"question": None}
    assert refusal(control(teacher, "tally")) == refusal(send(ada)) == (409, "no_question")


def test_a_stale_page_shows_the_question_as_it_is_now(teacher, ada):
    radios = {f"at {cell}": "safe" for cell in cells_of(ask(teacher))}
    teacher.visit(teacher.host)
    ada.visit(f"{ada.class_page}/question")
    ask(teacher)
    for person, button, typed in ((teacher, "Show the tally", {}), (ada, "Send", radios)):
        person.submit(button, **typed)
        assert person.response.status_code == 409 and "an earlier question" in person.text
        assert not person.page.select("#answer [checked]")
        assert person.visit(person.url).select_one("#class-question")


@pytest.mark.parametrize(
    ("fields", "status", "words"),
    [
        ({}, 422, "Give either a lesson"),
        ({"lesson": PROVE, "round": 1, "position": 1}, 422, "Give either a lesson"),
        ({"round": 1}, 422, "Give either a lesson"),
        ({"lesson": "knitting"}, 422, "no lesson called “knitting”"),
        ({"round": "one", "position": 1}, 422, "For round, give a whole number"),
        ({"round": 1, "position": 0}, 422, "no position 0"),
        ({"round": 1, "position": 4}, 422, "no position 4"),
        ({"round": 2, "position": 1}, 404, "has no round 2"),
        ({"round": 10**17, "position": 1}, 422, "ended rounds"),
    ],
)
@both_databases
def test_a_refused_question_leaves_the_last_one_up(teacher, ada, fields, status, words):
    lose_a_round(teacher, ada)
    send(ada, **truth(ask(teacher)))
    before = seen_by(ada)
    answer = teacher.post(f"{teacher.host}/questions", **fields)
    assert answer.status_code == status and words in answer.json["error"]
    assert seen_by(ada) == before


def test_a_refused_answer_keeps_the_last_one_and_what_was_chosen(teacher, ada):
    question = ask(teacher)
    cell = cells_of(question)[0]
    before = send(ada, **truth(question)).json["question"]
    for fields, words in (
        ({"safe": "99 99"}, "does not ask about 99 99"),
        ({"safe": cell, "hazard": cell}, "in both lists"),
        ({"vote": "x"}, "For vote"),
    ):
        answer = send(ada, **fields)
        assert answer.status_code == 422 and words in answer.json["error"]
    assert seen_by(ada) == before
    ada.visit(f"{ada.class_page}/question")
    ada.submit("Change my answer", vote="x", **{f"at {c}": "hazard" for c in cells_of(question)})
    assert {one["value"] for one in ada.page.select("#answer [checked]")} == {"hazard"}


def test_only_its_own_class_reaches_a_question(app, teacher, ada):
    question, other = ask(teacher), Teacher(app)
    outsider = other.admit("Cy")
    for visitor in (outsider, Player(app)):
        assert refusal(visitor.get(f"{ada.class_page}/question")) == (404, "not_seated")
        assert refusal(visitor.post(f"{ada.class_page}/question/answer")) == (404, "not_seated")
    assert refusal(control(other, "tally", question_id=question["id"])) == (409, "no_question")
    screen_as_host = teacher.screen.replace("/screen/", "/host/")
    assert refusal(ada.post(f"{screen_as_host}/questions/tally")) == (404, "no_such_class")


@both_databases
def test_a_live_round_takes_the_screens(app, teacher, ada):
    lose_a_round(teacher, ada)
    send(ada, **truth(ask(teacher)))
    teacher.open(lobby=1)
    assert (seen_by(ada), on_the_wall(teacher), stored(app)) == (None, None, (0, 0))
    for action in ("start", "pause", "end"):
        assert not teacher.visit(teacher.host).select(".ask-form")
        for fields in ({"lesson": PROVE}, {"round": 1, "position": 1}):
            answer = teacher.post(f"{teacher.host}/questions", **fields)
            assert refusal(answer) == (409, "round_not_ended")
        teacher.do(f"/rounds/{action}")
    assert teacher.do("/questions", round=1, position=1)["question"]["round"] == 1


def test_a_question_calls_a_student_from_an_ended_rounds_board(teacher, ada):
    teacher.open()
    game = ada.begin()
    teacher.do("/rounds/end")
    question = ask(teacher)
    call = ada.visit(f"/games/{game['id']}").select_one("#round-bar [data-question]")
    assert call["data-question"] == question["id"]


def test_the_projectors_own_slide_keeps_the_answer_until_the_proof(teacher, ada):
    lose_a_round(teacher, ada)
    slide = f"{teacher.screen}/rounds/1/questions/1"
    teacher.do("/questions", round=1, position=1)
    for step in ("tally", "proof"):
        assert ada.get(slide).status_code == 200
        assert refusal(ada.get(f"{slide}?answer=1")) == (409, "question_open")
        teacher.do(f"/questions/{step}")
    assert ada.get(f"{slide}?answer=1").json["reason"]


@both_databases
def test_answers_go_with_their_student_their_question_and_their_class(app, teacher, ada, bo):
    for _ in range(2):
        question = ask(teacher)
        assert stored(app) == (1, 0)
        for student in (ada, bo, ada):
            send(student, **truth(question))
        assert stored(app) == (1, 2)
    teacher.do("/questions/tally")
    page = Poller(bo, f"{bo.class_page}/question")
    teacher.do(f"/students/{teacher.student('Ada')['id']}/remove")
    assert page.sees_a_change() and seen_by(bo)["tallies"][0]["answered"] == 1
    assert stored(app) == (1, 1)
    teacher.do("/delete")
    assert stored(app) == (0, 0)


def test_an_answer_follows_its_seat_and_the_absent_are_not_waited_for(app, teacher, ada, bo):
    teacher.do("/students", roster="Cy")
    answer = send(ada, **truth(ask(teacher))).json["question"]["answer"]
    ada.post(f"{ada.class_page}/leave")
    assert (on_the_wall(teacher)["answered"], on_the_wall(teacher)["students"]) == (1, 2)
    phone = Player(app)
    phone.post("/join", seat_code=ada.seat["seat_code"])
    assert phone.get(f"{ada.class_page}/question").json["question"]["answer"] == answer


def test_each_page_changes_only_when_what_it_shows_does(teacher, ada, bo):
    paths = {"host": teacher.host, "wall": teacher.screen, "class": ada.class_page}
    pollers = {name: Poller(ada, path) for name, path in paths.items()}

    def changed():
        return {name for name, poller in pollers.items() if poller.sees_a_change()}

    question = ask(teacher)
    assert changed() == {"host", "wall", "class"}
    pollers["question"] = Poller(ada, f"{ada.class_page}/question")
    send(bo, **truth(question))
    assert changed() == {"host", "wall"}
    send(bo, **a_slip(question))
    assert changed() == {"host"}
    teacher.do(f"/students/{teacher.student('Bo')['id']}/rename", name="Cy")
    assert "question" not in changed()
    for step in ("tally", "again", "tally", "proof"):
        teacher.do(f"/questions/{step}")
        assert changed() - {"host"} >= {"wall", "question"}


def test_once_it_is_put_away_a_304_is_one_statement_again(teacher, ada, monkeypatch):
    ask(teacher)
    teacher.do("/questions/close")
    paths = (teacher.host, teacher.screen, ada.class_page, f"{ada.class_page}/round")
    pollers, statements, run = [Poller(ada, path) for path in paths], [], Transaction.run
    monkeypatch.setattr(
        Transaction, "run", lambda *given, **values: statements.append(1) or run(*given, **values)
    )
    assert not any(poller.sees_a_change() for poller in pollers)
    # The other is the session's own.
    assert len(statements) == 2 * len(pollers)


@both_databases
def test_an_answer_that_races_the_tally_is_in_it_or_refused(teacher):
    students = [teacher.admit(f"Student {number}") for number in range(12)]
    for _ in range(3):
        right = truth(ask(teacher))
        with ThreadPoolExecutor(6) as pool:
            sent = [pool.submit(send, student, **right) for student in students[:6]]
            tally = pool.submit(teacher.do, "/questions/tally")
            sent += [pool.submit(send, student, **right) for student in students[6:]]
        statuses = Counter(one.result().status_code for one in sent)
        assert set(statuses) <= {200, 409}
        assert tally.result()["question"]["answered"] == statuses[200]


def test_a_position_stored_by_the_first_version_opens(app, teacher, ada):
    ask(teacher)
    position = (
        '{"puzzle":{"game":"escape","question":"prove","rows":["     "," E3  ","     ","     "],'
        '"total":null,"ask":[[2,0]]},"player":[2,1],"unsafe_digits":[[2,1]],"bombed":[[1,1]]}'
    )
    run_sql(
        app, "UPDATE class_questions SET position = :new, lesson = NULL, round = 1", new=position
    )
    page = ada.visit(f"{ada.class_page}/question")
    assert page.select_one("td.player.unsafe.checked") and page.select_one("td.blasted")
    assert cells_of(seen_by(ada)) == ["2 0"]


@both_databases
def test_a_question_that_is_left_gives_the_wall_back_and_keeps_its_answers(teacher, ada, pass_time):
    send(ada, **truth(ask(teacher)))
    wall, dashboard = Poller(ada, teacher.screen), Poller(teacher, teacher.host)
    pass_time(clock.HOUR - 1)
    assert on_the_wall(teacher) and not teacher.visit(teacher.host).select("#off-the-wall")
    pass_time(1)
    assert wall.sees_a_change() and dashboard.sees_a_change()
    assert on_the_wall(teacher) is None and ada.visit(teacher.screen).select(".invitation")
    assert teacher.visit(teacher.host).select("#off-the-wall")
    teacher.do("/questions/tally")
    assert on_the_wall(teacher)["tallies"][0]["answered"] == 1


@pytest.mark.parametrize("then", ["round", "question", "step", "hour", "put away", "settings"])
def test_a_slide_gives_way_when_the_class_moves_on(teacher, ada, pass_time, then):
    lose_a_round(teacher, ada)
    ask(teacher)
    live = ada.visit(f"{teacher.screen}/rounds/1/questions/1").select_one("#live")
    {
        "round": teacher.open,
        "question": lambda: ask(teacher),
        "step": lambda: teacher.do("/questions/tally"),
        "hour": lambda: pass_time(clock.HOUR),
        "put away": lambda: teacher.do("/questions/close"),
        "settings": lambda: teacher.do("/settings", locked=1),
    }[then]()
    polled = ada.client.get(live["data-url"], headers={"If-None-Match": live["data-etag"]})
    stays = then in ("put away", "settings")
    assert (polled.status_code, polled.location) == (
        (304, None) if stays else (302, teacher.screen)
    )
