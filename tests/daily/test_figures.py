"""How many played and won a daily board, and where a first try lies among them."""

import random
from datetime import UTC, datetime

import pytest

from tests.challenges.friends import enter, make
from tests.daily.test_daily import daily
from tests.person.people import get_pass, sign_in
from tests.support.coaching import hint_url
from tests.support.player import Player
from webapp.daily import service as daily_service
from webapp.engine import links
from webapp.engine.board import layout_of, seeded
from webapp.engine.gopher import PRESETS
from webapp.infra import clock

pytestmark = pytest.mark.both_databases


@pytest.fixture(autouse=True)
def _small_board_at_dawn(monkeypatch, pass_time):
    """A win then takes a dozen moves, and no test runs into tomorrow."""
    pass_time(clock.DAY - clock.now() % clock.DAY)
    board, today = daily_service._board, datetime.fromtimestamp(clock.now() / 1000, UTC).date()

    def small(player, game, day):
        if (game, day) != ("gopher", today.isoformat()):
            return board(player, game, day)
        return seeded(game, PRESETS["small"], "fair", b"figures!")

    monkeypatch.setattr(daily_service, "_board", small)


def figures(player):
    return player.get("/daily").json["boards"][0]["figures"]


def dig(player, view, *, safe, most=1000):
    cells = layout_of(links.decode(view["link"])).cells
    for at, symbol in enumerate(cells):
        y, x = divmod(at, view["width"])
        wanted = view["rows"][y][x] == "+" and (symbol != "*") == safe
        if most and wanted and view["status"] == "playing":
            view, most = player.play(view, f"{x} {y}"), most - 1
    return view


@pytest.fixture
def entrant(app, pass_time):
    """`entrant("won", 3000)`, or `entrant("lost", digs=2)`: someone who has had a first try."""

    def play(status, time=0, *, digs=1, helped=False):
        player = Player(app)
        view = daily(player)
        if helped:
            player.post(hint_url(view))
        view = dig(player, view, safe=True, most=digs)
        pass_time(time)
        player.view = view if status == "playing" else dig(player, view, safe=status == "won")
        assert player.view["status"] == status
        return player

    return play


def test_nothing_is_told_before_a_first_try_is_finished(app, entrant):
    entrant("lost")
    opened = Player(app)
    opened.view = daily(opened)
    for player in (opened, entrant("playing")):
        assert figures(player) is None
        assert not player.visit(f"/games/{player.view['id']}").select("#daily-figures")
        assert "played it" not in player.visit("/").text
    assert figures(Player(app)) is None
    assert entrant("lost").get("/daily").json["boards"][1]["figures"] is None


def test_a_place_needs_five_who_finished_and_quitters_count_only_as_players(app, entrant):
    first = entrant("won", 1000)
    assert "Only you" in first.visit(f"/games/{first.view['id']}").select_one("#daily-figures").text
    daily(Player(app))
    for status in ("lost", "lost", "lost", "playing", "playing"):
        entrant(status)
    assert figures(first) == {"played": 6, "won": 1, "finished": 4, "place": None, "tied": False}
    assert "place" not in first.visit(first.url).select_one("#daily-figures").text
    entrant("won", 500)
    assert figures(first) == {"played": 7, "won": 2, "finished": 5, "place": 2, "tied": False}
    assert " ".join(first.visit(first.url).select_one("#daily-figures").text.split()) == (
        "7 people have played it here. 2 won. First try: place 2 of 5 who finished."
    )


def test_places_go_by_winning_alone_then_time_and_losses_by_progress(entrant):
    in_order = [
        (1, ("won", 2000), {}),
        (2, ("won", 9000), {}),
        (2, ("won", 9000), {}),
        (4, ("won", 1), {"helped": True}),
        (5, ("lost", 9000), {"digs": 3}),
        (6, ("lost", 1), {"digs": 0}),
        (6, ("lost", 5000), {"digs": 0}),
    ]
    random.Random(1).shuffle(in_order)
    players = [(place, entrant(*result, **how)) for place, result, how in in_order]
    for place, player in players:
        wanted = {"played": 7, "won": 4, "finished": 7, "place": place, "tied": place in (2, 6)}
        assert figures(player) == wanted
    tied = next(player for place, player in players if place == 2)
    assert "joint place 2 of 7" in tied.visit(f"/games/{tied.view['id']}").text


def test_a_replay_or_a_deletion_cannot_improve_a_place(entrant):
    other, player = entrant("lost"), entrant("lost")
    before = figures(player)
    replay = dig(player, daily(player), safe=True)
    dig(player, player.start(code=replay["link"]), safe=True)
    assert figures(player) == figures(other) == before
    assert "0 won" in player.visit(f"/games/{replay['id']}").select_one("#daily-figures").text
    player.post(f"/games/{player.view['id']}/delete")
    dig(player, daily(player), safe=True)
    assert figures(player) is None
    assert (figures(other)["played"], figures(other)["won"]) == (1, 0)


def test_two_tabs_are_one_player_with_no_place(app, entrant):
    others, player = [entrant("lost") for _ in range(5)], Player(app)
    scout, real = (player.start(code=others[0].view["link"]) for _ in range(2))
    dig(player, scout, safe=True, most=1)
    dig(player, real, safe=True)
    assert figures(others[0]) == {"played": 6, "won": 0, "finished": 5, "place": 1, "tied": True}
    assert figures(player) is None


def test_browsers_that_merge_are_one_player_with_the_earlier_try(entrant):
    other, laptop = entrant("lost"), entrant("lost", 1)
    phone = entrant("won", 1000)
    assert (figures(other)["played"], figures(other)["won"]) == (3, 1)
    sign_in(phone, get_pass(laptop))
    assert figures(phone) == figures(other)
    assert (figures(other)["played"], figures(other)["won"]) == (2, 0)


def test_a_first_try_made_in_a_challenge_counts_and_another_day_does_not(app, entrant, pass_time):
    host, friend = entrant("lost"), Player(app)
    view = enter(friend, make(host, code=host.view["link"]), "Ada") | {"link": host.view["link"]}
    y, x = divmod(layout_of(links.decode(view["link"])).cells.index("*"), view["width"])
    friend.play(view, f"{x} {y}")
    assert figures(friend)["played"] == 2
    pass_time(clock.DAY)
    assert figures(entrant("lost"))["played"] == 1
