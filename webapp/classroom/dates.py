"""Dates as a host types them, in the zone that `utc_offset` gives."""

from collections.abc import Mapping
from datetime import datetime, time

from webapp.engine.text import normalize, quoted
from webapp.errors import Refusal
from webapp.infra import clock
from webapp.players.time_zones import read_zone
from webapp.sentences import msg

MAX_DAYS_AHEAD = 366

_DATE_LENGTH = len("2027-01-31")


def read_deadline(fields: Mapping[str, str], now: int) -> int | None:
    """A date alone lasts until 23:59."""
    text = fields.get("deadline", "")
    try:
        deadline = _moment(text, fields, time(23, 59))
    except ValueError:
        raise Refusal(
            msg(
                "Give the deadline as a date and a time, such as 2027-01-31 16:00, not {text}.",
                text=quoted(text),
            )
        ) from None
    if deadline is not None and deadline <= now:
        raise Refusal(msg("That deadline has already passed. Choose a later one."))
    if deadline is not None and deadline > now + MAX_DAYS_AHEAD * clock.DAY:
        raise Refusal(msg("The deadline can be at most {days} days away.", days=MAX_DAYS_AHEAD))
    return deadline


def read_opening(fields: Mapping[str, str], name: str, now: int) -> int | None:
    """A date alone begins at midnight."""
    text = fields.get(name, "")
    try:
        opening = _moment(text, fields, time.min)
    except ValueError:
        raise Refusal(
            msg("Give the first day as a date, such as 2027-01-31, not {text}.", text=quoted(text))
        ) from None
    if opening is not None and abs(opening - now) > MAX_DAYS_AHEAD * clock.DAY:
        raise Refusal(msg("The first day can be at most {days} days away.", days=MAX_DAYS_AHEAD))
    return opening


def start_of_day(moment: int, fields: Mapping[str, str]) -> int:
    zone = read_zone(fields.get("utc_offset", ""))
    day = datetime.fromtimestamp(moment // clock.SECOND, zone)
    return int(datetime.combine(day, time.min, zone).timestamp()) * clock.SECOND


def _moment(text: str, fields: Mapping[str, str], time_of_a_date: time) -> int | None:
    typed = normalize(text).strip().upper()
    if not typed:
        return None
    when = datetime.fromisoformat(typed)
    if len(typed) <= _DATE_LENGTH:
        when = datetime.combine(when, time_of_a_date)
    zone = when.tzinfo or read_zone(fields.get("utc_offset", ""))
    return int(when.replace(tzinfo=zone).timestamp()) * clock.SECOND
