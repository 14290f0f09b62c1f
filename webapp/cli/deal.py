"""`burrow deal`: layouts to print, paste or study."""

from itertools import islice

import click

from webapp.cli.board_options import MAX_COUNT, board_options, different_boards, refusals_as_errors
from webapp.cli.language import as_help
from webapp.engine.board import layout_of
from webapp.sentences import msg


@click.command(help=as_help(msg("Print different layouts, with a blank line between them.")))
@click.argument("game", metavar="gopher|escape")
@board_options
@click.option(
    "--count", type=click.IntRange(1, MAX_COUNT), default=1, help=as_help(msg("How many layouts."))
)
def deal(count: int, **fields: str) -> None:
    with refusals_as_errors():
        for number, board in enumerate(islice(different_boards(fields), count)):
            text = layout_of(board).text
            click.echo(f"\n{text}" if number else text)
