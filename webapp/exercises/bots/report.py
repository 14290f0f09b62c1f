"""What `burrow bot` tells a student, as lines of text and as JSON."""

import shlex
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress

from webapp.coach.catalog import COACHES
from webapp.coach.comments import better_move, comment, outcome_of
from webapp.coach.errors import PastBudget
from webapp.coach.review import Entry
from webapp.engine.board import Dealt
from webapp.engine.labels import DEAL_NAMES, label_of
from webapp.engine.playthrough import Playthrough, rewind
from webapp.engine.protocol import Status
from webapp.engine.text import quoted
from webapp.exercises.bots.assignment import Assignment, Seat, Tally
from webapp.exercises.bots.bot import KINDS, Fault
from webapp.exercises.bots.offline import Game, is_needless_harm, likely_rates, mistake
from webapp.exercises.bots.protocol import Sight
from webapp.exercises.bots.site import Site
from webapp.exercises.program import printable
from webapp.sentences import Grouped, Listed, Percent, Text, msg, paragraph, plural

Faults = Mapping[int, Fault]
"""By the number of the game, from 1."""
Line = Text | Sight | str

_MOST_GAMES_LISTED = 6


def opening_lines(first: Playthrough, count: int, seed: str) -> Iterator[Line]:
    assert isinstance(first.board, Dealt)
    yield plural(
        "{count} game of {game} ({board}, {level})",
        "{count} games of {game} ({board}, {level})",
        count,
        game=first.rules.TITLE,
        board=label_of(first.board),
        level=DEAL_NAMES[first.board.deal],
    )
    option = printable(f"--seed {shlex.quote(seed)}")
    yield msg("For the same boards again, give {option}", option=option)


def seat_lines(site: Site, seat: Seat) -> Iterator[Line]:
    yield msg(
        "The bot now has the seat of {name}, so your browser does not. "
        "To get it back afterwards, type your seat code at {url}",
        name=printable(seat.name),
        url=site.url + "/join",
    )


def game_line(number: int, boards: int, status: Status, fault: Fault | None) -> Text:
    game = {"number": number, "boards": boards}
    if fault:
        return msg("Game {number} of {boards}: given up. {cause}.", **game, cause=KINDS[fault.kind])
    if status == "won":
        return msg("Game {number} of {boards}: won.", **game)
    return msg("Game {number} of {boards}: lost.", **game)


def fault_lines(number: int, fault: Fault) -> Iterator[Line]:
    yield ""
    yield paragraph(msg("Game {number} ends here.", number=number), fault.message)
    yield fault.sight


def board_lines(play: Playthrough) -> Iterator[Line]:
    command, path = f"burrow play {play.code}", f"/b/{play.code}"
    yield msg("Play this board: {command}", command=command)
    yield msg("On any Burrow site, it is at {path}", path=path)


def offline_lines(games: Sequence[Game], faults: Faults) -> Iterator[Line]:
    for number, game in enumerate(games, start=1):
        if entry := mistake(game):
            yield from _loss_lines(number, game.play, entry)
            break
    else:
        if any(game.play.status == "lost" for game in games):
            yield ""
            yield msg("The coach found no avoidable loss.")
    tally = _tally(games)
    low, high = likely_rates(tally.won, tally.played)
    yield from _fault_summary(faults)
    yield ""
    yield _wins(tally)
    yield msg(
        "Margin of error: the true rate is {low} to {high}, with 95% confidence.",
        low=Percent(round(low, 2)),
        high=Percent(round(high, 2)),
    )
    coach_won = sum(game.coach_won for game in games)
    yield msg(
        "The coach’s wins on the same boards: {won} ({share})",
        won=Grouped(coach_won),
        share=Percent(coach_won / tally.played),
    )
    yield _gambles(tally)


def site_lines(assignment: Assignment, tally: Tally, faults: Faults) -> Iterator[Line]:
    yield from _fault_summary(faults)
    yield ""
    yield _wins(tally)
    yield _gambles(tally)
    if faults:
        yield msg("These figures include the losing moves with which games were given up.")
    yield msg("The games and their reviews are at {url}", url=assignment.url)


def offline_json(games: Sequence[Game], faults: Faults, seed: str) -> dict[str, object]:
    tally = _tally(games)
    return results_json(tally, faults) | {
        "interval": likely_rates(tally.won, tally.played),
        "coach_won": sum(game.coach_won for game in games),
        "seed": seed,
    }


def results_json(tally: Tally, faults: Faults) -> dict[str, object]:
    listed = [
        {"game": number, "kind": fault.kind, "message": str(fault.message)}
        for number, fault in faults.items()
    ]
    return tally._asdict() | {"faults": listed}


def _tally(games: Sequence[Game]) -> Tally:
    return Tally(
        played=len(games),
        won=sum(game.play.status == "won" for game in games),
        gambles=sum(len(game.gambles) for game in games),
        moves=sum(game.play.turn for game in games),
    )


def _wins(tally: Tally) -> Text:
    return msg(
        "Wins: {won} of {played} ({share})",
        won=Grouped(tally.won),
        played=Grouped(tally.played),
        share=Percent(tally.won / max(tally.played, 1)),
    )


def _gambles(tally: Tally) -> Text:
    if tally.gambles is None:
        return msg("Needless gambles: the site does not show them yet.")
    return plural(
        "Needless gambles: {gambles} in {count} move",
        "Needless gambles: {gambles} in {count} moves",
        tally.moves,
        gambles=tally.gambles,
    )


def _fault_summary(faults: Faults) -> Iterator[Line]:
    if faults:
        yield ""
    for kind, name in KINDS.items():
        if numbers := tuple(number for number in faults if faults[number].kind == kind):
            yield plural(
                "{cause} ended game {numbers}.",
                "{cause} ended games {numbers}.",
                len(numbers),
                cause=name,
                numbers=Listed(numbers, most=_MOST_GAMES_LISTED),
            )


def _loss_lines(number: int, play: Playthrough, entry: Entry) -> Iterator[Line]:
    before = rewind(play, entry.turn - 1, now=0)
    yield ""
    yield msg(
        "The first avoidable loss was game {number}. At move {turn}, the bot saw this:",
        number=number,
        turn=entry.turn,
    )
    yield Sight.of_view(play.board.game, before.view(reveal=False))
    yield msg("It played {move}.", move=quoted(str(entry.move)))
    yield from _reasons(before, entry)
    yield from board_lines(play)


def _reasons(before: Playthrough, entry: Entry) -> Iterable[Text]:
    judgement, coach, view = entry.judgement, COACHES[before.board.game], before.view()
    if judgement and is_needless_harm(entry):
        with suppress(PastBudget):
            if judgement.shows_why_unsafe and (why := coach.why_unsafe(view, entry.move)):
                return [paragraph(outcome_of(entry), why.text, better_move(judgement))]
            # In Escape, the coach may prefer a risk to the safe move that was on offer.
            if not (hint := coach.hint(view)).risk:
                advice = paragraph(msg("The coach’s advice:"), hint.reason, hint.action)
                return [paragraph(outcome_of(entry)), advice]
    return [comment(entry)]
