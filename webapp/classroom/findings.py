"""The little that a debrief needs of one game's review, so that a whole class's can be kept."""

from typing import NamedTuple

from webapp.coach.protocol import AVOIDABLE, Judgement
from webapp.coach.review import Skill
from webapp.coach.timeline import positions_before
from webapp.engine.grid import Cell
from webapp.engine.protocol import Move
from webapp.games import Game, solving
from webapp.players.player import Player


class Slip(NamedTuple):
    """A risk that need not have been taken."""

    turn: int
    move: Move
    judgement: Judgement
    position: bytes
    """The same for all who faced this board, by whatever route and with whatever flags."""


class Findings(NamedTuple):
    accuracy: float | None
    skills: tuple[Skill, ...]
    losses: list[Cell]
    gambles: list[Cell]
    """A cell for each needless gamble and each blunder."""
    slips: list[Slip]


def findings_in(player: Player, game: Game) -> Findings:
    review = solving.review_of(player, game)
    slipped = {
        entry.turn: (entry.move, entry.judgement)
        for entry in review.entries
        if entry.judgement and _is_slip(entry.judgement)
    }
    positions = player.solve(positions_before, game.play, set(slipped)) if slipped else {}
    return Findings(
        review.accuracy,
        review.skills,
        losses=[one.target for one in review.judgements if one.harmed],
        gambles=[one.target for one in review.judgements if one.verdict in AVOIDABLE],
        slips=[Slip(turn, *slipped[turn], position) for turn, position in positions.items()],
    )


def _is_slip(judgement: Judgement) -> bool:
    """Bad luck is no lesson, so a risk counts only if a better move was there."""
    return judgement.better is not None and (judgement.verdict in AVOIDABLE or judgement.harmed)
