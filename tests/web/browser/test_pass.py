"""A pass on real browsers: its QR link, its printed page, and a lost browser."""

import pytest
import segno
from playwright.sync_api import expect

from tests.support.boards import STRIP
from tests.web.browser.pages import assert_accessible, assert_fits_the_screen, site_url
from tests.web.browser.rooms import press


def start(page):
    page.goto("/")
    page.locator("#layout").evaluate("(field, layout) => field.value = layout", STRIP)
    press(page, "Play")
    expect(page.locator("#board")).to_be_visible()
    return page.url


def check_looks(page):
    assert_fits_the_screen(page)
    assert_accessible(page)


def test_one_person_on_two_browsers_loses_one_and_has_everything(open_page, server):
    phone, laptop = open_page(phone=True), open_page(phone=True)
    games = [start(phone), start(laptop)]
    phone.get_by_role("link", name="You", exact=True).click()
    press(phone, "Get my pass")
    code = phone.inner_text("#pass-code")
    link = f"{site_url(server)}/me/enter#{code}"
    assert (
        phone.get_attribute(".qr path:last-child", "d")
        in segno.make_qr(link, error="l").svg_inline()
    )
    check_looks(phone)
    phone.emulate_media(media="print")
    expect(phone.locator(".qr")).to_be_visible()
    expect(phone.locator(".site-header")).to_be_hidden()
    phone.emulate_media(media="screen")

    sent = []
    laptop.on("request", lambda one: sent.append((one.method, one.headers.get("referer", ""))))
    laptop.goto(link)
    expect(laptop.get_by_label("Pass code")).to_have_value(code)
    assert "#" not in laptop.url and {method for method, _ in sent} == {"GET"}
    check_looks(laptop)
    laptop.get_by_label("Yes. Add it").check()
    press(laptop, "Use this pass")
    expect(laptop.locator("#pass")).to_contain_text("1 other browser")
    check_looks(laptop)
    assert code not in str(sent) + server.log.read_text("utf-8")

    phone.goto(games[1])
    with phone.expect_response("**/moves"):
        phone.locator("#c-0-1").click()
    phone.context.clear_cookies()
    laptop.goto("/history")
    expect(laptop.locator(".past-games > li")).to_have_count(2)
    expect(laptop.locator(".past-games")).to_contain_text("1 move")
    laptop.goto("/me/delete")
    check_looks(laptop)


@pytest.mark.parametrize("scripts", [True, False])
def test_a_teacher_who_cleared_their_browser_gets_the_class_back(open_page, scripts):
    page = open_page("/classes", scripts=scripts)
    page.get_by_label("Class name").fill("7B")
    press(page, "Create the class")
    class_code = page.inner_text("#class-code")
    page.get_by_role("link", name="Get a pass").click()
    press(page, "Get my pass")
    code = page.inner_text("#pass-code")
    page.context.clear_cookies()
    page.goto("/")
    page.get_by_role("link", name="I have a pass").click()
    page.get_by_label("Pass code").fill(code.lower().replace("-", " "))
    press(page, "Use this pass")
    page.get_by_role("link", name="7B").click()
    expect(page.locator("#class-code")).to_have_text(class_code)

    page.get_by_role("link", name="Not yours?").click()
    press(page, "Leave this browser")
    expect(page.get_by_role("status")).to_contain_text("You have left")
    assert page.context.cookies() == []


@pytest.mark.parametrize("refused", ["mistyped", "not asked"])
def test_going_back_after_leaving_neither_shows_nor_enters_the_pass(open_page, refused):
    owner, page = open_page("/me"), open_page("/me/enter")
    press(owner, "Get my pass")
    code = owner.inner_text("#pass-code")
    if refused == "not asked":
        start(page.context.new_page())
    page.get_by_label("Pass code").fill(code[:-1] if refused == "mistyped" else code)
    press(page, "Use this pass")
    expect(page.get_by_role("alert")).to_be_visible()
    page.get_by_label("Pass code").fill(code)
    if refused == "not asked":
        page.get_by_label("Yes. Add it").check()
    press(page, "Use this pass")
    press(page, "Leave this browser")
    expect(page.get_by_role("status")).to_contain_text("You have left")
    page.go_back(), page.go_back(), page.reload()
    expect(page.get_by_label("Pass code")).to_have_value("")
    assert page.context.cookies() == []
