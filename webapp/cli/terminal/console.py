"""What the terminal games share: printing, the map with its axes, and the prompt."""

import importlib
import io
import sys
from collections.abc import Sequence
from contextlib import suppress

from webapp.engine.playthrough import Playthrough, advance, read_move
from webapp.engine.text import tidy
from webapp.errors import Refusal
from webapp.sentences import Text

_PLAIN = str.maketrans({"“": '"', "”": '"', "’": "'", "×": "x", "…": "..."})


def printable(text: str) -> str:
    """The text in plain punctuation, with ? for anything that this terminal cannot print."""
    encoding = getattr(sys.stdout, "encoding", None) or "ascii"
    return text.translate(_PLAIN).encode(encoding, "replace").decode(encoding)


def print_lines(*lines: Text | str) -> None:
    print(printable("\n".join(map(str, lines))), flush=True)


def print_map(rows: Sequence[str]) -> None:
    """Both axes stay outside the bars, so that a copied map can be read back."""
    columns, margin = range(len(rows[0])), len(str(len(rows) - 1))
    tens = "".join(str(x // 10) if x >= 10 else " " for x in columns)
    units = "".join(str(x % 10) for x in columns)
    header = [" " * (margin + 2) + digits for digits in (tens, units) if digits.strip()]
    print_lines("", *header, *(f"{y:>{margin}} |{row}|" for y, row in enumerate(rows)))


def take_turn(play: Playthrough, help_text: Text) -> Playthrough:
    """Asks until a move is accepted. Raises EOFError when the player leaves."""
    while True:
        text = _read_line()
        if tidy(text) in ("quit", "q", "exit"):
            raise EOFError
        if tidy(text) in ("help", "h", "?"):
            print_lines(help_text)
            continue
        try:
            # Terminal games are not timed.
            return advance(play, read_move(play, text), now=0)
        except Refusal as refusal:
            print_lines(refusal.message)


def prepare_input() -> None:
    if not isinstance(sys.stdin, io.TextIOWrapper):
        return
    # Bytes that are not text then make a malformed move, like any other mistyping.
    sys.stdin.reconfigure(errors="replace")
    if sys.stdin.isatty():
        # Loading it gives the prompt arrow keys and a history. Windows has its own.
        with suppress(ImportError):
            importlib.import_module("readline")


def _read_line() -> str:
    if sys.stdin is None or sys.stdin.closed:
        raise EOFError
    try:
        text = input("> ")
    except (EOFError, KeyboardInterrupt):
        print_lines("")
        raise
    if not sys.stdin.isatty():
        # Nothing echoes moves that come from a file or a pipe.
        print_lines("".join(filter(str.isprintable, text[:80])))
    return text
