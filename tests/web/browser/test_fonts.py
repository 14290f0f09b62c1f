"""The game page keeps its controls on the first screen in any font."""

import pytest
from playwright.sync_api import expect

from tests.web.browser.games import cell, expect_turn, start_game
from tests.web.browser.pages import assert_fits_the_screen, assert_uncovered
from webapp.sentences.catalog import TAGS

# Wide, middling and narrow. Liberation Sans has the widths of Arial and Helvetica.
DEBIAN_PACKAGES = {
    "DejaVu Sans": "fonts-dejavu-core",
    "Open Sans": "fonts-open-sans",
    "Liberation Sans": "fonts-liberation",
}
# Wider than any common font, whichever this machine has.
SPACED_OUT = "* { letter-spacing: .2em !important; }"
SCREENS = {
    "small phone": (360, 640),
    "phone": (390, 844),
    "phone on its side": (640, 360),
    "tablet": (768, 1024),
    "small laptop": (1024, 720),
    "laptop": (1280, 720),
}
ESCAPES = (("escape", "classic"), ("escape", "small"))
# The wrap leads to the longest position, "29, 14".
WIDE_TUNNEL = "\n".join(["T" + "." * 29, *["." * 30] * 13, "." * 15 + "X" + "." * 14])

# A constructed sheet, since the site's Content-Security-Policy refuses a <style>.
_ADD_STYLE = """css => {
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(css);
  document.adoptedStyleSheets = [sheet];
}"""
_LONG_CLOCK_AND_MESSAGE = """() => {
  document.getElementById("game").dataset.elapsed = 12.5 * 3600 * 1000;
  document.getElementById("message").textContent = "It uncovered the exit at 13 14. ".repeat(4);
}"""
_SCROLL_AND_BOTTOMS = """[scrollY, ...["#counters", ".board-frame", ".console"]
  .map(part => document.querySelector(part).getBoundingClientRect().bottom)]"""
_HAS_FONT = """name => new FontFace("probe", `local("${name}"), local("${name} Regular")`)
  .load().then(() => true, () => false)"""


def use_font(page, name):
    page.evaluate(_ADD_STYLE, f'* {{ font-family: "{name}" !important; }}')


def installed(page):
    return [name for name in DEBIAN_PACKAGES if page.evaluate(_HAS_FONT, name)]


def skip_unless_all(fonts):
    """Called last, so that the fonts that are installed are tested all the same."""
    if missing := [package for name, package in DEBIAN_PACKAGES.items() if name not in fonts]:
        pytest.skip(f"Some fonts are not installed. On Debian: apt install {' '.join(missing)}")


def use_screen(page, name):
    width, height = SCREENS[name]
    page.set_viewport_size({"width": width, "height": height})


def assert_all_on_the_first_screen(page, screen):
    scrolled, *bottoms = page.evaluate(_SCROLL_AND_BOTTOMS)
    assert scrolled == 0, screen
    assert all(0 < bottom <= page.viewport_size["height"] for bottom in bottoms), (screen, bottoms)
    assert_fits_the_screen(page)


def cross_the_wrap(page):
    """Gives the board's place and size, at the start and after each step."""
    boxes = [page.locator(".board-frame").bounding_box()]
    for turn, (move, x, y) in enumerate((("left", 29, 0), ("up", 29, 14)), 1):
        page.tap(f"#pad-{move}")
        expect_turn(page, turn)
        expect(cell(page, x, y)).to_be_in_viewport(ratio=1)
        boxes.append(page.locator(".board-frame").bounding_box())
    return boxes


@pytest.mark.parametrize("language", TAGS)
def test_both_games_fit_every_screen_in_the_common_fonts(open_page, language):
    page = open_page(phone=True, locale=language)
    fonts = installed(page)
    for game, preset in (("gopher", "expert"), ("gopher", "small"), *ESCAPES):
        start_game(page, game, preset=preset)
        for screen in SCREENS:
            use_screen(page, screen)
            # A large board is slow to draw, and has the same controls, so it gets the widest font.
            for font in fonts if preset == "small" else fonts[:1]:
                use_font(page, font)
                assert_all_on_the_first_screen(page, f"{screen}, {font}")
                assert_uncovered(page, ".console button")
    skip_unless_all(fonts)


@pytest.mark.parametrize("language", TAGS)
def test_the_counters_keep_to_one_line_so_the_board_stays_put(open_page, language):
    page = open_page(phone=True, locale=language)
    for font in (fonts := installed(page)):
        start_game(page, "escape", layout=WIDE_TUNNEL)
        use_font(page, font)
        first, *later = cross_the_wrap(page)
        assert later == [first, first], font
        assert len({one.bounding_box()["y"] for one in page.locator(".counter").all()}) == 1, font
    skip_unless_all(fonts)


def test_the_board_gives_way_when_text_takes_more_lines(open_page):
    page = open_page(phone=True)
    start_game(page, "gopher", preset="expert")
    page.evaluate(_ADD_STYLE, SPACED_OUT)
    assert_all_on_the_first_screen(page, "small phone")


def test_no_counter_and_no_message_moves_the_pad(open_page):
    page = open_page(phone=True)
    start_game(page, "escape", layout=WIDE_TUNNEL)
    for screen in ("small phone", "phone on its side"):
        use_screen(page, screen)
        page.reload()
        usual = page.locator("#pad").bounding_box()
        page.evaluate(_ADD_STYLE, SPACED_OUT)
        page.evaluate(_LONG_CLOCK_AND_MESSAGE)
        expect(page.locator("[data-fact=clock]")).to_contain_text("12:30:")
        assert page.locator("#pad").bounding_box()["y"] == usual["y"]
        assert_all_on_the_first_screen(page, screen)
