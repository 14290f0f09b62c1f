"""A player's own day."""

from datetime import UTC, date, datetime, time, timedelta, tzinfo
from typing import Any

from webapp.infra import clock
from webapp.players.locales import read_zone
from webapp.players.player import Player

_ZONE = "daily_zone"


def zone_of(player: Player) -> tzinfo:
    """The one that their last daily game was asked for in."""
    return read_zone(player.personal.get(_ZONE, ""))


def note_zone(player: Player, zone: tzinfo) -> None:
    player.personal[_ZONE] = str(zone)


def possible_dates(player: Player, moment: int) -> set[date]:
    """Their own, or any in the world if they have never given a zone."""
    if _ZONE in player.personal:
        return {date_at(moment, zone_of(player))}
    return {date_at(moment + hours * clock.HOUR, UTC) for hours in (-12, 0, 14)}


def date_at(moment: int, zone: tzinfo) -> date:
    return datetime.fromtimestamp(moment // clock.SECOND, zone).date()


def end_of(day: date, zone: tzinfo) -> int:
    midnight = datetime.combine(day + timedelta(days=1), time(), zone)
    return int(midnight.timestamp()) * clock.SECOND


def move_values(source: dict[str, Any], target: dict[str, Any]) -> None:
    """For a merge. The target keeps its own zone, and the later of two boards begun."""
    for key in [key for key in source if key.startswith("daily_")]:
        value = source.pop(key)
        target[key] = target.get(key, value) if key == _ZONE else max(target.get(key, ""), value)
    # Earlier versions noted the dates played here. Nothing reads them, and they are the person's.
    for key in [key for key in source if key.startswith("daily:")]:
        del source[key]
