"""Checks that suit any page."""

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

HOST = "burrow.test"
PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}
_WCAG_22_AA = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"]

expect.set_options(timeout=15_000)


def site_url(server):
    return f"http://{HOST}:{server.port}"


def assert_accessible(page):
    """axe finds nothing against WCAG 2.2 AA, in either theme. The page needs scripts on."""
    options = {"runOnly": _WCAG_22_AA, "resultTypes": ["violations"]}
    for theme in ("dark", "light"):
        page.emulate_media(color_scheme=theme, reduced_motion="reduce")
        results = Axe().run(page, options=options)
        assert not results.violations_count, f"{page.url}, {theme}: {results.generate_report()}"


def assert_fits_the_screen(page):
    """The page itself does not scroll sideways."""
    assert page.evaluate("document.documentElement.scrollWidth") <= page.viewport_size["width"]
