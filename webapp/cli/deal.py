"""`burrow deal`: layouts to print, paste or study."""

from collections.abc import Iterator
from itertools import islice

import click

from webapp.cli.board_options import board_options, choose_board, refusals_as_errors
from webapp.cli.language import as_help
from webapp.engine.board import SEED_BYTES, Dealt, layout_of, seeded
from webapp.engine.errors import BadBoard
from webapp.engine.random_stream import RandomStream
from webapp.sentences import msg, paragraph, plural

MAX_COUNT = 10_000
_MOST_REPEATS = 2000


@click.command(help=as_help(msg("Print different layouts, with a blank line between them.")))
@click.argument("game", metavar="gopher|escape")
@board_options
@click.option(
    "--count", type=click.IntRange(1, MAX_COUNT), default=1, help=as_help(msg("How many layouts."))
)
def deal(count: int, **fields: str) -> None:
    with refusals_as_errors():
        first = choose_board(fields, fixed=True)
        assert isinstance(first, Dealt)
        for number, text in enumerate(islice(_different_layouts(first), count)):
            click.echo(f"\n{text}" if number else text)


def _different_layouts(board: Dealt) -> Iterator[str]:
    """The board's own layout, then others that follow from its seed."""
    seeds = RandomStream(b"more" + board.seed)
    seen: set[str] = set()
    repeats = 0
    while repeats < _MOST_REPEATS:
        text = layout_of(board).text
        if text in seen:
            repeats += 1
        else:
            seen.add(text)
            repeats = 0
            yield text
        board = seeded(board.game, board.size, board.deal, seeds.draw(SEED_BYTES))
    problem = plural(
        "Found only {count} different layout of this size.",
        "Found only {count} different layouts of this size.",
        len(seen),
    )
    raise BadBoard(paragraph(problem, msg("Ask for fewer, or choose a larger board.")))
