"""Every way in which the engine says no. Each message is written for the player."""

from webapp.errors import Refusal


class MalformedMove(Refusal):
    """The text is not a move on this board."""

    code = "malformed_move"


class IllegalMove(Refusal):
    """A well-formed move that the rules do not allow just now."""

    code = "illegal_move"


class NeedlessMove(IllegalMove):
    """A move with nothing to do, such as a dig where a flood has been."""


class GameOver(IllegalMove):
    """A move in a game that is already won or lost."""

    code = "game_over"


class BadBoard(Refusal):
    """A size, seed, layout or map that makes no board."""

    code = "bad_board"


class NoFairBoard(BadBoard):
    """The dealer ran out of steps before it found a board that needs no luck."""

    code = "no_fair_board"


class BadLink(Refusal):
    """A link code that is damaged, cut off, or from a newer version."""

    code = "bad_link"


class NewerLink(BadLink):
    """A sound link code that only a newer version can read."""

    code = "newer_link"


class BadSave(Refusal):
    """A saved game that is damaged, or from a newer version."""

    code = "bad_save"


class NewerSave(BadSave):
    """A sound saved game that only a newer version can read."""

    code = "newer_save"
