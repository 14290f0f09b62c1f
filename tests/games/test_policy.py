"""A new kind of play is a policy, and the game service needs no change for it."""

import pytest

from tests.support.boards import CORNER, STRIP
from tests.support.sql import count_rows
from webapp.engine.fields import read_board
from webapp.errors import WrongTime
from webapp.games import new_games
from webapp.games.game import load_game
from webapp.games.policy import Policy, register
from webapp.players.player import Player
from webapp.players.transactions import writing
from webapp.sentences import msg


@register
class Exam(Policy):
    mode = "exam"

    def keeps_secret(self, status):
        return True

    def why_no_hints(self):
        return WrongTime(msg("No hints in an exam."), code="hints_off")

    def on_start(self, tx, player, row):
        if self.key == "full":
            raise WrongTime(msg("This exam is full."), code="class_full")


@pytest.fixture
def candidate(app):
    return Player(app.extensions["burrow"], "", "", {})


def sit_exam(candidate, layout, key):
    dealt = new_games.deal(candidate, read_board({"game": "gopher", "layout": layout}, b""))
    with writing(candidate) as tx:
        return new_games.add_own(tx, candidate, dealt.play, Exam(key), None)


def test_the_routes_obey_a_policy_that_they_have_never_heard_of(candidate, player):
    game = sit_exam(candidate, CORNER, "june")
    player.client.set_cookie("burrow", candidate.token)
    assert player.post(f"/games/{game.id}/hint").json["code"] == "hints_off"
    won = player.play({"id": game.id}, "0 0")
    assert (won["status"], won["link"], won["layout"]) == ("won", None, None)
    assert not player.visit(f"/games/{game.id}").find(id="share-link")
    assert load_game(candidate, game.id).policy.key == "june"


def test_a_game_and_what_its_policy_writes_are_stored_together_or_not_at_all(app, candidate):
    with pytest.raises(WrongTime):
        sit_exam(candidate, STRIP, "full")
    assert count_rows(app, "games") == 0
