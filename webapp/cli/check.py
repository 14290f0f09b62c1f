"""`burrow check`: marks a student's own Gopher Hunt or Escape."""

import json
import os
import shlex
import sys
from functools import partial
from pathlib import Path

import click

from webapp.cli.language import as_help
from webapp.cli.terminal.console import printable
from webapp.engine.catalog import GAMES
from webapp.exercises.checks import report
from webapp.exercises.checks.catalog import CHECKS
from webapp.exercises.checks.explanation import wrapped
from webapp.exercises.checks.marking import RUN_SECONDS, WHOLE_RUNS, Marker, Result
from webapp.exercises.checks.runs import run_command
from webapp.exercises.program import CannotStart, exiting_on_signals
from webapp.sentences import msg, paragraph

_FAILED, _CANNOT_START, _INTERRUPTED = 1, 2, 130
_HELP = (
    msg("Check a game that a student wrote against the rules."),
    msg(
        "COMMAND is run many times, with a layout file as its last argument and moves as its "
        "input. The exit status is 0 if all checks pass, 1 if any fails, and 2 if COMMAND cannot "
        "be started."
    ),
    msg("This is not a sandbox: the program can do anything that you can."),
)


@click.command(
    help="\n\n".join(map(as_help, _HELP)), epilog="burrow check gopher -- python3 gopher.py"
)
@click.argument(
    "game", type=click.Choice(list(GAMES), case_sensitive=False), metavar="gopher|escape"
)
@click.argument("command", nargs=-1, required=True, metavar="-- COMMAND")
@click.option(
    "--json",
    "json_file",
    type=click.Path(path_type=Path),
    metavar="FILE",
    help=as_help(msg("Also write the results, as results.json for Gradescope.")),
)
@click.option(
    "--timeout",
    type=click.IntRange(1, 600),
    default=RUN_SECONDS,
    show_default=True,
    metavar="SECONDS",
    help=as_help(
        msg("The limit for one run. All together get {times} times it.", times=WHOLE_RUNS)
    ),
)
def check(game: str, command: tuple[str, ...], json_file: Path | None, timeout: int) -> None:
    # At once, so that a bad path is told of early, and no older results outlast a stopped run.
    _save(json_file, report.gradescope_unmarked(game, msg("The checks did not finish.")))
    marker = Marker(game, partial(run_command, command), timeout)
    title = msg("Checking {game}: {command}", game=GAMES[game].TITLE, command=shlex.join(command))
    _print(click.style(str(title), bold=True), "")
    try:
        with exiting_on_signals():
            results = _listed(marker)
            notes = report.notes(marker, results)
    except CannotStart as error:
        advice = msg("After --, give a whole command: python3 game.py, or ./game once compiled.")
        _save(json_file, report.gradescope_unmarked(game, error.message))
        click.echo(printable(f"{error.message}\n{advice}"), err=True)
        sys.exit(_CANNOT_START)
    except KeyboardInterrupt:
        sys.exit(_INTERRUPTED)
    summary = report.summary(results)
    _save(json_file, report.gradescope(results, command, paragraph(summary, *notes)))
    for result in results:
        if result.fault:
            _print("", *report.failure(game, result, command))
    for note in notes:
        _print("", *wrapped(note))
    passed = all(result.passed for result in results)
    _print("", click.style("\n".join(wrapped(summary)), fg="green" if passed else None, bold=True))
    sys.exit(0 if passed else _FAILED)


def _save(file: Path | None, results: object) -> None:
    try:
        if file:
            file.write_text(json.dumps(results, indent=2) + "\n")
    except OSError as error:
        problem = msg("{file} cannot be written: {reason}.", file=file, reason=error.strerror)
        raise click.UsageError(str(problem)) from error


def _listed(marker: Marker) -> list[Result]:
    """Prints each result as it comes, and on a terminal, which check is running."""
    coming, results, total = marker.results(), [], len(CHECKS[marker.game])
    for number in range(1, total + 1):
        running = str(msg("Running check {number} of {total}…", number=number, total=total))
        _progress(running)
        try:
            results.append(next(coming))
        finally:
            _progress(" " * len(printable(running)))
        _print(report.line(marker.game, results[-1]))
    return results


def _progress(text: str) -> None:
    if sys.stdout.isatty():
        click.echo(printable(text) + "\r", nl=False)


def _print(*lines: str) -> None:
    click.echo(printable("\n".join(lines)), color=False if os.environ.get("NO_COLOR") else None)
