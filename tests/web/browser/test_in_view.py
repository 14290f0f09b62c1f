"""What a player needs next is on the screen, with no scrolling."""

import pytest
from playwright.sync_api import expect

from tests.classroom.school import LESSON
from tests.support.boards import STRIP, WIDE_OPEN
from tests.support.server import Client
from tests.web.browser.games import cell, expect_turn, link_to, start_game, stored_view
from tests.web.browser.pages import assert_fits_the_screen, assert_uncovered, choose, unfold
from tests.web.browser.steps import assert_step_in_view

with_and_without_scripts = pytest.mark.parametrize(
    "scripts", [True, False], ids=["scripts", "no scripts"]
)


@pytest.mark.parametrize(
    ("game", "preset", "seed", "scripts", "size"),
    [
        ("gopher", "small", "hello", True, (360, 640)),
        ("gopher", "small", "hello", False, (360, 640)),
        ("gopher", "expert", "c", True, (360, 640)),
        ("gopher", "expert", "c", False, (360, 640)),
        ("gopher", "medium", "a", True, (640, 320)),
        ("escape", "classic", "b", True, (360, 640)),
        ("escape", "classic", "b", False, (360, 640)),
        ("escape", "classic", "b", True, (1024, 768)),
    ],
)
def test_a_hint_shows_with_its_cells_and_its_button(
    open_page, server, game, preset, seed, scripts, size
):
    link = link_to(server, game, preset=preset, seed=seed)
    viewport = {"width": size[0], "height": size[1]}
    page = open_page(link, scripts=scripts, phone=True, viewport=viewport)
    for step in (1, 2, 3):
        page.tap("#hint-button")
        page.wait_for_selector(f"#hint-{step}")
        assert_step_in_view(page)
        marks = ", #board :is(.mark-drawn, .mark-target, .player)"
        # Without scripts, a close-up may stand in for the board.
        close_ups = page.locator(".close-ups:visible").count()
        assert_uncovered(page, "#hint-button" + marks * (not close_ups))
    if scripts:
        assert_fits_the_screen(page)
        before = page.locator(".board-frame").bounding_box()["y"]
        page.tap("#hint-button")
        expect_turn(page, 1)
        assert page.locator(".board-frame").bounding_box()["y"] == before


@pytest.mark.parametrize("game", ["gopher", "escape"])
def test_without_scripts_tab_leads_from_a_hints_cells_to_its_button(open_page, server, game):
    page = open_page(link_to(server, game, seed="hello"), scripts=False)
    page.click("#hint-button")
    page.wait_for_selector("#hint")
    expect(page.locator("#board a:focus")).to_have_count(1)
    page.keyboard.press("Tab")
    expect(page.locator("#hint-button")).to_be_focused()


def test_scroll_arrows_show_on_the_left_and_above_only_when_there_is_more(open_page):
    page = open_page(phone=True)
    start_game(page, "gopher", preset="expert")
    frame = page.locator(".board-frame")

    def has_arrows(side):
        arrows, shown = page.locator(f".more-{side}"), frame.screenshot()
        arrows.evaluate("arrows => arrows.hidden = true")
        hidden = frame.screenshot()
        arrows.evaluate("arrows => arrows.hidden = false")
        return shown != hidden

    for x, y in ((0, 0), (200, 0), (0, 60), (2000, 2000)):
        frame.evaluate("(frame, to) => frame.scrollTo(...to)", [x, y])
        assert (has_arrows("left"), has_arrows("above")) == (x > 0, y > 0)


@with_and_without_scripts
def test_a_typed_moves_error_shows_at_the_field_and_is_announced_once(open_page, server, scripts):
    link = link_to(server, "gopher", seed="hello")
    page = open_page(link, scripts=scripts, phone=True, expected_errors=["422"])
    unfold(page, "#move")
    page.locator("#move").evaluate("field => field.scrollIntoView({block: 'end'})")
    page.fill("#move", "99 1")
    page.press("#move", "Enter")
    expect(page.locator("#move-error")).to_contain_text("0 to 9")
    expect(page.locator("#move-error")).to_be_in_viewport(ratio=1)
    expect(page.locator("#move")).to_be_in_viewport(ratio=1)
    expect(page.locator("#move")).to_have_attribute("aria-invalid", "true")
    assert page.locator("main").aria_snapshot().count("x must be") == 1
    expect(page.get_by_role("alert").filter(has_text="0 to 9")).to_have_count(1)
    page.fill("#move", "flag 0 0")
    page.press("#move", "Enter")
    expect_turn(page, 1)
    expect(page.locator("#move-error")).to_be_hidden()
    expect(page.locator("[aria-invalid]")).to_have_count(0)


@with_and_without_scripts
@pytest.mark.parametrize(
    ("game", "preset", "seed"),
    [("escape", "classic", "b"), ("escape", "classic", "c"), ("gopher", "expert", "c")],
)
def test_a_link_opens_on_the_player_or_the_opening(open_page, server, scripts, game, preset, seed):
    link = link_to(server, game, preset=preset, seed=seed)
    page = open_page(link, scripts=scripts, phone=True)
    expect(page.locator("#board td:not(.turf, .rock) > :focus")).to_be_in_viewport(ratio=1)
    assert page.evaluate("scrollY") == 0


def test_without_scripts_a_new_escape_opens_on_the_player(open_page):
    page = open_page("/", scripts=False, phone=True)
    choose(page, "Escape")
    page.click("#start")
    expect(page.locator("#board .player > :focus")).to_be_in_viewport(ratio=1)
    assert "#" not in page.url
    assert page.evaluate("scrollY") == 0


def test_the_keys_play_escape_on_arrival_and_letters_stop_outside_the_board(open_page):
    page = open_page("/")
    choose(page, "Escape")
    page.click("#start")
    expect(page.get_by_role("grid").locator(".player > :focus")).to_be_visible()
    page.keyboard.press("ArrowDown")
    expect_turn(page, 1)
    assert page.evaluate("scrollY") == 0
    page.click("#coach-title")
    page.keyboard.type("cb")
    assert stored_view(page)["turn"] == 1


def test_a_covered_board_waits_to_be_given_the_focus(open_page):
    page = open_page()
    start_game(page, "gopher")
    page.keyboard.press("Enter")
    expect(cell(page, 0, 0)).not_to_be_focused()
    assert stored_view(page)["turn"] == 0


@with_and_without_scripts
def test_a_typed_move_shows_its_cell_and_keeps_the_field_at_hand(open_page, server, scripts):
    page = open_page(link_to(server, "gopher", layout=WIDE_OPEN), scripts=scripts, phone=True)
    unfold(page, "#move")
    page.focus("#move")
    for turn, (x, y) in enumerate(((22, 18), (1, 2)), 1):
        page.keyboard.type(f"flag {x} {y}\n")
        expect_turn(page, turn)
        assert_uncovered(page, f"#c-{x}-{y}")
        if not scripts:
            expect(cell(page, x, y)).to_be_focused()
            page.keyboard.press("Tab")
        expect(page.locator("#move")).to_be_focused()


def test_a_game_left_at_a_covered_cell_waits_too(open_page):
    page = open_page()
    start_game(page, "gopher", layout=STRIP)
    cell(page, 0, 0).click(button="right", click_count=2)
    expect_turn(page, 2)
    page.reload()
    page.keyboard.press("Enter")
    expect(cell(page, 0, 0)).not_to_be_focused()
    assert stored_view(page)["turn"] == 2


@with_and_without_scripts
def test_a_pause_hides_the_board_and_shows_however_far_the_page_scrolled(
    open_page, server, scripts
):
    teacher = Client(server.url)
    hosted = teacher.post("/classes", name="7B").json
    rounds = f"{hosted['host_url']}/rounds"
    teacher.post(rounds, game="gopher", layout=LESSON)
    page = open_page(f"/join?code={hosted['code']}", scripts=scripts, phone=True)
    page.get_by_label("Nickname").fill("Ada")
    page.keyboard.press("Enter")
    page.get_by_role("button", name="Play round 1").click()
    expect(page.locator("#board :focus")).to_be_visible()

    def tell(action):
        page.locator("footer").scroll_into_view_if_needed()
        teacher.post(f"{rounds}/{action}")
        if not scripts:
            page.reload()

    tell("pause")
    assert_uncovered(page, "#paused p")
    expect(cell(page, 1, 1)).to_be_hidden()
    assert "shows" not in page.locator("main").aria_snapshot()
    tell("resume")
    expect(cell(page, 1, 1)).to_be_visible()
    if scripts:
        expect(page.locator("#board :focus")).to_have_count(1)
        tell("end")
        assert_uncovered(page, "#round-bar [role=status]")
