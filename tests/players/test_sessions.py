"""What a session keeps."""

from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest
from flask import flash, get_flashed_messages, request, session

from tests.support.boards import CORNER, STRIP
from tests.support.player import Player
from tests.support.sql import count_rows, run_sql
from webapp.errors import Refusal
from webapp.games import queries as game_queries
from webapp.infra import clock
from webapp.players.transactions import writing
from webapp.web.sessions import current_player

pytestmark = pytest.mark.both_databases


def reopen(player, view):
    return player.get(f"/games/{view['id']}")


@pytest.fixture
def in_view(app):
    """Runs a function in a view that was added to the site, and gives the session as it began."""
    functions = []

    @app.route("/added/<int:number>", methods=["GET", "POST"])
    def view(number):
        found = dict(session)
        functions[number]()
        return found

    def run(player, function=lambda: None, method="GET"):
        functions.append(function)
        return player.client.open(f"/added/{functions.index(function)}", method=method)

    return run


def second_tab(app, player):
    tab = Player(app)
    tab.client.set_cookie("burrow", player.client.get_cookie("burrow").value)
    return tab


@pytest.mark.parametrize("method", ["GET", "POST"])
def test_a_view_changes_the_session_as_in_any_flask_app(in_view, player, method):
    steps = [
        (lambda: session.update(a=1, b=[2], c=3), {"a": 1, "b": [2], "c": 3}),
        (lambda: session.__delitem__("c"), {"a": 1, "b": [2]}),
        (lambda: session["b"].append("\ud800"), {"a": 1, "b": [2, "\ud800"]}),
        (lambda: session.pop("b"), {"a": 1}),
        (lambda: flash("Hello"), {"a": 1, "_flashes": [["message", "Hello"]]}),
        (get_flashed_messages, {"a": 1}),
    ]
    for change, expected in steps:
        in_view(player, change, method)
        assert in_view(player).json == expected


def test_clearing_the_values_keeps_the_games_and_the_cookie(in_view, player):
    view = player.start()
    with player.client.session_transaction() as opened:
        opened["a"] = 1
    assert in_view(player, lambda: session.clear()).json == {"a": 1}
    assert in_view(player).json == {}
    assert player.client.get_cookie("burrow").max_age and reopen(player, view).json == view


def test_a_stranger_who_ends_with_no_values_gets_no_session(app, in_view, player):
    def look():
        session["a"] = 1
        session.clear()
        session.permanent = True

    assert "Set-Cookie" not in in_view(player, look).headers and count_rows(app, "sessions") == 0


def test_racing_requests_keep_each_others_values(app, in_view, player):
    def race(key):
        in_view(second_tab(app, player), lambda: (all_open.wait(10), session.update({key: 1})))

    player.start()
    all_open = Barrier(4)
    with ThreadPoolExecutor(4) as threads:
        list(threads.map(race, "abcd"))
    assert in_view(player).json == dict.fromkeys("abcd", 1)


def test_a_slow_get_puts_back_no_old_value_or_board(app, in_view, player):
    def meanwhile():
        in_view(tab, lambda: (session.update(changed=True), session.pop("gone")))
        tab.play(view, "1 1")

    def slow():
        with ThreadPoolExecutor(1) as thread:
            thread.submit(meanwhile).result()
        session["slow"] = 1

    view = player.start(layout=CORNER)
    in_view(player, lambda: session.update(changed=1, gone=1))
    tab = second_tab(app, player)
    in_view(player, slow)
    values = in_view(player).json
    assert values == {"changed": 1, "slow": 1} and values["changed"] is True
    assert reopen(player, view).json["turn"] == 1


def test_a_refused_use_case_takes_back_only_its_own_values(in_view, player):
    def refused():
        session["before"] = 1
        with writing(current_player()):
            current_player().values["inside"] = session["before"]
            raise Refusal(request.path)

    assert in_view(player, refused, "POST").status_code == 422
    assert in_view(player).json == {"before": 1}


def test_a_get_stores_nothing(app, player):
    for path in ("/", "/healthz", "/rules/gopher", "/history"):
        assert "Set-Cookie" not in player.client.get(path).headers
    assert count_rows(app, "sessions") == 0


def test_the_database_holds_no_cookie(app, player):
    player.start()
    assert player.client.get_cookie("burrow").value not in str(
        run_sql(app, "SELECT * FROM sessions")
    )


def test_a_made_up_cookie_is_not_adopted(player):
    player.client.set_cookie("burrow", "chosen")
    player.start()
    assert player.client.get_cookie("burrow").value != "chosen"


def test_a_finished_game_leaves_the_home_page_and_still_opens(app, player):
    view = player.play(player.start(layout=CORNER), "0 0")
    assert (count_rows(app, "games"), player.get("/").json["games"]) == (1, [])
    assert reopen(player, view).json == view


def test_the_oldest_game_past_twenty_leaves_the_home_page_and_can_be_resumed(player, pass_time):
    def unlisted():
        listed = {game["id"] for game in player.get("/").json["games"]}
        return [view for view in views if view["id"] not in listed]

    views = []
    for _ in range(21):
        views.append(player.play(player.start(layout=STRIP), "0 1"))
        pass_time(1)
    assert unlisted() == [views[0]]
    assert player.play(views[0], "4 1")["turn"] == 2
    assert unlisted() == [views[1]]
    assert len(player.get("/").json["games"]) == 20


def test_a_move_that_fails_midway_saves_nothing(app, player, monkeypatch):
    view, save = player.start(layout=CORNER), game_queries.change

    def save_then_fail(tx, row, **columns):
        save(tx, row, **columns)
        raise RuntimeError("midway")

    app.testing = False
    monkeypatch.setattr(game_queries, "change", save_then_fail)
    assert player.post(f"/games/{view['id']}/moves", move="0 0").status_code == 500
    assert reopen(player, view).json == view


@pytest.mark.parametrize("damage", [b"", b"\x01cut off", b"\x80\x04K\x01."])
def test_one_corrupt_game_harms_no_other(app, player, damage):
    bad, good = player.start(layout=STRIP), player.start(layout=CORNER)
    run_sql(app, "UPDATE games SET saved = :damage WHERE id = :id", damage=damage, id=bad["id"])
    run_sql(app, "UPDATE sessions SET data = '{\"last_'")
    for response in (reopen(player, bad), player.post(f"/games/{bad['id']}/moves", move="0 1")):
        assert (response.status_code, "damaged" in response.json["error"]) == (410, True)
    assert [player.client.get(path).status_code for path in ("/", "/history")] == [200, 200]
    assert player.play(good, "0 0")["status"] == "won"


def test_games_and_the_secret_outlast_the_process(make_app):
    first, second = make_app(), make_app()
    before = Player(first)
    view = before.start(seed="kept")
    assert reopen(second_tab(second, before), view).json == view
    assert first.extensions["burrow"].secret == second.extensions["burrow"].secret


def test_the_sweep_does_not_wait_for_a_row_that_a_request_holds(app, player, pass_time):
    player.start()
    pass_time(clock.HOUR)
    site = app.extensions["burrow"]
    held = 0 if site.database.is_sqlite else 1
    with site.database.engine.connect() as request:
        if held:
            request.exec_driver_sql("BEGIN")
            request.exec_driver_sql("SELECT * FROM counters LIMIT 1 FOR UPDATE")
        site.sweeper.sweep()
    assert count_rows(app, "counters") == held
