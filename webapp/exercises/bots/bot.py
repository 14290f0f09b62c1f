"""A bot through one game at a time, and the ways in which it can fail to finish one."""

import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import NamedTuple

from webapp.engine.errors import MalformedMove
from webapp.engine.gopher.rules import COVERED, FLAG
from webapp.engine.text import quoted
from webapp.errors import Refusal
from webapp.exercises.bots.protocol import SECONDS, Sight
from webapp.exercises.program import Flood, Program, Silence, how_it_ended
from webapp.sentences import Text, msg, paragraph

_FEWEST_SECONDS = 0.2
_SLOWER = 10
"""A shortened limit still allows this many times the bot's slowest move."""
_SECONDS_TO_LEAVE = 1.0
_HOW_TO_FLUSH = msg(
    "Flush the output after each move: {python} in Python, or {c} in C.",
    python="print(move, flush=True)",
    c="fflush(stdout)",
)
_HOW_TO_DEBUG = msg("Standard output is for moves only. Send debug prints to stderr.")
KINDS = {
    "illegal_move": msg("An illegal move"),
    "not_flushed": msg("Output that was not flushed"),
    "no_newline": msg("A move with no newline"),
    "silence": msg("No move in time"),
    "crash": msg("A crash"),
    "exit": msg("An early exit"),
    "flood": msg("Endless output"),
    "endless": msg("An endless game"),
}


class Fault(NamedTuple):
    """Why a bot did not finish a game."""

    kind: str
    """One of KINDS."""
    message: Text
    sight: Sight
    """What it had last been sent."""


class _Failed(Exception):
    def __init__(self, kind: str, *sentences: Text | None) -> None:
        self.kind, self.message = kind, paragraph(*sentences)


class Bot:
    def __init__(self, command: Sequence[str], seconds: float | None = None) -> None:
        """Unless `seconds` is given, the limit for a move halves with each silence."""
        self._command = command
        self.seconds, self._may_shorten = seconds or SECONDS, seconds is None
        self._slowest = 0.0
        self._seconds_to_leave = _SECONDS_TO_LEAVE

    def play(self, sight: Sight, move: Callable[[str], Sight]) -> Fault | None:
        """One game. `move` raises a Refusal for an illegal move. Raises CannotStart."""
        idle, most_idle = 0, _most_idle_moves(sight)
        with Program(self._command, shows_errors=True) as program:
            while sight.status == "playing":
                try:
                    if idle >= most_idle:
                        raise _endless(idle)
                    after = _make(move, self._ask(program, sight))
                except _Failed as failed:
                    return Fault(failed.kind, failed.message, sight)
                idle = idle + 1 if _without_flags(after) == _without_flags(sight) else 0
                sight = after
            # It may have something to save.
            self._let_it_leave(program)
        return None

    def _ask(self, program: Program, sight: Sight) -> str:
        limit = max(self.seconds, self._shortest_limit())
        program.send(sight.text)
        asked = time.monotonic()
        try:
            line = program.read_line(asked + limit)
        except Silence:
            if self._may_shorten:
                self.seconds /= 2
            raise self._why_silent(program, limit) from None
        except Flood:
            raise _Failed("flood", msg("The bot printed without end."), _HOW_TO_DEBUG) from None
        if line is None:
            raise _why_gone(program)
        self._slowest = max(self._slowest, time.monotonic() - asked)
        return line

    def _why_silent(self, program: Program, limit: float) -> _Failed:
        seconds = format(round(limit, 2), "g")
        silent = msg("The bot sent no move within {seconds} s.", seconds=seconds)
        if begun := program.unfinished_line:
            unended = msg("It printed {text} with no newline after it.", text=quoted(begun))
            return _Failed("no_newline", silent, unended)
        # Most programs exit at the end of their input, which flushes what they had printed.
        self._let_it_leave(program)
        with suppress(Silence, Flood):
            if late := program.read_line(time.monotonic()):
                held = msg(
                    "Its move {move} came once its input was closed, so its output was probably "
                    "not flushed.",
                    move=quoted(late),
                )
                others = msg("It may also be too slow, or be reading past the end of the map.")
                return _Failed("not_flushed", silent, held, _HOW_TO_FLUSH, others)
        causes = msg(
            "It may be in an endless loop, waiting for more input, or not flushing its output. "
            "If it only needs more time, give {option}.",
            option="--timeout",
        )
        return _Failed("silence", silent, causes)

    def _let_it_leave(self, program: Program) -> None:
        """A bot that ignores the end of its input is not waited for so long again."""
        program.close_input()
        if program.wait(time.monotonic() + self._seconds_to_leave) is None:
            self._seconds_to_leave /= 2

    def _shortest_limit(self) -> float:
        shortest = min(SECONDS, max(_FEWEST_SECONDS, _SLOWER * self._slowest))
        return shortest if self._may_shorten else 0


def _make(move: Callable[[str], Sight], line: str) -> Sight:
    try:
        return move(line)
    except Refusal as refusal:
        illegal = msg("The bot’s move {move} is illegal.", move=quoted(line))
        advice = _HOW_TO_DEBUG if refusal.code == MalformedMove.code else None
        raise _Failed("illegal_move", illegal, refusal.message, advice) from None


def _most_idle_moves(sight: Sight) -> int:
    """Enough to flag every cell and unflag it again, and more than Escape's energy allows."""
    return 2 * len(_without_flags(sight)) + 20


def _endless(moves: int) -> _Failed:
    return _Failed("endless", msg("The bot made {moves} moves in a row with no dig.", moves=moves))


def _without_flags(sight: Sight) -> str:
    return "".join(sight.rows).replace(FLAG, COVERED)


def _why_gone(program: Program) -> _Failed:
    if status := program.wait(time.monotonic() + _SECONDS_TO_LEAVE):
        program.check_it_started()
        return _Failed("crash", msg("The bot crashed."), how_it_ended(status))
    early = msg("The bot exited before the game was over. It must go on until its input ends.")
    return _Failed("exit", early)
