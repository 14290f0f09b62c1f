"""For a kind of play whose clock runs from the game's start, and not from its first move."""

from webapp.engine.playthrough import LOG_ENTRY, Playthrough

_LONGEST_TIME = 2**32 - 1
"""All that a log entry can hold."""


def timed_from(play: Playthrough, started_at: int) -> Playthrough:
    """Adds the wait before the first move to each move's time, so that reviews agree with it."""
    wait = max(play.started_at - started_at, 0)
    log = b"".join(
        LOG_ENTRY.pack(verb, x, y, min(time + wait, _LONGEST_TIME))
        for verb, x, y, time in LOG_ENTRY.iter_unpack(play.log)
    )
    return play._replace(log=log, started_at=play.started_at - wait)
