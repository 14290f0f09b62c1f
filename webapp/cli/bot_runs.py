"""The two runs of `burrow bot`, printed as they go. Each gives its results as JSON."""

import secrets
import shutil
import sys
import textwrap
from collections.abc import Iterable, Mapping

from webapp.cli.board_options import different_boards
from webapp.cli.terminal.console import print_lines, print_map, printable
from webapp.engine.playthrough import Playthrough
from webapp.engine.protocol import Status
from webapp.exercises.bots import report
from webapp.exercises.bots.assignment import Assignment, take_seat
from webapp.exercises.bots.bot import Bot, Fault
from webapp.exercises.bots.offline import play_boards, unplayed
from webapp.exercises.bots.protocol import Sight
from webapp.exercises.bots.site import Site
from webapp.sentences import Text, msg

_WIDEST_TEXT = 100


def offline(bot: Bot, fields: Mapping[str, str], count: int) -> dict[str, object]:
    seed = fields["seed"].strip() or secrets.token_hex(3)
    starts = unplayed(different_boards({**fields, "seed": seed}), count)
    faults: dict[int, Fault] = {}

    def tell(number: int, play: Playthrough, fault: Fault | None) -> None:
        if fault and _note(faults, number, fault):
            _show(report.board_lines(play))
        played = msg("Played {number} of {count}…", number=number, count=count)
        _progress(played if number < count else msg("Waiting for the coach…"))

    _show(report.opening_lines(starts[0], count, seed))
    try:
        games = play_boards(bot, starts, tell)
    finally:
        _progress("")
    _show(report.offline_lines(games, faults))
    return report.offline_json(games, faults, seed)


def on_site(bot: Bot, game: str, url: str, code: str, number: int | None) -> dict[str, object]:
    site = Site(url, tell=lambda text: _show([text]))
    seat = take_seat(site, code)
    _show(report.seat_lines(site, seat))
    assignment = Assignment(site, seat, game, number)
    faults: dict[int, Fault] = {}

    def tell(number: int, status: Status, fault: Fault | None) -> None:
        if fault:
            _note(faults, number, fault)
        _show([report.game_line(number, assignment.boards, status, fault)])

    _show([msg("Assignment {number}: {title}", number=assignment.number, title=assignment.title)])
    if ending := assignment.play(bot, tell):
        _show([ending])
    tally = assignment.tally()
    _show(report.site_lines(assignment, tally, faults))
    return report.results_json(tally, faults)


def _note(faults: dict[int, Fault], number: int, fault: Fault) -> bool:
    """Explains only the first fault of each kind, and says whether this is one."""
    is_new = all(other.kind != fault.kind for other in faults.values())
    faults[number] = fault
    if is_new:
        _progress("")
        _show(report.fault_lines(number, fault))
    return is_new


def _show(lines: Iterable[report.Line]) -> None:
    columns = min(shutil.get_terminal_size().columns, _WIDEST_TEXT)
    wrapper = textwrap.TextWrapper(columns, break_long_words=False, break_on_hyphens=False)
    for line in lines:
        if isinstance(line, Sight):
            print_map(line.rows)
            print_lines("  ".join(f"{name}={value}" for name, value in line.numbers.items()), "")
        elif sys.stdout.isatty():
            print_lines(wrapper.fill(str(line)))
        else:
            print_lines(line)


def _progress(text: Text | str) -> None:
    """The cursor goes back to the start, so that whatever is printed next takes the line."""
    if sys.stdout.isatty():
        print(f"{printable(str(text)):40}", end="\r", flush=True)
