"""What the commands that open a site's data share."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import click

from webapp.cli.language import as_help
from webapp.infra.settings import Settings, SetupError, read_settings, sqlite_warning
from webapp.sentences import msg

data_option = click.option(
    "--data",
    type=click.Path(file_okay=False, path_type=Path),
    metavar="DIR",
    help=as_help(
        msg("The folder for the SQLite database. [default: BURROW_DATA, or your user data folder]")
    ),
)


@contextmanager
def site_settings(data: Path | None) -> Iterator[Settings]:
    """The settings. A SetupError inside becomes a plain message and exit code 1."""
    if data is not None:
        # Through the environment, so that the server's worker processes get it too.
        os.environ["BURROW_DATA"] = str(data.expanduser().resolve())
    try:
        settings = read_settings()
        if warning := sqlite_warning(settings):
            click.echo(warning, err=True)
        yield settings
    except SetupError as error:
        raise click.ClickException(str(error)) from None
