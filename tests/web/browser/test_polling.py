"""A page whose polls are put off."""

from playwright.sync_api import expect

from tests.web.browser.rooms import Room


def test_a_student_is_put_off_for_only_so_long_and_a_host_never(server, open_page):
    def always_busy(route):
        if "burrow-can-wait" in route.request.headers:
            route.fulfill(status=204)
        else:
            route.continue_()

    room = Room(server)
    host, student = open_page(room.host), open_page("/join")
    for page in (host, student):
        page.route("**/*", always_busy)
    student.clock.install()
    student.goto(f"/join?code={room.code}")
    student.get_by_label("Nickname").fill("Ada")
    student.get_by_label("Nickname").press("Enter")
    expect(host.locator("#students")).to_contain_text("Ada")
    with student.expect_response(lambda answer: answer.status == 204):
        room.do("/rounds", game="gopher", preset="small", lobby=1)
    expect(student.locator("#offline")).to_be_hidden()
    student.clock.fast_forward(8000)
    expect(student.locator("#live")).to_contain_text("Round 1")
