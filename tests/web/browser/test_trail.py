"""The trail's page, with stars on it, on small phones."""

from playwright.sync_api import expect

from tests.web.browser.pages import assert_accessible, assert_fits_the_screen, assert_uncovered

# The map hides what overflows, so the page's own width would not tell.
_CUT_OFF = """parts => parts.filter(part => {
  const { left, right } = part.getBoundingClientRect();
  return left < 0 || right > innerWidth;
}).map(part => part.textContent)"""


def test_the_trail_is_accessible_and_leads_back_to_the_learners_place(open_page):
    page = open_page("/learn", phone=True)
    page.get_by_role("button", name="Mirror Lake").tap()
    expect(page.locator("#stop")).to_contain_text("Mirror Lake")
    assert_accessible(page)
    with page.expect_navigation():
        page.get_by_role("link", name="Back to the trail").tap()
    assert_uncovered(page, "#here, #next-thing")
    expect(page.locator("#next-thing")).to_have_text("Continue: Mirror Lake")
    assert_accessible(page)


def test_no_name_is_cut_off_on_the_smallest_phone_in_spanish_with_no_script(open_page):
    small = {"width": 320, "height": 568}
    page = open_page("/learn", phone=True, scripts=False, viewport=small, locale="es")
    assert_fits_the_screen(page)
    assert page.locator("ol .words, ol .den").evaluate_all(_CUT_OFF) == []
    assert_uncovered(page, "#next-thing")
