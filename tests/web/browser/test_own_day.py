"""The daily board follows the browser's own clock."""

from datetime import UTC, datetime, timedelta


def test_the_daily_board_is_that_of_the_browsers_date(open_page):
    # At any hour, one of these is on another date than UTC is.
    for zone, hours in {"Pacific/Kiritimati": 14, "Etc/GMT+12": -12}.items():
        page = open_page("/", timezone_id=zone)
        before = datetime.now(UTC)
        page.get_by_role("button", name="Play today’s Escape").click()
        page.wait_for_url("**/games/*")
        dates = {str((at + timedelta(hours=hours)).date()) for at in (before, datetime.now(UTC))}
        page.goto("/history")
        assert page.get_by_text("Daily 2").inner_text().removeprefix("Daily ") in dates
