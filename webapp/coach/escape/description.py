"""What an Escape board alone does not show."""

from webapp.engine.escape import EscapeView
from webapp.sentences import Text, msg, plural


def describe(view: EscapeView) -> Text:
    return msg(
        "At {cell}, with {lives}, {bombs} and {energy} energy.",
        cell=view.position,
        lives=plural("{count} life", "{count} lives", view.lives),
        bombs=plural("{count} bomb", "{count} bombs", view.bombs),
        energy=view.energy,
    )
