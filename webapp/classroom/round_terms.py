"""From the fields of a form to the terms of a round."""

from collections.abc import Mapping
from typing import NamedTuple

from webapp.classroom.models import Rank
from webapp.engine.links import has_link
from webapp.engine.playthrough import Playthrough
from webapp.engine.text import quoted, tidy, whole_number
from webapp.errors import Refusal
from webapp.infra import clock
from webapp.sentences import msg

MAX_MINUTES = 24 * 60

_YES, _NO = ("1", "on", "yes", "true"), ("", "0", "off", "no", "false")


class RoundTerms(NamedTuple):
    lobby: bool
    hints: bool
    retries: bool
    rank: Rank
    time_limit: int | None
    guessable: bool
    locks_class: bool


def read_terms(fields: Mapping[str, str]) -> RoundTerms:
    if fields.get("deadline", "").strip():
        raise Refusal(
            msg("Only assignments have a deadline. Set an assignment, or give the round minutes.")
        )
    return RoundTerms(
        lobby=read_switch(fields, "lobby"),
        hints=read_switch(fields, "hints"),
        retries=read_switch(fields, "retries"),
        rank=_read_rank(fields.get("rank", "")),
        time_limit=_read_time_limit(fields.get("minutes", "")),
        guessable=may_be_known(fields),
        locks_class=read_switch(fields, "locked"),
    )


def may_be_known(fields: Mapping[str, str]) -> bool:
    """Whether the board comes from a typed seed or a link, which others could have too."""
    code, layout, seed = (fields.get(name, "").strip() for name in ("code", "layout", "seed"))
    return bool(code or has_link(layout) or (seed and not layout))


def check_playable(start: Playthrough) -> None:
    if start.status != "playing":
        cleared = msg("This board's opening clears all of it, so there is nothing left to play.")
        raise Refusal(cleared, code="bad_board")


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
