"""The `burrow` command."""

import click

from webapp import __version__
from webapp.cli.data import backup, move_to_postgres, restore
from webapp.cli.deal import deal
from webapp.cli.play import play
from webapp.cli.serve import serve
from webapp.sentences import msg


@click.group(
    commands=[serve, play, deal, backup, restore, move_to_postgres],
    help=str(msg("Gopher Hunt and Escape, in a browser or a terminal.")),
)
@click.version_option(__version__)
def main() -> None:
    pass
