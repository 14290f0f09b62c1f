"""`burrow backup`, `burrow restore` and `burrow move-to-postgres`.

The database is imported inside each command, so that the others start without it.
"""

from pathlib import Path

import click

from webapp.cli.site_options import data_option, site_settings


@click.command()
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
@data_option
def backup(file: Path, data: Path | None) -> None:
    """Copy a site's SQLite data to FILE, even while it runs."""
    from webapp.infra import backups

    with site_settings(data) as settings:
        backups.back_up(settings, file)
    click.echo(f"Backed up {settings.data} to {file}.")


@click.command()
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@data_option
@click.option("--replace", is_flag=True, help="Overwrite the site that is there now.")
def restore(file: Path, data: Path | None, replace: bool) -> None:
    """Make the backup FILE a stopped site's data."""
    from webapp.infra import backups

    with site_settings(data) as settings:
        backups.restore(settings, file, overwrite=replace)
    click.echo(f"Restored {file} into {settings.data}.")


@click.command("move-to-postgres")
@data_option
def move_to_postgres(data: Path | None) -> None:
    """Copy a stopped SQLite site into BURROW_DATABASE_URL."""
    from webapp.infra import backups

    with site_settings(data) as settings:
        rows = backups.move_to_postgres(settings)
    click.echo(f"Copied {rows:,} rows. The SQLite data in {settings.data} is still there.")
