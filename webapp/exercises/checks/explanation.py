"""A failed check in words and pictures. Colour only repeats what the text already shows."""

import shlex
import sys
import textwrap
from collections.abc import Sequence
from itertools import zip_longest

from click import style, unstyle

from webapp.engine.escape import EscapeView
from webapp.exercises.checks.faults import Fault, Kind
from webapp.exercises.checks.script import Script
from webapp.exercises.program import MOST_BYTES, how_it_ended, printable
from webapp.sentences import Grouped, Text, msg, paragraph, plural

WIDTH = 76
LAYOUT_FILE = "failed-board.txt"

_GAP = 4
_MOST_ROWS, _MOST_COLUMNS = 20, 30
_MOST_MOVES_DOWN = 6
_INPUT_WIDTH = 44
_LAST_LINES = 6

Block = list[str]


def explain(fault: Fault, command: Sequence[str]) -> Block:
    """What went wrong, the game in which it did, and how to see it again."""
    blocks = [wrapped(_problem(fault)), _beside(_layout(fault.script), _input(fault))]
    if fault.found:
        blocks.append(_maps(fault))
    elif last := _last_lines(fault):
        blocks.append(_quoted(msg("The last lines that it printed:"), last))
    if stop := paragraph(_stop(fault), _stop_advice(fault)):
        blocks.append(wrapped(stop))
    if fault.run.errors and (fault.run.end != 0 or not fault.found):
        blocks.append(_quoted(msg("The end of its error output:"), fault.run.errors))
    repeat = style(repeating_command(fault.script, command), fg="cyan")
    blocks.append([_heading(msg("To see it yourself, run:")), f"  {repeat}"])
    return [line for block in blocks for line in ("", *block)][1:]


def wrapped(text: Text) -> Block:
    return textwrap.wrap(str(text), WIDTH)


def repeating_command(script: Script, command: Sequence[str]) -> str:
    """For a POSIX shell, or for PowerShell on Windows."""
    parts = (script.case.rows, script.input, [*command, LAYOUT_FILE])
    if sys.platform == "win32":
        rows, moves, words = (["'" + one.replace("'", "''") + "'" for one in p] for p in parts)
        write = f"Set-Content {LAYOUT_FILE} {','.join(rows)}"
        return f"{write}; @({','.join(moves)}) | & {' '.join(words)}"
    layout, keys, run = map(shlex.join, parts)
    write = f"printf '%s\\n' {layout} > {LAYOUT_FILE}"
    return f"{write}; printf '%s\\n' {keys} | {run}" if keys else f"{write}; {run} < /dev/null"


def _problem(fault: Fault) -> Text:
    turn, number = fault.script.turns[fault.turn], fault.turn
    refused = facts = None
    if turn.refused:
        refused = msg("Move {number} must be refused, and the game must go on.", number=number)
    if isinstance(turn.view, EscapeView) and fault.kind not in (Kind.WRONG_MAP, Kind.WRONG_SIZE):
        facts = msg(
            "By the rules, that leaves lives {lives}, bombs {bombs} and energy {energy}.",
            lives=turn.view.lives,
            bombs=turn.view.bombs,
            energy=turn.view.energy,
        )
    match fault.kind:
        case Kind.WRONG_SIZE | Kind.WRONG_MAP:
            return paragraph(refused, _wrong_map(fault), _map_advice(fault))
        case Kind.NO_MAP if number:
            return paragraph(refused, msg("No map came after move {number}.", number=number))
        case Kind.NO_MAP:
            return paragraph(msg("The program printed no map."), _no_map_advice(fault))
        case Kind.EARLY_END:
            truth = msg("The game is not over after move {number}.", number=number)
        case _ if turn.view.status == "won":
            truth = msg("Move {number} wins the game.", number=number)
        case _:
            truth = msg("Move {number} loses the game.", number=number)
    return paragraph(refused, truth, facts, _what_it_did(fault))


def _what_it_did(fault: Fault) -> Text:
    if fault.kind is Kind.PLAYS_ON:
        return msg("But the program went on printing maps.")
    if fault.kind is Kind.NO_EXIT:
        return msg("The program said so, but did not exit.")
    if fault.said == "won":
        return msg("But the program said that it was won.")
    if fault.said == "lost":
        return msg("But the program said that it was lost.")
    if fault.script.status == "won":
        return msg("But no line after the last map has the word win or won.")
    return msg("But no line after the last map has the word lose or lost.")


def _wrong_map(fault: Fault) -> Text:
    if not fault.turn:
        return msg("The first map is wrong.")
    return msg("The map after move {number} is wrong.", number=fault.turn)


def _map_advice(fault: Fault) -> Text | None:
    layout, turns = fault.script.layout, fault.script.turns
    if fault.kind is Kind.WRONG_SIZE:
        return msg(
            "It must be {width} wide and {height} high, with one character for each column.",
            width=layout.width,
            height=layout.height,
        )
    if fault.turn and fault.found == turns[fault.turn - 1].view.rows:
        return msg("It is the same as the map before.")
    x, y = fault.cells[0]
    expected, found = turns[fault.turn].view.rows[y][x], printable(fault.found[y][x])
    return paragraph(
        msg(
            "Column {x} of row {y} shows “{found}” in place of “{expected}”.",
            x=x,
            y=y,
            found=found,
            expected=expected,
        ),
        plural("{count} more place differs.", "{count} more places differ.", len(fault.cells) - 1)
        if len(fault.cells) > 1
        else None,
    )


def _no_map_advice(fault: Fault) -> Text | None:
    lines = fault.run.lines
    if any("\ufffd" in line or "\0" in line for line in lines):
        return msg("Some of what it printed is not text in UTF-8.")
    if any(line.count("|") == 2 and line.strip(" ")[0] != "|" for line in lines[:_MOST_ROWS]):
        return msg("Nothing else may stand on a row’s line, not even its number.")
    if any(lines) or any(line.endswith("|") for line in fault.run.errors):
        return msg("Print each row to standard output, between two | and alone on its line.")
    return None


def _stop(fault: Fault) -> Text | None:
    end = fault.run.end
    if end == "timeout":
        return msg("It ran out of time and was stopped. Look for a loop that never ends.")
    if end == "flood":
        return msg(
            "It printed over {bytes} bytes and was stopped. Look for a loop that never ends.",
            bytes=Grouped(MOST_BYTES),
        )
    return how_it_ended(end) if isinstance(end, int) and end else None


def _stop_advice(fault: Fault) -> Text | None:
    end = fault.run.end
    if fault.kind is Kind.NO_END and end != 0:
        return msg("Perhaps it tried to read another move, when the input was over.")
    if fault.kind is Kind.NO_MAP and (end == "timeout" or (isinstance(end, int) and end < 0)):
        return msg("Any output that it had not flushed was lost, so the bug may come later.")
    return None


def _heading(text: Text) -> str:
    return style(str(text), bold=True)


def _clipped(line: str, width: int = WIDTH - _GAP) -> str:
    return printable(line[: width - 3]) + "..." if len(line) > width else printable(line)


def _quoted(heading: Text, lines: Sequence[str]) -> Block:
    return [_heading(heading), *(f"  {_clipped(line, 2 * WIDTH)}" for line in lines)]


def _last_lines(fault: Fault) -> Block:
    lines = [line for line in fault.run.lines[-10 * _LAST_LINES :] if line.strip()]
    return [_clipped(line) for line in lines[-_LAST_LINES:]]


def _layout(script: Script) -> Block:
    rows = script.case.rows
    heading = msg("Layout, {width} × {height}", width=len(rows[0]), height=len(rows))
    shown = [*rows[:_MOST_ROWS], "(...)"] if len(rows) > _MOST_ROWS else rows
    return [_heading(heading), *(f"  {row}" for row in shown)]


def _input(fault: Fault) -> Block:
    script, number = fault.script, fault.turn
    block = _listed(script.case.moves[:number])
    if number:
        label = msg("move {number}", number=number)
        block[-1] += style(f"  <- {label}", fg="yellow")
    block += _listed(script.case.moves[number:])
    if script.closing:
        moves = ", ".join(script.closing)
        then = msg("{moves}, only to end the game", moves=moves)
        if block:
            then = msg("then {moves}, only to end the game", moves=moves)
        block += [style(line, dim=True) for line in textwrap.wrap(str(then), _INPUT_WIDTH)]
    return [_heading(msg("Input")), *(f"  {line}" for line in block or [str(msg("(no moves)"))])]


def _listed(moves: Sequence[str]) -> Block:
    if len(moves) <= _MOST_MOVES_DOWN:
        return list(moves)
    # No-break spaces keep each move on one line.
    listed = ", ".join(move.replace(" ", "\xa0") for move in moves)
    return [line.replace("\xa0", " ") for line in textwrap.wrap(listed, _INPUT_WIDTH)]


def _maps(fault: Fault) -> Block:
    """Of a large map, only the part around the first difference."""
    expected = fault.script.turns[fault.turn].view.rows
    x, y = fault.cells[0] if fault.cells else (0, 0)
    left = max(0, min(x - _MOST_COLUMNS // 2, len(expected[0]) - _MOST_COLUMNS))
    top = max(0, min(y - _MOST_ROWS // 2, len(expected) - _MOST_ROWS))
    wrong = set(fault.cells)

    def drawn(heading: Text, rows: Sequence[str], colour: str) -> Block:
        block = [_heading(heading)]
        for down, row in list(enumerate(rows))[top : top + _MOST_ROWS]:
            cells = "".join(
                style(printable(symbol), fg=colour, reverse=True)
                if (across, down) in wrong
                else printable(symbol)
                for across, symbol in enumerate(row[left : left + _MOST_COLUMNS], left)
            )
            cut = len(row) > left + _MOST_COLUMNS
            block.append(f"  {'…' if left else '|'}{cells}{'…' if cut else '|'}")
        return block

    blocks = [drawn(msg("Expected"), expected, "green"), drawn(msg("Found"), fault.found, "red")]
    if wrong:
        marks = [
            "".join("^" if (across, down) in wrong else "." for across in range(len(row)))
            for down, row in enumerate(expected)
        ]
        blocks.append(drawn(msg("Difference"), marks, "yellow"))
    return _beside(*blocks)


def _beside(*blocks: Block) -> Block:
    """Side by side as far as they fit, and the rest below."""
    widths = [max(len(unstyle(line)) for line in block) + _GAP for block in blocks]
    if len(blocks) > 1 and sum(widths) - _GAP > WIDTH:
        return [*_beside(*blocks[:-1]), "", *blocks[-1]]
    return [
        "".join(
            part + " " * (width - len(unstyle(part)))
            for part, width in zip(parts, widths, strict=True)
        ).rstrip()
        for parts in zip_longest(*blocks, fillvalue="")
    ]
