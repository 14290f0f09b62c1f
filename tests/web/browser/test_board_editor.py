"""The editor's grid, text and size are one drawing, which outlasts the page."""

import pytest
from playwright.sync_api import expect

from tests.web.browser.rooms import Room, press

_GRID = """rows => rows.map(row =>
  [...row.querySelectorAll("button")].map(cell => cell.textContent).join(""))"""


@pytest.fixture
def open_editor(open_page, server):
    return lambda **options: open_page(f"{Room(server).host}/editor?game=gopher", **options)


def assert_shows(page, *rows):
    expect(page.locator("#layout")).to_have_value("\n".join(rows))
    expect(page.locator("#canvas")).to_be_visible()
    assert page.locator("#canvas tbody tr").evaluate_all(_GRID) == list(rows)
    expect(page.get_by_label("Width")).to_have_value(str(len(rows[0])))
    expect(page.get_by_label("Height")).to_have_value(str(len(rows)))


@pytest.mark.parametrize("scripts", [True, False])
def test_a_drawing_outlasts_printing_back_and_reload(open_editor, scripts):
    page, drawing = open_editor(scripts=scripts), ("S..*.", ".....", "*....")
    page.fill("#layout", "S...\n....\n*...")
    press(page, "Check this text")
    page.get_by_label("Width").fill("5")
    press(page, "3 0, empty")
    assert_shows(page, *drawing)
    page.reload()
    assert_shows(page, *drawing)
    for leave in (page.go_back, lambda: press(page, "Back to the editor")):
        press(page, "Print as a worksheet")
        expect(page.locator("#puzzle tbody td")).to_have_count(15)
        leave()
        assert_shows(page, *drawing)
        page.reload()
        assert_shows(page, *drawing)


def test_a_drawing_that_was_never_posted_is_kept_for_its_own_game(open_editor):
    page = open_editor()
    press(page, "0 0, empty")
    drawing = page.input_value("#layout").split()
    assert drawing[0].startswith("*")
    page.get_by_role("link", name="Start a board for Escape").click()
    expect(page.locator("#canvas .paint-exit")).to_have_count(1)
    page.go_back()
    assert_shows(page, *drawing)


def test_the_grid_follows_the_text_and_the_size_as_they_are_typed(open_editor):
    page = open_editor(expected_errors=["422"])
    page.fill("#layout", "S.*\n..*")
    assert_shows(page, "S.*", "..*")
    # On the way to 10 the width is 1, which must crop nothing for good.
    page.get_by_label("Width").clear()
    page.get_by_label("Width").press_sequentially("10")
    assert_shows(page, "S.*.......", "..*.......")

    page.get_by_label("Width").fill("４")
    assert_shows(page, "S.*.", "..*.")
    page.get_by_label("Height").fill("tall")
    expect(page.locator("#finding")).to_contain_text("“tall”")
    page.fill("#layout", "s,g\ng,.")
    expect(page.locator("#canvas button")).to_have_text(["S", "*", "*", "."])
    press(page, "1 0, gopher")
    assert_shows(page, "S.", "*.")

    page.fill("#layout", "S.\n*")
    expect(page.locator("#canvas")).to_be_hidden()
    expect(page.locator("#finding")).to_contain_text("Line 2")
    page.reload()
    expect(page.locator("#layout")).to_have_value("S.\n*")
    expect(page.locator("#canvas")).to_be_hidden()
    page.get_by_label("Width").fill("3")
    page.get_by_label("Height").fill("2")
    press(page, "Clear")
    assert_shows(page, "...", "...")
