"""`burrow bot`: a student's solver, on boards dealt here or in a class's assignment."""

import json
import math
import signal
import sys
from typing import TextIO

import click

from webapp.cli.board_options import MAX_COUNT, board_options
from webapp.cli.language import as_help
from webapp.cli.terminal.console import printable
from webapp.engine.catalog import GAMES
from webapp.errors import UserError
from webapp.exercises.bots.protocol import SECONDS
from webapp.sentences import Listed, Text, msg

DEFAULT_COUNT = 100
_HELP = msg(
    "Play many games with a student’s bot. It reads maps and prints moves, "
    "and a Burrow site has its handout and starters at {path}.",
    path="/exercises",
)
_TIMEOUT_HELP = msg(
    "The time for each move. The default is {seconds} seconds, "
    "which each silence halves unless the games are on a site.",
    seconds=SECONDS,
)


@click.command(help=as_help(_HELP))
@click.argument(
    "game", type=click.Choice(list(GAMES), case_sensitive=False), metavar="gopher|escape"
)
@click.argument("command", nargs=-1, required=True, metavar="-- COMMAND")
@board_options
@click.option(
    "--count",
    type=click.IntRange(1, MAX_COUNT),
    metavar="N",
    help=as_help(msg("How many games. The default is {count}.", count=DEFAULT_COUNT)),
)
@click.option("--site", metavar="URL", help=as_help(msg("Play an assignment on this site.")))
@click.option("--seat", metavar="CODE", help=as_help(msg("Your seat code in that class.")))
@click.option(
    "--assignment",
    type=int,
    metavar="N",
    help=as_help(msg("Its number. The default is the first that is unfinished.")),
)
@click.option(
    "--timeout",
    type=click.FloatRange(0, 3600, min_open=True),
    metavar="SECONDS",
    help=as_help(_TIMEOUT_HELP),
)
@click.option(
    "--json",
    "results",
    type=click.File("w", encoding="utf-8", lazy=False),
    metavar="FILE",
    help=as_help(msg("Write the results to this file too.")),
)
def bot(
    game: str,
    command: tuple[str, ...],
    count: int | None,
    site: str | None,
    seat: str | None,
    assignment: int | None,
    timeout: float | None,
    results: TextIO | None,
    **board: str,
) -> None:
    if timeout and math.isnan(timeout):
        raise _usage(msg("Give {option} a number of seconds.", option="--timeout"))
    if (site, seat, assignment) != (None, None, None):
        _check_site_options(site, seat, {"count": count, **board})

    # Here, so that the other commands start without the coach and the HTTP client.
    from webapp.cli import bot_runs
    from webapp.exercises.bots.bot import Bot
    from webapp.exercises.program import CannotStart, exiting_on_signals

    try:
        with exiting_on_signals():
            if site and seat:
                # These boards count, so one silence must not leave less time for the next.
                player = Bot(command, timeout or SECONDS)
                figures = bot_runs.on_site(player, game, site, seat, assignment)
            else:
                fields = {"game": game, **board}
                figures = bot_runs.offline(Bot(command, timeout), fields, count or DEFAULT_COUNT)
    except KeyboardInterrupt:
        sys.exit(128 + signal.SIGINT)
    except CannotStart as error:
        raise _usage(error.message) from error
    except UserError as error:
        raise click.ClickException(printable(str(error))) from error
    if results:
        results.write(json.dumps(figures, indent=2) + "\n")


def _check_site_options(site: str | None, seat: str | None, others: dict[str, object]) -> None:
    if not site or not (seat or "").strip():
        needed = Listed(("--site URL", "--seat CODE"))
        raise _usage(msg("To play an assignment, give both {options}.", options=needed))
    if given := tuple(f"--{name}" for name, value in others.items() if value):
        options = Listed(given, "commas")
        raise _usage(msg("An assignment fixes its boards. Leave out {options}.", options=options))


def _usage(text: Text) -> click.UsageError:
    return click.UsageError(printable(str(text)))
