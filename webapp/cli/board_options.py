"""The options with which `play`, `deal` and `bot` choose a board."""

import secrets
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from typing import TypeVar

import click

from webapp.cli.language import as_help
from webapp.cli.terminal.console import printable
from webapp.engine.board import SEED_BYTES, Board, Dealt, layout_of, seeded
from webapp.engine.catalog import GAMES
from webapp.engine.errors import BadBoard
from webapp.engine.fields import DEFAULT_DEAL, read_board
from webapp.engine.random_stream import RandomStream
from webapp.errors import Refusal
from webapp.sentences import msg, paragraph, plural

Command = TypeVar("Command", bound=Callable[..., None])

MAX_COUNT = 10_000
_MOST_REPEATS = 2000
_PRESETS = "; ".join(f"{name}: {', '.join(game.PRESETS)}" for name, game in GAMES.items())
_DEALS = "; ".join(f"{name}: {', '.join(game.DEALS)}" for name, game in GAMES.items())
_OPTIONS = (
    ("--preset", "NAME", msg("The size. The first is the default ({presets}).", presets=_PRESETS)),
    (
        "--deal",
        "KIND",
        msg("The level ({deals}). The default is {default}.", deals=_DEALS, default=DEFAULT_DEAL),
    ),
    ("--seed", "TEXT", msg("Any text. The same seed gives the same board.")),
    ("--width", "N", msg("Columns of a custom Gopher Hunt board.")),
    ("--height", "N", msg("Rows of a custom Gopher Hunt board.")),
    ("--gophers", "N", msg("Gophers on a custom Gopher Hunt board.")),
)


def board_options(command: Command) -> Command:
    """Each is passed on as text, so the engine checks it just as it checks a form's field."""
    for flag, metavar, help_text in reversed(_OPTIONS):
        command = click.option(flag, metavar=metavar, default="", help=as_help(help_text))(command)
    return command


def choose_board(fields: Mapping[str, str], *, fixed: bool = False) -> Board:
    return read_board(fields, secrets.token_bytes(SEED_BYTES), fixed=fixed)


def different_boards(fields: Mapping[str, str]) -> Iterator[Dealt]:
    """The board that the fields ask for, then others that follow from its seed."""
    board = choose_board(fields, fixed=True)
    assert isinstance(board, Dealt)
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
            yield board
        board = seeded(board.game, board.size, board.deal, seeds.draw(SEED_BYTES))
    problem = plural(
        "Found only {count} different layout of this size.",
        "Found only {count} different layouts of this size.",
        len(seen),
    )
    raise BadBoard(paragraph(problem, msg("Ask for fewer, or choose a larger board.")))


@contextmanager
def refusals_as_errors() -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        raise click.ClickException(printable(str(refusal))) from refusal
