"""Every way in which the engine says no. Each message is written for the player."""


class Refusal(ValueError):
    """The input was not accepted, and nothing changed."""


class MalformedMove(Refusal):
    """The text is not a move on this board."""


class IllegalMove(Refusal):
    """A well-formed move that the rules do not allow just now."""


class BadBoard(Refusal):
    """A size, seed, layout or map that makes no board."""


class NoFairBoard(BadBoard):
    """The dealer ran out of steps before it found a board that needs no luck."""


class BadLink(Refusal):
    """A link code that is damaged, cut off, or from a newer version."""


class BadSave(Refusal):
    """A saved game that is damaged, or from a newer version."""
