"""`burrow play`: a game in the terminal."""

import codecs
from typing import BinaryIO

import click

from webapp.cli.board_options import board_options, choose_board, refusals_as_errors
from webapp.cli.terminal import LOOPS
from webapp.cli.terminal.console import prepare_input, say
from webapp.engine.board import Board
from webapp.engine.playthrough import begin
from webapp.engine.text import MAX_GRID_CHARACTERS

_SHORTEST_CODE = 13
# Enough to be over the engine's limit in any encoding, so a huge file is refused unread.
_MOST_BYTES = 4 * (MAX_GRID_CHARACTERS + 1)


@click.command()
@click.argument("what", metavar="gopher|escape|LINK")
@board_options
@click.option("--layout", type=click.File("rb"), help="A text file that holds a drawn board.")
def play(what: str, layout: BinaryIO | None, **options: str) -> None:
    """Play a game, or a shared link's board, in the terminal."""
    prepare_input()
    try:
        with refusals_as_errors():
            start = begin(_board(what, layout, options))
        say(start.rules.TITLE)
        end = LOOPS[start.rules.NAME](start)
    except (EOFError, KeyboardInterrupt):
        say("Goodbye.")
    else:
        say(f"Same board again: burrow play {end.code}")


def _board(what: str, layout: BinaryIO | None, options: dict[str, str]) -> Board:
    given = [f"--{name}" for name, text in options.items() if text]
    if "/" in what or len(what.strip()) >= _SHORTEST_CODE:
        _refuse_extras("A link", [*given, "--layout"] if layout else given)
        return choose_board({"code": what})
    if layout:
        _refuse_extras("A layout", given)
        return choose_board({"game": what, "layout": _decode(layout.read(_MOST_BYTES))})
    return choose_board({"game": what, **options})


def _refuse_extras(source: str, extras: list[str]) -> None:
    if extras:
        raise click.UsageError(f"{source} fixes the whole board. Leave out {', '.join(extras)}.")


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
