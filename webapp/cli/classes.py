"""`burrow classes`: a site's classes, and a new host link for a teacher who lost theirs.

The database is imported inside the functions, so that the other commands start without it.
"""

from __future__ import annotations

import os
from contextlib import closing
from datetime import UTC, datetime
from pathlib import Path
from typing import TYPE_CHECKING

import click
import regex

from webapp.cli.language import as_help
from webapp.cli.network import DEFAULT_PORT
from webapp.cli.site_options import data_option, site_settings
from webapp.cli.terminal.console import print_lines
from webapp.errors import Missing, Unavailable
from webapp.infra import clock
from webapp.sentences import msg

if TYPE_CHECKING:
    from webapp.infra.database import Database

# A name must not move the cursor, begin a line, or turn the text around it.
_STEERING = regex.compile(r"[\p{Cc}\p{Zl}\p{Zp}\p{Bidi_Control}]")


@click.command(help=as_help(msg("List a site's classes, even while it runs.")))
@data_option
@click.option(
    "--recover",
    metavar="CODE",
    help=as_help(msg("Print a new host link for this class. Its old links stop working.")),
)
def classes(data: Path | None, recover: str | None) -> None:
    from webapp.infra.backups import existing_file
    from webapp.infra.database import Database
    from webapp.infra.migrate import check_up_to_date

    with site_settings(data) as settings:
        if not settings.database_url:
            existing_file(settings)
        with closing(Database(settings)) as database:
            check_up_to_date(database)
            try:
                if recover is None:
                    _list(database)
                else:
                    _recover(database, recover)
            except Missing as error:
                raise click.ClickException(str(error.message)) from None
            except Unavailable as outage:
                raise click.ClickException(f"{outage.message} ({outage.cause})") from None


def _list(database: Database) -> None:
    from webapp.classroom.classes import directory

    rows = [
        (one.code, str(one.seats), _time(one.used_at), _plain(one.name))
        for one in directory.every_class(database)
    ]
    if not rows:
        print_lines(msg("This site has no classes."))
        return
    headings = (msg("Code"), msg("Seats"), msg("Last used (UTC)"), msg("Name"))
    table = [tuple(map(str, headings)), *rows]
    wide = [max(map(len, column)) for column in zip(*table, strict=True)]
    # The name is last, since no terminal agrees on the width of every script.
    for code, seats, used, name in table:
        print_lines(f"{code:{wide[0]}}  {seats:>{wide[1]}}  {used:{wide[2]}}  {name}")


def _recover(database: Database, code: str) -> None:
    from webapp.classroom.classes import directory

    class_ = directory.recover(database, code)
    known = database.settings.public_url or database.settings.lan_url
    site = known or f"http://127.0.0.1:{os.environ.get('PORT') or DEFAULT_PORT}"
    print_lines(
        msg("The new host link of {code}, “{name}”:", code=class_.code, name=_plain(class_.name)),
        "",
        f"{site}/host/{class_.host_key}",
        "",
        msg("Give it only to the class's teacher, since whoever has it runs the class."),
        msg("On their own computer, they should open it and press “Remember it”."),
        msg("The old host and projector links have stopped working. Students keep their seats."),
    )
    if not known:
        print_lines(msg("If the teacher opens Burrow elsewhere, change the part before /host."))


def _time(moment: int) -> str:
    return f"{datetime.fromtimestamp(moment // clock.SECOND, UTC):%Y-%m-%d %H:%M}"


def _plain(name: str) -> str:
    return _STEERING.sub("?", name)
