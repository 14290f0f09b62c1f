"""From the fields of a form to the terms of a round."""

from collections.abc import Mapping
from datetime import datetime, time
from typing import NamedTuple

from webapp.classroom.models import Rank
from webapp.engine.links import has_link
from webapp.engine.text import normalize, quoted, tidy, whole_number
from webapp.errors import Refusal
from webapp.infra import clock
from webapp.players.time_zones import read_zone
from webapp.sentences import msg

MAX_MINUTES = 24 * 60
MAX_HOMEWORK_DAYS = 366

_YES, _NO = ("1", "on", "yes", "true"), ("", "0", "off", "no", "false")
_DATE_LENGTH = len("2027-01-31")


class RoundTerms(NamedTuple):
    lobby: bool
    hints: bool
    retries: bool
    rank: Rank
    time_limit: int | None
    deadline: int | None
    guessable: bool


def read_terms(fields: Mapping[str, str], now: int) -> RoundTerms:
    time_limit = _read_time_limit(fields.get("minutes", ""))
    deadline = _read_deadline(fields.get("deadline", ""), fields.get("utc_offset", ""), now)
    if time_limit and deadline:
        raise Refusal(
            msg("Give a time limit for a live round, or a deadline for homework, not both.")
        )
    code, layout, seed = (fields.get(name, "").strip() for name in ("code", "layout", "seed"))
    return RoundTerms(
        lobby=read_switch(fields, "lobby") and not deadline,
        hints=read_switch(fields, "hints"),
        retries=read_switch(fields, "retries"),
        rank=_read_rank(fields.get("rank", "")),
        time_limit=time_limit,
        deadline=deadline,
        guessable=bool(code or has_link(layout) or (seed and not layout)),
    )


def read_switch(fields: Mapping[str, str], name: str) -> bool:
    """Off when it is missing, as an unticked box is."""
    word = tidy(fields.get(name, ""))
    if word not in _YES + _NO:
        raise Refusal(msg("For {field}, give 1 or 0, not {text}.", field=name, text=quoted(word)))
    return word in _YES


def _read_rank(text: str) -> Rank:
    word = tidy(text)
    if word not in ("", "time", "reasoning"):
        raise Refusal(msg("For rank, give reasoning or time, not {text}.", text=quoted(text)))
    return "reasoning" if word == "reasoning" else "time"


def _read_time_limit(text: str) -> int | None:
    if not text.strip():
        return None
    minutes = whole_number(text)
    if not minutes or minutes > MAX_MINUTES:
        raise Refusal(
            msg(
                "The time limit must be 1 to {most} whole minutes, not {text}. "
                "Leave it empty for no limit.",
                most=MAX_MINUTES,
                text=quoted(text),
            )
        )
    return minutes * clock.MINUTE


def _read_deadline(text: str, offset: str, now: int) -> int | None:
    typed = normalize(text).strip().upper()
    if not typed:
        return None
    try:
        when = datetime.fromisoformat(typed)
    except ValueError:
        raise Refusal(
            msg(
                "Give the deadline as a date and a time, such as 2027-01-31 16:00, not {text}.",
                text=quoted(text),
            )
        ) from None
    if len(typed) <= _DATE_LENGTH:
        when = datetime.combine(when, time(23, 59))
    deadline = int(when.replace(tzinfo=when.tzinfo or read_zone(offset)).timestamp()) * 1000
    if deadline <= now:
        raise Refusal(msg("That deadline has already passed. Choose a later one."))
    if deadline > now + MAX_HOMEWORK_DAYS * clock.DAY:
        raise Refusal(msg("The deadline can be at most {days} days away.", days=MAX_HOMEWORK_DAYS))
    return deadline
