"""A few of a year's assignments or rounds, and the way to the others."""

from collections.abc import Sequence
from typing import Generic, NamedTuple, Protocol, TypeVar


class Numbered(Protocol):
    @property
    def number(self) -> int: ...


Item = TypeVar("Item", bound=Numbered)


class Window(NamedTuple, Generic[Item]):
    shown: Sequence[Item]
    """The newest first."""
    earlier: int | None
    """The number of the newest in the window before this one."""
    later: int | None


def window_at(
    items: Sequence[Item], newest: int | None, size: int, today: int | None = None
) -> Window[Item]:
    """`items` are the oldest first. The window ends with the one whose number is `newest`.

    If there is none such, it ends after the first `today` of them, which is by default all.
    """
    numbers = [one.number for one in items]
    today = len(items) if today is None else min(today, len(items))
    end = numbers.index(newest) + 1 if newest in numbers else today
    # Windows are counted off from today's, so that none repeats a part of the next.
    start = max(end - size, 0) if end <= today else end - 1 - (end - 1 - today) % size
    next_end = min(end + size, today if end < today else len(items))
    return Window(
        items[start:end][::-1],
        numbers[start - 1] if start else None,
        numbers[next_end - 1] if next_end > end else None,
    )
