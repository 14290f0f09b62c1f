"""Making a move."""

import pytest

from tests.support.boards import CORNER, STRIP, TUNNEL
from webapp.infra import clock

pytestmark = pytest.mark.both_databases


def moves_url(view):
    return f"/games/{view['id']}/moves"


def test_a_chord_into_a_gopher_loses_though_it_clears_the_rest(player):
    view = player.play(player.start(layout=CORNER), "dig 1 1", "flag 0 0", "chord 1 1")
    assert (view["status"], view["rows"]) == ("lost", ["000", "011", "01!"])


def test_a_flood_removes_a_flag_and_wins(player):
    view = player.play(player.start(layout=CORNER), "flag 1 0", "dig 0 0")
    assert (view["status"], view["turn"], view["rows"]) == ("won", 2, ["000", "011", "01G"])
    assert view["layout"] == CORNER.split()


def test_escape_shows_position_and_counters(player):
    view = player.play(player.start("escape", layout=TUNNEL), "S", "right")
    facts = {name: view[name] for name in ("x", "y", "lives", "bombs", "energy")}
    assert facts == {"x": 1, "y": 1, "lives": 3, "bombs": 3, "energy": 7}
    assert player.play(view, "right", "up")["status"] == "won"


@pytest.mark.parametrize(
    ("move", "cause"),
    [("9 9", "0 to 2"), ("1 1", "already explored"), ("dance", "not a move"), ("", "No move")],
)
def test_a_refused_move_names_its_cause_and_changes_nothing(player, pass_time, move, cause):
    view = player.play(player.start(layout=CORNER), "1 1")
    response = player.post(moves_url(view), move=move)
    assert response.status_code == 422
    assert cause in response.json["error"]
    assert player.get(f"/games/{view['id']}").json == view


def test_a_finished_game_takes_no_move(player):
    view = player.play(player.start(layout=CORNER), "2 2")
    assert player.post(moves_url(view), move="0 0").status_code == 422


def test_a_stale_turn_is_not_applied(player):
    view = player.play(player.start(layout=STRIP), "0 1")
    assert player.post(moves_url(view), move="4 1", turn=0).status_code == 409
    assert player.post(moves_url(view), move="4 1", turn="one").status_code == 422
    assert player.post(moves_url(view), move="4 1", turn=1).json["turn"] == 2


def test_a_repeated_key_succeeds_without_moving_twice(player):
    url = moves_url(player.start("escape", layout=TUNNEL))
    for turn, key in enumerate(("first", "winning")):
        answers = [player.post(url, move="right", key=key, turn=turn) for _ in range(2)]
        assert [(a.status_code, a.json["turn"]) for a in answers] == [(200, turn + 1)] * 2


def test_only_its_player_reaches_a_game(player, friend):
    view = player.start(layout=CORNER)
    friend.start()
    assert friend.get(f"/games/{view['id']}").status_code == 404
    assert friend.post(moves_url(view), move="0 0").status_code == 404


def test_the_clock_runs_from_the_first_move_to_the_last(player, pass_time):
    view = player.start(layout=CORNER)
    pass_time(clock.MINUTE)
    assert player.play(view, "1 1")["seconds"] == 0
    pass_time(2500)
    assert player.get(f"/games/{view['id']}").json["seconds"] == 2.5
    player.play(view, "0 0")
    pass_time(clock.MINUTE)
    assert player.get(f"/games/{view['id']}").json["seconds"] == 2.5


def test_a_patch_holds_only_the_changed_cells(player):
    view = player.start(layout=STRIP)
    patch = player.post(moves_url(view), move="flag 1 2", patch=1).json
    assert list(patch["cells"]) == ["c-1-2"]
    # A whole page also opens on the cell of the last move.
    page = player.client.get(f"/games/{view['id']}").text.replace(" autofocus", "")
    assert patch["cells"]["c-1-2"] in page
