"""A round's leaderboard. Only first attempts count."""

from collections.abc import Iterable

from webapp.classroom.models import Attempt, Round, Seat, Student, name_order
from webapp.games import ranking
from webapp.games.ranking import AnyScore, Ranked, Score, Standing
from webapp.players.player import Player


def standings(students: Iterable[Student]) -> list[Standing[Score]]:
    """Those who never began are out."""
    return in_order((one.seat, score_of(one.first)) for one in students if one.first)


def in_order(scored: Iterable[tuple[Seat, AnyScore]]) -> list[Standing[AnyScore]]:
    by_name = sorted(scored, key=lambda pair: name_order(pair[0]))
    return ranking.in_order((Ranked(seat.id, seat.name), score) for seat, score in by_name)


def score_of(first: Attempt) -> Score:
    return ranking.score_of(
        first.status,
        assisted=first.assisted,
        explored=first.progress,
        gambles=first.gambles,
        time=first.elapsed,
    )


def with_gambles(player: Player, round_: Round, played: Iterable[Attempt]) -> list[Attempt]:
    """Whoever first shows a win has it reviewed, so the winning move waits for no solver."""
    return [
        one._replace(gambles=ranking.needless_gambles(player, one.seat_id, one.game_id))
        if _wants_gambles(round_, one)
        else one
        for one in played
    ]


def _wants_gambles(round_: Round, attempt: Attempt) -> bool:
    ranked_win = attempt.number == 1 and attempt.status == "won"
    return round_.rank == "reasoning" and ranked_win and attempt.gambles is None
