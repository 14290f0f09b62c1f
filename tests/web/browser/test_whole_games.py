"""Both games, won and lost, in each of the four ways to play."""

import pytest
from playwright.sync_api import expect

from tests.support.boards import STRIP, TUNNEL
from tests.web.browser.games import cell, expect_result, expect_turn, paste_layout


class Mouse:
    def __init__(self, page):
        self.page = page

    def press(self, locator):
        locator.click()

    def dig(self, x, y):
        self.press(cell(self.page, x, y))

    def flag(self, x, y):
        cell(self.page, x, y).click(button="right")

    def chord(self, x, y):
        cell(self.page, x, y).click(button="middle")

    def step(self, direction):
        zone = self.page.locator(f".step-{direction}")
        if "unsafe" in zone.get_attribute("class").split():
            self.act(direction)  # A tap on the board never costs a life knowingly.
        else:
            self.press(zone.locator("a"))

    def act(self, action):
        self.press(self.page.locator(f"#pad-{action}"))


class Touch(Mouse):
    def press(self, locator):
        locator.tap()

    def flag(self, x, y):
        self.press(self.page.locator("[data-mode=flag]"))
        self.dig(x, y)
        self.press(self.page.locator("[data-mode=dig]"))

    def chord(self, x, y):
        self.dig(x, y)


class Keyboard(Mouse):
    def type(self, *keys):
        while not self.page.evaluate("!!document.activeElement.closest('#board')"):
            self.page.keyboard.press("Tab")
        for key in keys:
            self.page.keyboard.press(key)

    def press_on_cell(self, x, y, key):
        self.type("Control+Home", *["ArrowRight"] * x, *["ArrowDown"] * y, key)

    def dig(self, x, y):
        self.press_on_cell(x, y, "Enter")

    def flag(self, x, y):
        self.press_on_cell(x, y, "f")

    def chord(self, x, y):
        self.press_on_cell(x, y, "c")

    def step(self, direction):
        self.type({"right": "d", "down": "ArrowDown", "up": "W", "left": "ArrowLeft"}[direction])

    def act(self, action):
        self.type(action[0])


class NoScripts(Mouse):
    def choose(self, link, words):
        link.click()
        self.page.locator("#selection").get_by_role("button", name=words).click()

    def dig(self, x, y):
        self.choose(cell(self.page, x, y), "Dig")

    def flag(self, x, y):
        self.choose(cell(self.page, x, y), "Flag")

    def chord(self, x, y):
        self.choose(cell(self.page, x, y), "Chord")

    def step(self, direction):
        self.choose(self.page.locator(f".step-{direction} a"), f"Step {direction}")


def play(controls, *moves):
    """Each move waits for the one before, so that the test checks them one by one."""
    for turn, (name, *arguments) in enumerate(moves, 1):
        getattr(controls, name)(*arguments)
        expect_turn(controls.page, turn)


def play_again(page):
    before = page.url
    page.get_by_role("button", name="Same board again").click()
    page.wait_for_url(lambda url: url != before)
    expect_turn(page, 0)


@pytest.mark.parametrize(
    ("controls_class", "options"),
    [
        (Mouse, {}),
        (Touch, {"phone": True}),
        (Keyboard, {}),
        (NoScripts, {"scripts": False, "reduced_motion": "reduce"}),
    ],
)
def test_both_games_are_won_and_lost(open_page, controls_class, options):
    page = open_page(**options)
    controls = controls_class(page)

    paste_layout(page, "gopher", STRIP)
    play(controls, ("dig", 2, 1), ("flag", 0, 0), ("flag", 0, 2), ("chord", 1, 1), ("dig", 4, 1))
    expect_result(page, "You win!")
    expect(cell(page, 4, 0)).to_have_accessible_name("4 0, gopher")
    play_again(page)
    play(controls, ("flag", 2, 2), ("dig", 0, 0))
    expect_result(page, "You lose")
    expect(cell(page, 2, 2)).to_have_accessible_name("2 2, wrong flag, no gopher")

    paste_layout(page, "escape", TUNNEL)
    play(controls, ("act", "check"), ("act", "bomb"), ("step", "left"))
    expect_result(page, "You win!")
    play_again(page)
    play(controls, *[("step", "down"), ("step", "up")] * 2, ("step", "down"))
    expect_result(page, "You lose")
    expect(page.locator("#message")).to_contain_text("Unsafe zone, no lives left")
    expect(page.locator("[data-fact=lives]")).to_have_text("0")
    expect(cell(page, 2, 0)).to_have_accessible_name("2 0, unexplored, the exit")
