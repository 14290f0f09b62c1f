"""Runs of days with a daily board won."""

from collections import defaultdict
from collections.abc import Iterable
from datetime import date, timedelta
from typing import NamedTuple

_DAY = timedelta(days=1)


class Streak(NamedTuple):
    current: int
    longest: int


class Win(NamedTuple):
    board_day: date
    own_day: date
    """When it was begun, in the player's present zone. They differ if the zone has changed."""


def streak_of(wins: Iterable[Win], today: date) -> Streak:
    """A run goes on by either kind of day, so that a change of zone does not break it."""
    own_days: dict[date, list[date]] = defaultdict(list)
    for win in wins:
        own_days[win.board_day].append(win.own_day)
    run, longest, last = 0, 0, Win(date.min, date.min)
    for board_day, days in sorted(own_days.items()):
        run = run + 1 if _follows(last, Win(board_day, min(days))) else 1
        longest, last = max(longest, run), Win(board_day, max(days))
    # Today cannot break it before it is over.
    return Streak(run if _follows(last, Win(today, today)) else 0, longest)


def _follows(last: Win, then: Win) -> bool:
    return then.board_day - last.board_day <= _DAY or then.own_day - last.own_day <= _DAY
