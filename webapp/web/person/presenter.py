"""A person, and their export, as JSON."""

from webapp.infra import clock
from webapp.person import export
from webapp.person.service import Summary
from webapp.players.player import Player
from webapp.web.games.history import past_game_json
from webapp.web.games.presenter import game_json
from webapp.web.responses import Json
from webapp.web.urls import public_url


def summary_json(summary: Summary) -> Json:
    return {
        "has_pass": summary.pass_made_at is not None,
        **summary.with_seats._asdict(),
        "classes": len(summary.hosted),
        "seats": len(summary.held),
    }


def deletion_json(summary: Summary) -> Json:
    return {
        **summary.own._asdict(),
        "challenges": summary.challenges_made,
        "challenge_entries": summary.challenge_entries,
    }


def export_json(player: Player) -> Json:
    records = export.records(player)
    for one in (*records["challenges"], *records["challenge_entries"]):
        one["url"] = public_url("challenges.show", token=one.pop("token"))
    return records | {"games": list(map(_exported_game_json, export.games(player)))}


def _exported_game_json(exported: export.ExportedGame) -> Json:
    """It shows of the board only what the game's own page does."""
    past, game = exported
    if game is None:
        return past_game_json(past) | {"damaged": True}
    moves = [{"move": str(move), "seconds": at / clock.SECOND} for move, at in game.play.moves()]
    return game_json(game) | past_game_json(past) | {"moves": moves}
