"""Short ways to start a game and play it."""

from webapp.engine.fields import read_board
from webapp.engine.playthrough import advance, begin, read_move

FRESH_SEED = b"12345678"


def start(game, **fields):
    fields = {name: str(value) for name, value in fields.items()}
    return begin(read_board({"game": game, **fields}, FRESH_SEED))


def drawn(game, rows):
    """A drawn board, with / between its rows."""
    return start(game, layout=rows.replace("/", "\n"))


def after(play, *moves, now=0):
    for move in moves:
        play = advance(play, read_move(play, move), now)
    return play


def shown(play, *, reveal=True):
    return "/".join(play.view(reveal=reveal).rows)


def random_move(play, rng):
    """Well-formed, though not always allowed."""
    verb = rng.choice(play.rules.VERBS)
    if play.rules.OPENING_VERB is None:
        return verb
    return f"{verb} {rng.randrange(play.layout.width)} {rng.randrange(play.layout.height)}"
