"""Dates as a host types them.

Days are added to a `datetime` in its zone, which keeps its time of day when the clocks change.
Only then does it become a moment, by `as_opening` or `as_deadline`.
"""

from collections.abc import Mapping
from datetime import date, datetime, time, tzinfo
from zoneinfo import ZoneInfo

from webapp.classroom.classes.models import Class
from webapp.engine.text import normalize, quoted
from webapp.errors import Refusal
from webapp.infra import clock
from webapp.players.locales import zone_in, zone_name_in
from webapp.sentences import msg

MAX_DAYS_AHEAD = 366

_DATE_LENGTH = len("2027-01-31")


def in_class_zone(fields: Mapping[str, str], class_: Class) -> dict[str, str]:
    """The fields, with the class's time zone unless they give a zone or an offset."""
    given = zone_name_in(fields) or fields.get("utc_offset", "").strip()
    return dict(fields.items()) | ({} if given else {"time_zone": class_.time_zone or ""})


def read_deadline(fields: Mapping[str, str], now: int) -> int | None:
    """A date alone lasts until 23:59."""
    text = fields.get("deadline", "")
    try:
        when = _read(text, fields, time(23, 59))
    except ValueError:
        raise Refusal(
            msg(
                "Give the deadline as a date and a time, such as 2027-01-31 16:00, not {text}.",
                text=quoted(text),
            )
        ) from None
    if when is None:
        return None
    deadline = as_deadline(when)
    if deadline <= now:
        raise Refusal(msg("That deadline has already passed. Choose a later one."))
    if deadline > now + MAX_DAYS_AHEAD * clock.DAY:
        raise Refusal(msg("The deadline can be at most {days} days away.", days=MAX_DAYS_AHEAD))
    return deadline


def read_first_day(fields: Mapping[str, str], name: str, now: int) -> datetime | None:
    """A date alone begins at midnight."""
    text = fields.get(name, "")
    try:
        when = _read(text, fields, time.min)
    except ValueError:
        raise Refusal(
            msg("Give the first day as a date, such as 2027-01-31, not {text}.", text=quoted(text))
        ) from None
    if when is None:
        return None
    if abs(as_opening(when) - now) > MAX_DAYS_AHEAD * clock.DAY:
        raise Refusal(msg("The first day can be at most {days} days away.", days=MAX_DAYS_AHEAD))
    return when.astimezone(zone_in(fields))


def local(moment: int, zone: tzinfo) -> datetime:
    return datetime.fromtimestamp(moment / clock.SECOND, zone)


def day_in(class_: Class, moment: int) -> date:
    return local(moment, ZoneInfo(class_.time_zone or "UTC")).date()


def start_of_day(moment: int, zone: tzinfo) -> datetime:
    return datetime.combine(local(moment, zone), time.min, zone)


def as_opening(when: datetime) -> int:
    """Of a time that comes twice, the first. One that the clocks skip comes that much later."""
    return round(when.replace(fold=0).timestamp() * clock.SECOND)


def as_deadline(when: datetime) -> int:
    """The later reading of a skipped or repeated time, so that nobody is cut short."""
    return max(as_opening(when), round(when.replace(fold=1).timestamp() * clock.SECOND))


def _read(text: str, fields: Mapping[str, str], time_of_a_date: time) -> datetime | None:
    typed = normalize(text).strip().upper()
    if not typed:
        return None
    when = datetime.fromisoformat(typed)
    if len(typed) <= _DATE_LENGTH:
        when = datetime.combine(when, time_of_a_date)
    return when.replace(microsecond=0, tzinfo=when.tzinfo or zone_in(fields))
