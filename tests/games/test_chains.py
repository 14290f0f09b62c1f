"""Moves whose posts overlap."""

import time
from concurrent.futures import ThreadPoolExecutor
from random import Random

import pytest

from tests.support.boards import STRIP, TUNNEL, WIDE_OPEN
from tests.support.server import Client, wait_until
from webapp.games import chains

pytestmark = pytest.mark.both_databases
EARLY = {"early": True}


def chain_on(player, view, name="first"):
    def post(place, move=None, **fields):
        fields |= {"move": move} if move else {}
        order = {"chain": name, "place": place, "turn": view["turn"], "patch": 1}
        return player.post(f"/games/{view['id']}/moves", **order, **fields).json

    return post


def stored(player, view):
    return player.get(f"/games/{view['id']}").json


@pytest.mark.parametrize("seed", range(4))
def test_any_order_with_repeats_gives_the_game_of_one_move_at_a_time(player, seed):
    random = Random(seed)
    moves = random.choices(["left", "right", "up", "down", "check"], k=12)
    layout = "\n".join(["T" + "." * 24, *["." * 25] * 9, "." * 12 + "X" + "." * 12])
    expected = player.play(player.start("escape", layout=layout), *moves)
    view = player.start("escape", layout=layout)
    post, unanswered = chain_on(player, view), set(range(len(moves)))
    while unanswered:
        place = random.randrange(min(min(unanswered) + 3, len(moves)))
        if post(place, moves[place]) != EARLY:
            unanswered.discard(place)
    found = stored(player, view)
    for name in ("turn", "rows", "x", "y", "energy"):
        assert found[name] == expected[name]


def test_a_refusal_drops_the_moves_behind_it_even_if_it_is_sent_again(player):
    view = player.start(layout=STRIP)
    post = chain_on(player, view)
    post(0, "flag 0 0")
    assert post(2, "flag 4 0") == EARLY
    assert post(1, "dig 0 0")["code"] == "illegal_move"
    assert post(2, "flag 4 0")["code"] == post(1, "flag 4 2")["code"] == "stale_turn"
    assert post(0, "flag 0 0")["turn"] == stored(player, view)["turn"] == 1
    assert chain_on(player, stored(player, view), "second")(0, "flag 4 0")["turn"] == 2


def test_a_move_that_an_earlier_one_made_needless_drops_nothing(player):
    view = player.start(layout=STRIP)
    post = chain_on(player, view)
    post(0, "dig 2 1")
    for place, move in enumerate(["dig 2 0", "flag 2 2", "chord 2 1"], 1):
        answer = post(place, move)
        assert answer["needless"] and (answer["turn"], answer["cells"]) == (1, {})
    assert post(4, "flag 0 0")["turn"] == 2


@pytest.mark.parametrize(
    ("game", "layout", "harm", "behind"),
    [("gopher", STRIP, "dig 0 0", "dig 2 1"), ("escape", TUNNEL, "down", "right")],
)
def test_a_lost_game_or_life_drops_the_moves_behind_it(player, game, layout, harm, behind):
    view = player.start(game, layout=layout)
    post = chain_on(player, view)
    assert post(0, harm)["stops"] and post(0, harm)["stops"]
    assert post(1, behind)["code"] == "stale_turn"
    assert stored(player, view)["turn"] == 1


@pytest.mark.parametrize("made", [0, 1])
def test_another_tabs_move_cuts_the_chain_off(player, made):
    view = player.start(layout=STRIP)
    post, moves = chain_on(player, view), ["flag 0 0", "flag 4 0", "flag 0 2"]
    for place in range(made):
        post(place, moves[place])
    player.play(view, "flag 4 2")
    assert {post(place, move)["code"] for place, move in enumerate(moves)} == {"stale_turn"}
    assert stored(player, view)["turn"] == made + 1


def test_a_stale_tab_does_not_cut_off_the_one_that_is_playing(player):
    view = player.start(layout=STRIP)
    playing, stale = chain_on(player, view), chain_on(player, view, "stale")
    playing(0, "flag 0 0")
    assert stale(0, "flag 4 0")["code"] == stale(1, "flag 4 2")["code"] == "stale_turn"
    assert playing(1, "flag 0 2")["turn"] == 2


def test_a_first_dig_is_dealt_in_the_middle_of_a_chain(player):
    view = player.start(preset="expert")
    post = chain_on(player, view)
    post(0, "flag 29 15")
    assert post(1, "dig 0 0")["refresh"]
    assert post(2, "dig 0 1")["needless"]
    assert stored(player, view)["rows"][0][0] == "0"


def test_a_tap_steps_only_onto_a_neighbour_that_is_not_known_or_pencilled_unsafe(player):
    view = player.play(player.start("escape", layout="T#...\n.....\n....X"), "right", "left")
    player.post(f"/games/{view['id']}/pencil", cell="0 2", mark="unsafe")
    post = chain_on(player, view)
    for place, cell in enumerate(["1 0", "0 2", "2 2", "0 0"]):
        assert post(place, tap=cell)["needless"]
    assert post(4, tap="4 0")["facts"]["x"] == 4


def test_only_its_player_can_join_a_chain(player, friend):
    view = player.start(layout=STRIP)
    friend.start()
    assert chain_on(friend, view)(1, "flag 0 0")["code"] == "no_such_game"


def test_early_posts_hold_no_lock_and_only_a_few_wait(app, player, monkeypatch):
    monkeypatch.setattr(chains, "PATIENCE_SECONDS", 60)
    view = player.start(layout=WIDE_OPEN)
    cookie = player.client.get_cookie("burrow").value

    def post(place):
        client = app.test_client()
        client.set_cookie("burrow", cookie)
        fields = {"chain": "c", "place": place, "turn": 0, "patch": 1, "move": f"flag {place} 0"}
        threaded = {"headers": {"Accept": "application/json"}, "multithread": True}
        return client.post(f"/games/{view['id']}/moves", data=fields, **threaded).json

    places = range(1, chains.WAITING_PER_PLAYER + 1)
    with ThreadPoolExecutor(len(places)) as pool:
        early = pool.map(post, places)
        wait_until(lambda: len(chains._waiting) == len(places))
        one_too_many = post(len(places) + 1)
        other_game = player.play(player.start(layout=STRIP), "flag 0 0")
        post(0)
        assert [answer["turn"] for answer in early] == [place + 1 for place in places]
    assert (one_too_many, other_game["turn"], chains._waiting) == (EARLY, 1, [])


def test_several_workers_apply_racing_posts_in_order_and_once(make_server):
    client = Client(make_server("--workers", "2").start().url)
    view = client.post("/games", game="gopher", layout=WIDE_OPEN).json
    post, random = chain_on(client, view), Random(1)

    def deliver(job):
        place, delay = job
        time.sleep(delay)
        # Out of order, or made twice, any of these would be refused.
        while (answer := post(place, f"{'un' * (place % 2)}flag 3 3")) == EARLY:
            pass
        return answer

    jobs = [(place, random.random() / 50) for place in range(21) for _copy in range(2)]
    with ThreadPoolExecutor(6) as pool:
        assert not [answer for answer in pool.map(deliver, jobs) if "error" in answer]
    assert (stored(client, view)["turn"], stored(client, view)["rows"][3][3]) == (21, "F")
