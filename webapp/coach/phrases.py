"""Pieces of sentences that hints and reviews share."""

from collections.abc import Sequence


def percent(risk: float) -> str:
    """Never rounds a doubt to 0% or 100%."""
    if 0 < risk < 0.001:
        return "under 0.1%"
    if 0.999 < risk < 1:
        return "over 99.9%"
    return f"{100 * risk:.1f}".removesuffix(".0") + "%"


def listed(items: Sequence[str], most: int = 8) -> str:
    """As in “a, b and c”. A long list ends with how many more there are."""
    if len(items) > most:
        items = [*items[: most - 1], f"{len(items) - most + 1} more"]
    return " and ".join(filter(None, [", ".join(items[:-1]), *items[-1:]]))
