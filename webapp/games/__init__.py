"""The game service: every game of every kind is started, moved, hinted and reviewed here.

What differs between kinds of play is a `Policy`, which a feature defines and registers.
"""

from webapp.games.game import Game, load
from webapp.games.hints import analyse, give_hint, help_on_page, hide_odds, show_odds
from webapp.games.moves import (
    Moved,
    act,
    move,
    pencil,
    start_with,
    start_with_move,
    start_with_pencil,
)
from webapp.games.new_games import deal, preview, start
from webapp.games.policy import Policy, register
from webapp.games.reviews import load_for_review, practise, review_at

__all__ = [
    "Game",
    "Moved",
    "Policy",
    "act",
    "analyse",
    "deal",
    "give_hint",
    "help_on_page",
    "hide_odds",
    "load",
    "load_for_review",
    "move",
    "pencil",
    "practise",
    "preview",
    "register",
    "review_at",
    "show_odds",
    "start",
    "start_with",
    "start_with_move",
    "start_with_pencil",
]
