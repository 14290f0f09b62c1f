"""What boards and moves are called."""

from dataclasses import dataclass

from webapp.engine.board import Board, Dealt
from webapp.engine.grid import Cell
from webapp.sentences import Message, Text, msg
from webapp.sentences.text import Show

PRESET_NAMES = {
    "small": msg("Small"),
    "medium": msg("Medium"),
    "expert": msg("Expert"),
    "master": msg("Master"),
    "classic": msg("Classic"),
}
DEAL_NAMES = {
    "easy": msg("Easy"),
    "tricky": msg("Tricky"),
    "hard": msg("Hard"),
    "logic": msg("Logic"),
    "fair": msg("Fair"),
    "classic": msg("Classic"),
}
_VERB_NAMES = {
    "dig": msg("dig"),
    "flag": msg("flag"),
    "unflag": msg("unflag"),
    "chord": msg("chord"),
    "up": msg("up"),
    "down": msg("down"),
    "left": msg("left"),
    "right": msg("right"),
    "check": msg("check"),
    "bomb": msg("bomb"),
}


@dataclass(frozen=True)
class MoveName(Text):
    """A move in the reader's language. The move itself is always typed in English."""

    verb: str
    cell: Cell | None = None

    def render(self, show: Show) -> str:
        verb = _VERB_NAMES[self.verb].render(show)
        return f"{verb} {show(self.cell)}" if self.cell else verb


def size_name(preset: str | None, drawn: bool = False) -> Message:
    if preset:
        return PRESET_NAMES[preset]
    return msg("Drawn") if drawn else msg("Custom")


def board_label(preset: str | None, drawn: bool, width: int, height: int) -> Message:
    """Such as "Expert, 30 × 16". It gives nothing hidden away."""
    return msg(
        "{name}, {width} × {height}", name=size_name(preset, drawn), width=width, height=height
    )


def label_of(board: Board) -> Message:
    if isinstance(board, Dealt):
        return board_label(board.preset, False, board.size.width, board.size.height)
    return board_label(None, True, board.layout.width, board.layout.height)
