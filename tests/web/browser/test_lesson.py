"""A teacher and three students, from an empty site to the debrief."""

import re
from datetime import UTC, datetime, timedelta

from playwright.sync_api import expect

from tests.classroom.school import LESSON, LOSING, WINNING
from tests.support.server import Client
from tests.web.browser.pages import (
    HOST,
    assert_accessible,
    assert_fits_the_screen,
    choose,
    unfold,
)


def press(page, words):
    page.get_by_role("button", name=words, exact=True).click()


def follow(page, words):
    page.get_by_role("link", name=words, exact=True).click()


def follow_to_new_tab(page, words):
    with page.context.expect_page() as opened:
        follow(page, words)
    # A tab in the background draws once a second, and every click waits for that.
    page.bring_to_front()
    return opened.value


def dig(page, *cells):
    for cell in cells:
        page.locator(f"#c-{cell.replace(' ', '-')}").click()


def test_a_whole_lesson(open_page):
    teacher = open_page("/classes")
    teacher.get_by_label("Class name").fill("7B Maths")
    press(teacher, "Create the class")
    secret = teacher.url.rpartition("/")[2]
    projector = follow_to_new_tab(teacher, "Open the projector")
    code = projector.locator("#class-code").inner_text()
    expect(projector.locator(".address")).to_contain_text(HOST)
    assert secret not in projector.url + projector.content() + projector.evaluate(
        "document.referrer"
    )

    zoe, lei = open_page("/join", phone=True), open_page("/join")
    sam = open_page("/join", scripts=False)
    for page, name in ((zoe, "Zoë"), (lei, "李雷"), (sam, "=1+1")):
        page.get_by_label("Class code").fill(code.lower())
        page.get_by_label("Nickname").fill(name)
        press(page, "Join")
        expect(page.locator("#nickname")).to_have_text(name)
    expect(projector.locator(".names li")).to_have_text(["=1+1", "Zoë", "李雷"])

    follow(teacher, "Open a round")
    unfold(teacher, "#seed")
    follow(teacher, "Draw a board for Gopher Hunt")
    press(teacher, "Clear")
    teacher.get_by_label("Width").fill("4")
    teacher.get_by_label("Height").fill("4")
    teacher.get_by_label("Height").press("Enter")
    expect(teacher.locator("#canvas button")).to_have_count(16)
    teacher.wait_for_load_state()
    for cell in ("2 0", "0 3", "3 3"):
        press(teacher, f"{cell}, empty")
    expect(teacher.locator("#finding")).to_contain_text("needs a guess")
    teacher.get_by_role("radio", name="Start").check()
    press(teacher, "1 1, empty")
    press(teacher, "0 0, empty")
    expect(teacher.locator("#finding")).to_contain_text("Logic alone can solve")
    expect(teacher.locator("#layout")).to_have_value(LESSON)
    teacher.get_by_text("Time limit").click()
    teacher.get_by_label("Minutes").fill("10")
    press(teacher, "Open the round")

    expect(zoe.locator(".lobby")).to_contain_text("In the lobby")
    press(teacher, "Start the round")
    for page in (zoe, lei):
        expect(page.locator("#board")).to_be_visible()
        page.wait_for_load_state()
    follow(sam, "Refresh")
    press(sam, "Play round 1")
    expect(projector.get_by_role("timer")).to_have_text(re.compile(r"9:\d\d"))

    dig(zoe, WINNING[0])
    expect(teacher.locator(".student-card", has_text="Zoë")).to_contain_text("Turn 1")
    press(teacher, "Pause")
    expect(zoe.locator("#round-bar")).to_contain_text("paused the round")
    press(teacher, "Resume")
    expect(zoe.locator("#round-bar")).to_contain_text("Live")
    expect(lei.locator("#round-bar")).to_contain_text("Live")
    dig(zoe, *WINNING[1:])
    dig(lei, LOSING)
    unfold(sam, "#move")
    sam.locator("#move").fill(LOSING)
    sam.locator("#move").press("Enter")
    expect(teacher.locator(".student-card .badge")).to_have_text(["lost", "won", "lost"])
    expect(projector.locator(".leaderboard tbody tr").first).to_contain_text("Zoë")
    expect(lei.locator("#round-bar")).to_contain_text("when the round ends")
    expect(lei.locator("#board .gopher")).to_have_count(0)
    teacher.locator(".student-card", has_text="李雷").click()
    expect(teacher.locator("#board .hit")).to_have_count(1)
    follow(teacher, "All boards")

    press(teacher, "End now")
    expect(lei.locator("#board .gopher")).to_have_count(2)
    follow(teacher, "Debrief round 1")
    expect(teacher.locator("#heat .hit b")).to_have_text(["2"])
    question = follow_to_new_tab(teacher, "Project question 1")
    follow(question, "Show the explanation")
    expect(question.locator("#answer")).to_contain_text("2 2")
    follow(teacher, "Export")
    teacher.get_by_label("All the detail").check()
    with teacher.expect_download() as download:
        teacher.get_by_role("button", name="Download").click()
    assert "'=1+1" in download.value.path().read_text(encoding="utf-8-sig")

    follow(teacher, "Today")
    follow(teacher, "Open a round")
    choose(teacher, "Escape")
    unfold(teacher, "[name=lobby]")
    teacher.get_by_label("Wait in a lobby").uncheck()
    press(teacher, "Open the round")
    press(lei, "Play round 2")
    expect(lei.locator("h1")).to_have_text("Escape Classic, 30 × 15 · logic level")


def test_a_deadline_is_set_and_shown_in_the_classs_zone(open_page, server):
    hosted = Client(server.url).post("/classes", name="7B").json
    teacher = open_page(hosted["host_url"].removeprefix(server.url), timezone_id="Asia/Kolkata")
    teacher.get_by_label("A puzzle from").select_option("chaining")

    student = open_page(f"/join?code={hosted['code']}", timezone_id="Asia/Tokyo", locale="en-GB")
    student.get_by_label("Nickname").fill("Ada")
    press(student, "Join")
    # The form survives the update that shows the newcomer.
    expect(teacher.locator(".names")).to_contain_text("Ada")
    expect(teacher.get_by_label("A puzzle from")).to_have_value("chaining")
    follow(teacher, "Open a round")
    press(teacher, "Set as homework")
    day = (datetime.now(UTC) + timedelta(days=5)).date()
    teacher.locator("[name=deadline]").fill(f"{day}T16:00")
    press(teacher, "Set the assignment")
    expect(teacher.locator("#open time")).to_contain_text("4:00")
    expect(student.locator("#to-do time")).to_contain_text("16:00 IST")


def test_a_tab_left_open_on_a_shared_computer_forgets_the_last_student(open_page, server):
    hosted = Client(server.url).post("/classes", name="7B").json
    page = open_page(f"/join?code={hosted['code']}")
    page.get_by_label("Nickname").fill("Ada")
    press(page, "Join")
    expect(page.locator("#nickname")).to_have_text("Ada")
    # As in another tab, between two of this one's polls.
    seat_code = page.evaluate(
        """(code) => {
          const post = (url, fields) => {
            const request = new XMLHttpRequest();
            request.open("POST", url, false);
            request.setRequestHeader("Accept", "application/json");
            request.send(new URLSearchParams(fields));
            return JSON.parse(request.response);
          };
          post(`/classes/${code}/leave`, {});
          return post("/join", { code, name: "Bo" }).seat_code;
        }""",
        hosted["code"],
    )
    expect(page.locator("#nickname")).to_have_text("Bo")
    expect(page.locator("#seat-code")).to_have_text(seat_code)


def test_every_class_page_is_accessible_and_suits_a_phone(open_page, server):
    def assert_accessible_and_fits(path=None):
        if path:
            page.goto(path.removeprefix(server.url))
        page.wait_for_load_state()
        page.evaluate("document.querySelectorAll('details').forEach(one => one.open = true)")
        assert_fits_the_screen(page)
        assert_accessible(page)

    page, bot = open_page("/classes", phone=True), Client(server.url)
    hosted = bot.post("/classes", name="7B Maths").json
    host, projector, student_home = (
        hosted["host_url"],
        hosted["projector_url"],
        f"/classes/{hosted['code']}",
    )
    assert_accessible_and_fits()
    assert_accessible_and_fits(hosted["join_url"])
    page.get_by_label("Nickname").fill("W" * 30)
    press(page, "Join")
    bot.post("/join", code=hosted["code"], name="李雷")
    for path in (
        student_home,
        host,
        projector,
        f"{host}/students",
        f"{host}/settings",
        f"{host}/editor",
    ):
        assert_accessible_and_fits(path)

    bot.post(f"{host}/rounds", game="gopher", layout=LESSON, minutes=10, retries=1)
    bot.post(f"/games/{bot.post(f'{student_home}/play').json['id']}/moves", move=LOSING)
    page.goto(student_home)
    press(page, "Play round 1")
    expect(page.locator("#board")).to_be_visible()
    for path in (None, projector, host):
        assert_accessible_and_fits(path)
    page.locator(".student-card").last.click()
    expect(page.locator("#board")).to_be_visible()
    assert_accessible_and_fits()

    bot.post(f"{host}/rounds/end")
    for path in (student_home, f"{host}/results", f"{projector}/rounds/1/questions/1?answer=1"):
        assert_accessible_and_fits(path)
    for path, button in (("rounds/1", "Print a worksheet"), ("students", "Print the seat codes")):
        assert_accessible_and_fits(f"{host}/{path}")
        press(page, button)
        expect(page.locator("[data-print]")).to_be_visible()
        assert_accessible_and_fits()
