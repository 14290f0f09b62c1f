"""Pieces of sentences that hints and reviews share."""

from collections.abc import Sequence


def percent(risk: float) -> str:
    """Whole numbers, which also fit in a cell. Never rounds a doubt to 0% or 100%."""
    whole = round(100 * risk)
    if whole in (0, 100) and 0 < risk < 1:
        return "over 99%" if whole else "under 1%"
    return f"{whole}%"


def capital(text: str) -> str:
    return text[0].upper() + text[1:]


def listed(items: Sequence[str], most: int = 8) -> str:
    """As in “a, b and c”. A long list ends with how many more there are."""
    if len(items) > most:
        items = [*items[: most - 1], f"{len(items) - most + 1} more"]
    return " and ".join(filter(None, [", ".join(items[:-1]), *items[-1:]]))
