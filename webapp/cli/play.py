"""`burrow play`: a game in the terminal."""

import codecs
from typing import BinaryIO

import click

from webapp.cli.board_options import board_options, choose_board, refusals_as_errors
from webapp.cli.language import as_help
from webapp.cli.terminal import GAME_LOOPS
from webapp.cli.terminal.console import prepare_input, print_lines
from webapp.engine.board import Board
from webapp.engine.playthrough import begin
from webapp.engine.text import MAX_GRID_CHARACTERS
from webapp.sentences import Listed, msg

_SHORTEST_CODE = 13
# Enough to be over the engine's limit in any encoding, so a huge file is refused unread.
_MOST_BYTES = 4 * (MAX_GRID_CHARACTERS + 1)


@click.command(help=as_help(msg("Play a game, or a shared link's board, in the terminal.")))
@click.argument("game_or_link", metavar="gopher|escape|LINK")
@board_options
@click.option(
    "--layout", type=click.File("rb"), help=as_help(msg("A text file that holds a drawn board."))
)
def play(game_or_link: str, layout: BinaryIO | None, **options: str) -> None:
    prepare_input()
    try:
        with refusals_as_errors():
            start = begin(_board(game_or_link, layout, options))
        print_lines(start.rules.TITLE)
        end = GAME_LOOPS[start.rules.NAME](start)
    except (EOFError, KeyboardInterrupt):
        print_lines(msg("Goodbye."))
    else:
        command = f"burrow play {end.code}"
        print_lines(msg("Same board again: {command}", command=command))


def _board(game_or_link: str, layout: BinaryIO | None, options: dict[str, str]) -> Board:
    given = [f"--{name}" for name, text in options.items() if text]
    if "/" in game_or_link or len(game_or_link.strip()) >= _SHORTEST_CODE:
        if layout:
            given.append("--layout")
        if given:
            refusal = msg(
                "A link fixes the whole board. Leave out {options}.",
                options=Listed(tuple(given), "commas"),
            )
            raise click.UsageError(str(refusal))
        return choose_board({"code": game_or_link})
    if layout:
        if given:
            refusal = msg(
                "A layout fixes the whole board. Leave out {options}.",
                options=Listed(tuple(given), "commas"),
            )
            raise click.UsageError(str(refusal))
        return choose_board({"game": game_or_link, "layout": _decode(layout.read(_MOST_BYTES))})
    return choose_board({"game": game_or_link, **options})


def _decode(data: bytes) -> str:
    """UTF-8, or what Windows programs save: UTF-16 or the western code page."""
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return data.decode("utf-16", "replace")
    if b"\0" in data[:2]:
        return data.decode("utf-16-le" if data[0] else "utf-16-be", "replace")
    try:
        return data.decode()
    except UnicodeDecodeError:
        return data.decode("cp1252", "replace")
