"""A stretch of a review in one answer, so that the page can play it with no trip for each move.

It is private to the page script, and may change with it.
"""

from collections.abc import Hashable

from flask import get_template_attribute

from webapp.coach.review import Entry, Review
from webapp.coach.timeline import changes
from webapp.engine.labels import MoveName
from webapp.games import solving
from webapp.games.game import Game
from webapp.sentences import Text, msg
from webapp.web.boards.drawing import render_tile
from webapp.web.boards.marks import cell_played
from webapp.web.responses import Json
from webapp.web.sessions import current_player

MOST_FRAMES = 400
_MOST_CELLS = 1_000_000
"""In all of a reel's frames, which bounds a solver's work on a huge board."""


def reel_json(game: Game, first: int) -> Json:
    """Frames are numbered as a review's are: each is the board before its move."""
    player, width = current_player(), game.view.width
    review = solving.review_of(player, game)
    entries = (*review.entries, None)
    first = min(max(first, 1), len(entries))
    length = min(MOST_FRAMES, _MOST_CELLS // (width * game.view.height))
    turns = range(first - 1, min(first - 1 + length, len(entries)))
    changed = solving.ask_coach(player, changes, game.play, turns, not game.secret)
    badge = get_template_attribute("games/coach_macros.html", "verdict_badge")
    tiles: dict[Hashable, int] = {}
    frames = []
    for turn, cells in zip(turns, changed, strict=True):
        entry = entries[turn]
        played = cell_played(entry) if entry else None
        frames.append(
            {
                "from": review.entries[turn - 1].time if turn else 0,
                "until": entry.time if entry else None,
                "cells": [(at, tiles.setdefault(tile, len(tiles))) for at, tile in cells.items()],
                "played": played.y * width + played.x if played else None,
                "heading": heading_of(review, entry),
                "verdict": badge(entry.judgement.verdict) if entry and entry.judgement else "",
            }
        )
    drawn = [render_tile(game.name, tile) for tile in tiles]
    return {"first": first, "frames": frames, "tiles": drawn}


def heading_of(review: Review, entry: Entry | None) -> Text:
    if entry is None:
        return msg("The end")
    move, last = MoveName(*entry.move), len(review.entries)
    return msg("Move {number} of {last}: {move}", number=entry.turn, last=last, move=move)
