"""A person's language and time zone, as forms send them."""

import re
from collections.abc import Mapping
from datetime import UTC, timedelta, timezone, tzinfo
from functools import cache
from zoneinfo import ZoneInfo, available_timezones

from webapp.engine.text import quoted, tidy
from webapp.errors import Refusal
from webapp.sentences import Listed, msg
from webapp.sentences.catalog import TAGS, best_tag

_OFFSET = re.compile(r"(?:utc|gmt|z)? ?(?:([-+−]?)(\d\d?)(?::?([0-5]\d))?)?")


def read_language(text: str) -> str:
    if tag := best_tag([text]):
        return tag
    raise Refusal(
        msg(
            "Burrow has no language {text}. Choose {languages}.",
            text=quoted(text),
            languages=Listed(tuple(map(quoted, TAGS)), "or"),
        )
    )


def zone_in(fields: Mapping[str, str]) -> tzinfo:
    """From an IANA name in `time_zone`, or else from `utc_offset`. UTC if they give neither."""
    name = zone_name_in(fields)
    return ZoneInfo(name) if name else _read_offset(fields.get("utc_offset", ""))


def zone_name_in(fields: Mapping[str, str]) -> str | None:
    """Only a listed name gets through, since `ZoneInfo` would take any other for a file's path."""
    text = fields.get("time_zone", "")
    if not text.strip():
        return None
    if name := _names().get(_key(text)):
        return name
    raise Refusal(
        msg("Give the time zone by its name, such as Europe/Madrid, not {text}.", text=quoted(text))
    )


def read_zone(stored: str) -> tzinfo:
    """The zone whose `str` was stored. UTC if the text is blank."""
    name = _names().get(_key(stored))
    return ZoneInfo(name) if name else _read_offset(stored)


def zone_names() -> list[str]:
    return list(_names().values())


@cache
def _names() -> dict[str, str]:
    # These two are files beside the zones, and no place's time.
    return {_key(name): name for name in sorted(available_timezones() - {"localtime", "Factory"})}


def _key(name: str) -> str:
    return tidy(name).replace(" ", "_")


def _read_offset(text: str) -> timezone:
    match = _OFFSET.fullmatch(tidy(text))
    if match is None or int(match[2] or 0) > 14:
        raise Refusal(
            msg(
                "Give the time zone as hours from UTC, such as -05:00, not {text}.",
                text=quoted(text),
            )
        )
    offset = timedelta(hours=int(match[2] or 0), minutes=int(match[3] or 0))
    return timezone(offset if match[1] in ("", "+") else -offset) if offset else UTC
