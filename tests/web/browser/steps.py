"""Reading an explanation as a person does: the step that shows, and the letters in view."""

from tests.support.server import wait_until
from tests.web.browser.pages import assert_uncovered

STEP = ":checked + .step"
_IN_VIEW = """letters => letters.filter(letter => {
  const { x, y, width, height } = letter.getBoundingClientRect();
  const onTop = document.elementFromPoint(x + width / 2, y + height / 2);
  return onTop === letter && getComputedStyle(letter).opacity === "1";
}).map(letter => letter.textContent)"""


def letters_in_view(page):
    return set(page.locator("td .letter").evaluate_all(_IN_VIEW))


def faces_in_view(page, kind=""):
    """How many of a proof's faces the board shows."""
    shown = "faces => faces.filter(face => getComputedStyle(face).opacity === '1').length"
    return page.locator(f"#board .face{kind}").evaluate_all(shown)


def assert_step_in_view(page):
    """Its sentence and all its letters, on the board or in a close-up."""
    assert_uncovered(page, f"{STEP} p")
    named = set(page.locator(f"{STEP} p .letter").all_text_contents())
    wait_until(lambda: named <= letters_in_view(page), seconds=10)
