"""What a Gopher Hunt board alone does not show."""

from webapp.engine.gopher import GopherView
from webapp.engine.gopher.rules import FLAG
from webapp.sentences import Text, msg, paragraph, plural


def describe(view: GopherView) -> Text:
    total = plural("{count} gopher in all.", "{count} gophers in all.", view.gophers)
    if flags := view.cells.count(FLAG) + view.cells.count("x"):
        return paragraph(total, plural("{count} flag placed.", "{count} flags placed.", flags))
    return paragraph(total, msg("No flags placed."))
