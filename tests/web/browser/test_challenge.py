"""Friends on a challenge, each in a browser of their own."""

from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from tests.classroom.school import LESSON, LOSING, WINNING
from tests.support.server import Client, wait_until
from tests.web.browser.games import cell, centre, expect_result, expect_turn, start_game
from tests.web.browser.pages import assert_accessible, assert_fits_the_screen, assert_uncovered

_SHARE_SHEET = "navigator.share = async (shared) => { window.shared = shared; }"


@pytest.fixture
def maker(server):
    maker = Client(server.url)
    made = maker.post("/challenges", name="Ada", game="gopher", layout=LESSON)
    maker.path = urlsplit(made.json["url"]).path
    return maker


def press_start(page, name):
    page.fill("#nickname", name)
    page.click("#start button")
    page.wait_for_url("**/games/*")
    return page


def dig(page, *moves):
    for move in moves:
        turn = int(page.get_attribute("#game", "data-turn"))
        cell(page, *move.split()).click()
        expect_turn(page, turn + 1)


def bar(page, lane):
    return page.locator(f"{lane} progress").evaluate("bar => bar.value")


def test_from_a_finished_game_to_a_rematch(open_page):
    ada = open_page()
    start_game(ada, "gopher", layout=LESSON)
    dig(ada, *WINNING)
    ada.click("#result-share > summary")
    ada.fill("#nickname", "Ada")
    ada.click("#challenge button")
    link = ada.input_value("#challenge-link")

    bo = open_page(link, phone=True)
    assert_accessible(bo)
    press_start(bo, "Bo")
    expect(ada.locator("#results")).to_contain_text("Playing: 0%")
    assert_accessible(bo)
    dig(bo, WINNING[0], LOSING)
    expect_result(bo, "You lose")
    expect(ada.locator("#results")).to_contain_text("Lost at 14%")

    ada.click("#rematch button")
    expect(ada.locator("h1")).to_have_text("Ada’s challenge, board 2")
    expect(bo.locator("#race-link")).to_contain_text("Rematch!")
    bo.click("#onward")
    expect(bo.locator("#score li")).to_have_text(["1 Ada", "0 Bo"])
    for then in ("a[href*=compare]", "#parting a"):
        assert_accessible(bo)
        assert_fits_the_screen(bo)
        bo.click(then)
        bo.wait_for_load_state()
    expect(bo.locator("h1")).to_have_text("Review: Bo")


def test_rivals_bars_move_and_the_board_does_not(open_page, maker, server):
    page = press_start(open_page(maker.path, phone=True), "Bo")
    place = page.locator("#board").bounding_box()
    page.focus("#race-link a")
    rivals = [Client(server.url) for _ in range(4)]
    games = [
        rival.post(f"{maker.path}/play", name=f"A very long nickname, number {number}").json
        for number, rival in enumerate(rivals)
    ]
    rivals[3].post(f"/games/{games[3]['id']}/moves", move=WINNING[0])
    expect(page.locator(".rival")).to_have_count(3)
    expect(page.locator(".rival progress").first).to_have_attribute("value", "0.14")
    assert page.locator("#board").bounding_box() == place
    expect(page.locator("#race-link a")).to_be_focused()
    loaded = page.evaluate("performance.getEntriesByType('resource').map(file => file.name)")
    assert not [url for url in loaded if "/vendor/" in url]
    assert_fits_the_screen(page)
    assert_uncovered(page, ".switch button")
    dig(page, *WINNING[:2])
    assert bar(page, "#own-lane") == pytest.approx(2 / 7)


def test_the_clock_and_the_ghost_run_before_the_first_move(open_page, maker):
    game = maker.post(f"{maker.path}/play").json
    for move in WINNING:
        maker.post(f"/games/{game['id']}/moves", move=move)
    page = open_page(maker.path)
    page.clock.install()
    # As if the leader had taken an hour, which the page's clock can then skip.
    page.route("**/race", lambda route: route.fulfill(status=304))
    press_start(page, "Bo")
    page.locator("#ghost progress").evaluate("bar => bar.dataset.trace = '[[0,0],[3600000,1]]'")
    wait_until(lambda: bar(page, "#ghost") == 0)
    page.clock.fast_forward("01:00:00")
    wait_until(lambda: bar(page, "#ghost") == 1)
    expect(page.locator("[data-fact=clock]")).to_contain_text("1:00:")


def test_start_goes_away_once_it_is_pressed_in_another_tab(open_page, maker):
    page = open_page(maker.path)
    other_tab = page.context.new_page()
    other_tab.goto(maker.path)
    press_start(other_tab, "Bo")
    page.bring_to_front()
    expect(page.locator("#resume")).to_be_visible()
    expect(page.locator("#start")).to_be_hidden()


def test_a_maker_starts_afresh_and_removes_one_entry_with_a_double_click(open_page, server):
    page = open_page("/challenges", phone=True)
    assert_accessible(page)
    page.fill("#nickname", "W" * 30)
    page.click("text=Get the link")
    page.wait_for_url("**/c/*")
    assert_accessible(page)
    assert_fits_the_screen(page)
    for name in ("M" * 30, "Bo", "Cy"):
        Client(server.url).post(f"{page.url}/play", name=name)
    page.click("#manage")
    page.click("#entries summary")
    assert_accessible(page)
    assert_fits_the_screen(page)
    place = centre(page.locator("#entries button:visible"))
    page.mouse.click(*place)
    expect(page.locator("#entries summary")).to_have_text(["Bo", "Cy"])
    page.mouse.click(*place)
    page.reload()
    expect(page.locator("#entries summary")).to_have_text(["Bo", "Cy"])


@pytest.mark.parametrize("scripts", [True, False])
def test_a_comparison_shows_where_they_parted_on_a_wide_board(open_page, server, scripts):
    ada, layout = Client(server.url), "\n".join(["." * 30, "." * 25 + "#TX..", "." * 30])
    path = urlsplit(
        ada.post("/challenges", name="Ada", game="escape", layout=layout).json["url"]
    ).path
    ada.post(f"/games/{ada.post(f'{path}/play').json['id']}/moves", move="left")
    page = press_start(open_page(path, phone=True, scripts=scripts), "Bo")
    page.locator("button[value=right]").press("Enter")
    page.click("#onward")
    page.click("a[href*=compare]")
    moves = page.locator("#board" if scripts else ".close-ups").locator("td[class*=mark-]")
    expect(moves).to_have_count(2)
    for move in moves.all():
        expect(move).to_be_in_viewport()


def test_a_nickname_being_typed_survives_the_tables_updates(open_page, maker):
    page = open_page(maker.path)
    page.type("#nickname", "B")
    maker.post(f"{maker.path}/play")
    expect(page.locator("#results")).to_contain_text("Ada")
    page.keyboard.type("o")
    expect(page.locator("#nickname")).to_have_value("Bo")


def test_a_game_goes_on_when_its_challenge_is_deleted(open_page, maker):
    page = press_start(open_page(maker.path, expected_errors=["404"]), "Bo")
    maker.post(f"{maker.path}/delete")
    expect(page.locator("#coach")).to_contain_text("Challenge deleted")
    page.wait_for_load_state()
    dig(page, *WINNING)
    expect_result(page, "You win!")


def test_a_player_is_told_when_their_entry_is_removed(open_page, maker):
    page = press_start(open_page(maker.path, expected_errors=["404"]), "Bo")
    entry_id = maker.get(maker.path).json["entries"][0]["id"]
    maker.post(f"{maker.path}/entries/{entry_id}/remove")
    expect(page.locator("#coach")).to_contain_text("Entry removed")


def test_send_opens_the_share_sheet_only_where_there_is_one(open_page, maker):
    page = open_page(maker.path)
    expect(page.locator("[data-copy]")).to_be_visible()
    expect(page.locator("[data-send]")).to_be_hidden()
    page.add_init_script(_SHARE_SHEET)
    page.reload()
    page.click("[data-send]")
    assert page.evaluate("window.shared") == {"url": page.url}


def test_it_works_without_scripts(open_page, maker):
    page = press_start(open_page(maker.path, scripts=False), "Bo")
    cell(page, *LOSING.split()).click()
    page.click("#selection .primary")
    page.click("#onward")
    expect(page.locator("#results tbody tr")).to_have_count(1)
    maker.post(f"{maker.path}/play")
    page.click("text=Refresh")
    expect(page.locator("#results tbody tr")).to_have_count(2)
    page.click("#rematch button")
    expect(page.locator("#nickname")).to_have_value("Bo")
