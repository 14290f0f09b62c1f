"""Checks that suit any page."""

from axe_playwright_python.base import AXE_SCRIPT, AxeResults
from playwright.sync_api import expect

from tests.support.server import wait_until

HOST = "burrow.test"
PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}
_WCAG_22_AA = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"]
# A theme changes only colours.
_ABOUT_COLOUR = ["color-contrast", "link-in-text-block"]
# Only the violations come back: the whole report is slow to carry out of the browser.
_RUN_AXE = "async options => ({ violations: (await axe.run(options)).violations })"
_BEYOND_THE_EDGE = """width => [...document.querySelectorAll("body :not(table *)")]
  .filter(part => part.getBoundingClientRect().right > width)
  .map(part => part.cloneNode().outerHTML).slice(0, 8)"""
# Stricter than `to_be_in_viewport`, which does not notice what lies on top.
_UNCOVERED = """parts => parts.length > 0 && parts.every(part => {
  const { left, right, top, bottom } = part.getBoundingClientRect();
  const x = (left + right) / 2;
  return [top + 2, bottom - 2].every(y => part.contains(document.elementFromPoint(x, y)));
})"""

expect.set_options(timeout=15_000)


def site_url(server):
    return f"http://{HOST}:{server.port}"


def assert_accessible(page):
    """axe finds nothing against WCAG 2.2 AA, in either theme. The page needs scripts on."""
    page.evaluate(AXE_SCRIPT)
    for theme, rules in (("dark", _ABOUT_COLOUR), ("light", _WCAG_22_AA)):
        options = {"runOnly": rules, "resultTypes": ["violations"]}
        page.emulate_media(color_scheme=theme, reduced_motion="reduce")
        results = AxeResults(page.evaluate(_RUN_AXE, options))
        assert not results.violations_count, f"{page.url}, {theme}: {results.generate_report()}"


def assert_fits_the_screen(page):
    """The page itself does not scroll sideways."""
    width = page.viewport_size["width"]
    assert page.evaluate("document.documentElement.scrollWidth") <= width, (
        f"{page.url} is too wide. Beyond the edge: {page.evaluate(_BEYOND_THE_EDGE, width)}"
    )


def assert_uncovered(page, selector):
    wait_until(lambda: page.locator(selector).evaluate_all(_UNCOVERED), seconds=10)


def unfold(page, selector):
    """Opens the fold that holds this, unless it is open."""
    if page.locator(f"details:not([open]) {selector}").count():
        page.click(f"details:has({selector}) > summary")


def choose(page, *options):
    """Picks in the chooser, by the first words of each option."""
    for words in options:
        page.locator(f".option:visible:has(b:text-is('{words}'))").first.click()
