"""Playing the trail's stops as a bot that can see the stored layout."""

from tests.support.sql import run_sql
from webapp.coach.catalog import COACHES
from webapp.course.trail.stops import STOPS
from webapp.engine import saved
from webapp.engine.playthrough import advance, read_move

FIRST, SECOND, THIRD, *_, LAST = STOPS


def begin(player, stop=FIRST):
    answer = player.post(f"/trail/{stop}/play")
    assert answer.status_code == 201, answer.text
    return answer.json


def stars(player):
    return {one["id"]: one["stars"] for one in player.get("/trail").json["stops"] if one["stars"]}


def stored(app, game_id):
    ((game,),) = run_sql(app, "SELECT saved FROM games WHERE id = :id", id=game_id)
    return saved.load(bytes(game))


def _risky_digs(play, *, on_a_gopher):
    odds, layout = COACHES["gopher"].odds(play.view(reveal=False)), play.layout
    return [
        f"dig {x} {y}"
        for y, row in enumerate(odds)
        for x, risk in enumerate(row)
        if risk and (layout.rows[y][x] == "*") == on_a_gopher
    ]


def moves_to_end(play, how="reason"):
    """To `reason` is to do as the coach would. In Gopher Hunt one may `gamble` once, or `lose`."""
    moves = []
    while play.status == "playing":
        if how != "reason" and (risky := _risky_digs(play, on_a_gopher=how == "lose")):
            move, how = risky[0], "reason"
        else:
            move = str(COACHES[play.board.game].hint(play.view(reveal=False)).move)
        moves.append(move)
        play = advance(play, read_move(play, move), now=0)
    return moves


def finish(player, view, how="reason"):
    return player.play(view, *moves_to_end(stored(player.client.application, view["id"]), how))


def earn(player, count, stop=FIRST):
    """One game that is worth that many stars."""
    view = begin(player, stop)
    if count == 1:
        player.post(f"/games/{view['id']}/hint")
    return finish(player, view, {0: "lose", 2: "gamble"}.get(count, "reason"))
