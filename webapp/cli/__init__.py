"""The `burrow` command."""

import click

from webapp import __version__
from webapp.cli.bot import bot
from webapp.cli.check import check
from webapp.cli.classes import classes
from webapp.cli.data import backup, move_to_postgres, restore
from webapp.cli.deal import deal
from webapp.cli.language import as_help, terminal_language
from webapp.cli.play import play
from webapp.cli.serve import serve
from webapp.sentences import msg, speaking


@click.group(
    commands=[serve, play, deal, check, bot, classes, backup, restore, move_to_postgres],
    help=as_help(msg("Gopher Hunt and Escape, in a browser or a terminal.")),
)
@click.version_option(__version__)
@click.pass_context
def main(context: click.Context) -> None:
    context.with_resource(speaking(terminal_language()))
