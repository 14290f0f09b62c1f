"""What an Escape board alone does not show."""

from webapp.engine.escape import EscapeView
from webapp.sentences import Text, msg, paragraph, plural


def describe(view: EscapeView) -> Text:
    return paragraph(
        msg("At {cell}, with {energy} energy.", cell=view.position, energy=view.energy),
        plural("{count} life left.", "{count} lives left.", view.lives),
        plural("{count} bomb left.", "{count} bombs left.", view.bombs),
    )
