"""A class, as it is stored. Times are milliseconds since 1970."""

from typing import Literal, NamedTuple

SortBy = Literal["name", "surname", "list"]


class Class(NamedTuple):
    id: str
    code: str
    name: str
    host_key: str
    """The secret in the host link."""
    screen_key: str
    """The projector's address, which the whole room can read."""
    locked: bool
    generated_names: bool
    show_leaderboard: bool
    active_at: int
    """The latest join or change by the host. Play is counted from the games' own rows."""
    results_version: int = 0
    """Grows with all that can change an ended round: a renaming, a removal or a game's mark."""
    question_id: str | None = None
    """The question that is before the whole class just now."""
    last_assignment: int = 0
    """Its number, which is never given again."""
    assignments_version: int = 0
    """Grows with each change that the host makes to them."""
    language: str = "en"
    """The tag of the language on its projector and printouts."""
    time_zone: str | None = None
    """The IANA name of the zone of its dates, once its host has given one."""
    sort_by: SortBy = "name"
    """The order of its students, in every list and export."""
