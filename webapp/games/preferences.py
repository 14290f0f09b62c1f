"""How a player likes to play, kept with their session."""

from webapp.players.player import Player
from webapp.players.transactions import writing

_CHECKING = "check_after_step"
_NICKNAME = "nickname"


def checks_after_steps(player: Player) -> bool:
    return bool(player.values.get(_CHECKING))


def set_checks_after_steps(player: Player, wanted: bool) -> None:
    with writing(player):
        player.values[_CHECKING] = wanted


def nickname(player: Player) -> str:
    """The one that they gave last, or ""."""
    return str(player.values.get(_NICKNAME, ""))


def note_nickname(player: Player, name: str) -> None:
    """Call this inside `writing`."""
    player.values[_NICKNAME] = name
