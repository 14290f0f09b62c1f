"""What a starting site says of where its data is."""

from sqlalchemy import URL, make_url

from webapp.infra.settings import Settings
from webapp.sentences import Text, msg


def data_place(settings: Settings) -> Text:
    if not settings.database_url:
        return msg("Data: SQLite, in {folder}", folder=settings.data)
    url = make_url(settings.database_url)
    # Built afresh, since the URL's query may hold a password too.
    shown = URL.create("postgresql", host=url.host, port=url.port, database=url.database)
    return msg(
        "Data: {url}, because {name} names it. Every Burrow on that database serves the same "
        "site, whatever its data folder.",
        url=str(shown),
        name=settings.database_variable,
    )
