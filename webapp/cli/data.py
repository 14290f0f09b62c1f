"""`burrow backup`, `burrow restore` and `burrow move-to-postgres`.

The database is imported inside each command, so that the others start without it.
"""

from pathlib import Path

import click

from webapp.cli.language import as_help
from webapp.cli.site_options import data_option, site_settings
from webapp.sentences import Grouped, msg, paragraph, plural


@click.command(help=as_help(msg("Copy a site's SQLite data to FILE, even while it runs.")))
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
@data_option
def backup(file: Path, data: Path | None) -> None:
    from webapp.infra import backups

    with site_settings(data) as settings:
        backups.back_up(settings, file)
    click.echo(msg("Backed up {folder} to {file}.", folder=settings.data, file=file))


@click.command(help=as_help(msg("Make the backup FILE a stopped site's data.")))
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@data_option
@click.option("--replace", is_flag=True, help=as_help(msg("Overwrite the site that is there now.")))
def restore(file: Path, data: Path | None, replace: bool) -> None:
    from webapp.infra import backups

    with site_settings(data) as settings:
        backups.restore(settings, file, overwrite=replace)
    click.echo(msg("Restored {file} into {folder}.", file=file, folder=settings.data))


@click.command(
    "move-to-postgres", help=as_help(msg("Copy a stopped SQLite site into BURROW_DATABASE_URL."))
)
@data_option
def move_to_postgres(data: Path | None) -> None:
    from webapp.infra import backups

    with site_settings(data) as settings:
        rows = backups.move_to_postgres(settings)
    copied = plural("Copied {rows} row.", "Copied {rows} rows.", rows, rows=Grouped(rows))
    kept = msg("The SQLite data in {folder} is still there.", folder=settings.data)
    click.echo(paragraph(copied, kept))
