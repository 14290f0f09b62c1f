"""What a Gopher Hunt board alone does not show."""

from webapp.engine.gopher import GopherView
from webapp.engine.gopher.rules import FLAG
from webapp.sentences import Text, msg, plural


def describe(view: GopherView) -> Text:
    gophers = plural("{count} gopher", "{count} gophers", view.gophers)
    if flags := view.cells.count(FLAG) + view.cells.count("x"):
        return plural(
            "{gophers} in all, with {count} flag placed.",
            "{gophers} in all, with {count} flags placed.",
            flags,
            gophers=gophers,
        )
    return msg("{gophers} in all, with no flags placed.", gophers=gophers)
