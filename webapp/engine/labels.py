"""What a board is called."""

from webapp.engine.board import Board, Dealt
from webapp.sentences import Message, msg

PRESET_NAMES = {
    "small": msg("Small"),
    "medium": msg("Medium"),
    "expert": msg("Expert"),
    "classic": msg("Classic"),
}


def size_name(preset: str | None, deal: str | None) -> Message:
    """A drawn board has no deal."""
    if preset:
        return PRESET_NAMES[preset]
    return msg("Custom") if deal else msg("Drawn")


def board_label(preset: str | None, deal: str | None, width: int, height: int) -> Message:
    """Such as "Expert, 30 × 16". It gives nothing hidden away."""
    return msg(
        "{name}, {width} × {height}", name=size_name(preset, deal), width=width, height=height
    )


def label_of(board: Board) -> Message:
    if isinstance(board, Dealt):
        return board_label(board.preset, board.deal, board.size.width, board.size.height)
    return board_label(None, None, board.layout.width, board.layout.height)
