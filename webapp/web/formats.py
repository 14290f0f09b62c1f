"""Sentences, numbers, times and lists as pages show them."""

import re
from collections.abc import Iterable
from datetime import UTC, date, datetime, timedelta
from decimal import Decimal
from functools import lru_cache
from typing import Literal
from zoneinfo import ZoneInfo

from babel import Locale
from babel.dates import format_skeleton
from babel.numbers import format_decimal, format_percent, get_decimal_symbol
from markupsafe import Markup, escape

from webapp import sentences
from webapp.infra import clock
from webapp.sentences import Listed, current_language

_PLAIN = {int, str}


def msg(id: str, /, **arguments: object) -> Markup:
    """A message's own words may hold markup. Its arguments are escaped."""
    is_plain = _PLAIN.issuperset(map(type, arguments.values()))
    return (_remembered if is_plain else _html)(sentences.current_language(), id, **arguments)


def plural(one: str, many: str, count: int, /, **arguments: object) -> Markup:
    return Markup(sentences.plural(one, many, count, **arguments).render(escape))


def sentence_lines(text: sentences.Text) -> Markup:
    lines = (one.render(escape) for one in sentences.paragraph(text).sentences)
    return Markup(" ".join(f'<span class="sentence">{line}</span>' for line in lines))


def _html(_language: sentences.Language, id: str, /, **arguments: object) -> Markup:
    return Markup(sentences.msg(id, **arguments).render(escape))


# A dashboard writes the same hundred or so every second.
_remembered = lru_cache(maxsize=1024)(_html)


def listed(
    items: Iterable[object],
    style: Literal["standard", "or", "commas"] = "standard",
    most: int | None = None,
) -> Listed:
    return Listed(tuple(items), style, most)


def decimal(number: float, places: int, signed: bool = False) -> str:
    return _decimal(number, places, signed, current_language().locale)


# A leaderboard shows the same few to a whole class.
@lru_cache(maxsize=1024)
def _decimal(number: float, places: int, signed: bool, locale: Locale) -> str:
    digits = "0." + "0" * places
    pattern = f"+{digits};-{digits}" if signed else digits
    return format_decimal(number, pattern, locale=locale)


def percentage(share: float, places: int) -> str:
    return _percentage(share, places, current_language().locale)


# A dashboard shows the same few, hundreds of times a second.
@lru_cache(maxsize=1024)
def _percentage(share: float, places: int, locale: Locale) -> str:
    exact = Decimal(f"{share:.{places + 2}f}")
    return format_percent(exact, locale=locale, decimal_quantization=False)


def duration(milliseconds: int, places: int = 0) -> str:
    """Cut, not rounded, as a stopwatch shows it."""
    minutes, seconds = divmod(milliseconds // clock.SECOND, 60)
    hours, minutes = divmod(minutes, 60)
    time = f"{hours}:{minutes:02}:{seconds:02}" if hours else f"{minutes}:{seconds:02}"
    if not places:
        return time
    point = get_decimal_symbol(current_language().locale)
    return time + point + f"{milliseconds % clock.SECOND:03}"[:places]


def day_and_month(day: date) -> str:
    return format_skeleton(
        "MMMMd", datetime.combine(day, datetime.min.time()), locale=current_language().locale
    )


def moment(milliseconds: int, zone: str | None = None) -> Markup:
    """A time in a class's zone. With none it is in UTC, or with scripts the reader's zone."""
    when = datetime.fromtimestamp(milliseconds // clock.SECOND, ZoneInfo(zone) if zone else UTC)
    locale = current_language().locale
    day, time = (format_skeleton(parts, when, locale=locale) for parts in ("yMMMd", "Hm"))
    if not zone:
        words = msg("{day}, {time} UTC", day=day, time=time)
        return Markup('<time datetime="{}">{}</time>').format(when.isoformat(), words)
    # A zone with no letters of its own is called "-03".
    letters = re.sub("^(?=[-+])", "UTC", when.strftime("%Z"))
    named = Markup('<span translate="no">{}</span>').format(letters)
    return Markup('<time datetime="{}" data-offset="{}">{}</time>').format(
        when.isoformat(),
        (when.utcoffset() or timedelta()) // timedelta(minutes=1),
        msg("{day}, {time} {zone}", day=day, time=time, zone=named),
    )


def iso_time(milliseconds: int | None) -> str | None:
    """For JSON."""
    return datetime.fromtimestamp(milliseconds / 1000, UTC).isoformat() if milliseconds else None
