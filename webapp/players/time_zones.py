"""A person's time zone, as forms send it."""

import re
from datetime import UTC, timedelta, timezone

from webapp.engine.text import quoted, tidy
from webapp.errors import Refusal
from webapp.sentences import msg

_OFFSET = re.compile(r"(?:utc|gmt|z)? ?(?:([-+−]?)(\d\d?)(?::?([0-5]\d))?)?")


def read_zone(text: str) -> timezone:
    """UTC if the text is blank."""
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
