"""Numbers, times and lists as templates show them."""

from collections.abc import Iterable
from datetime import UTC, date, datetime
from typing import Literal

from babel.dates import format_skeleton
from babel.numbers import format_decimal
from markupsafe import Markup

from webapp.infra import clock
from webapp.sentences import Listed, current_language
from webapp.web.html_text import msg


def listed(
    items: Iterable[object],
    style: Literal["standard", "or", "commas"] = "standard",
    most: int | None = None,
) -> Listed:
    return Listed(tuple(items), style, most)


def decimal(number: float, places: int, signed: bool = False) -> str:
    digits = "0." + "0" * places
    pattern = f"+{digits};-{digits}" if signed else digits
    return format_decimal(number, pattern, locale=current_language().locale)


def duration(milliseconds: int) -> str:
    minutes, seconds = divmod(milliseconds // clock.SECOND, 60)
    hours, minutes = divmod(minutes, 60)
    return f"{hours}:{minutes:02}:{seconds:02}" if hours else f"{minutes}:{seconds:02}"


def day_and_month(day: date) -> str:
    return format_skeleton(
        "MMMMd", datetime.combine(day, datetime.min.time()), locale=current_language().locale
    )


def moment(milliseconds: int) -> Markup:
    """A time in UTC, which the page script rewrites in the reader's own zone."""
    when, locale = (
        datetime.fromtimestamp(milliseconds // clock.SECOND, UTC),
        current_language().locale,
    )
    day, time = (format_skeleton(parts, when, locale=locale) for parts in ("yMMMd", "Hm"))
    words = msg("{day}, {time} UTC", day=day, time=time)
    return Markup('<time datetime="{}">{}</time>').format(when.isoformat(), words)
