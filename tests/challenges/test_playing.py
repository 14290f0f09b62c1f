"""One try each, on a board that stays hidden, and the table that it makes."""

import json
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.challenges.friends import RISKY_WIN, enter, entrant, entries, make, refusal
from tests.classroom.school import LESSON, LOSING, WINNING, Poller
from tests.support.coaching import finish, follow_hints
from tests.support.player import Player
from tests.support.sql import count_rows, run_sql
from webapp.challenges import standings
from webapp.infra import clock


@pytest.mark.both_databases
def test_start_gives_one_game_however_often_it_is_pressed(player, friend):
    path = make(player)
    first = enter(friend, path, "Bo", "2 2")
    assert enter(friend, path, "Someone else")["turn"] == 1
    friend.play(first, LOSING)
    again = friend.post(f"{path}/play").json
    assert (again["id"], again["status"]) == (first["id"], "lost")
    assert list(entries(friend, path)) == ["Bo"]


@pytest.mark.both_databases
def test_tabs_that_press_start_at_once_get_one_game(app, player):
    def press(number):
        tab = Player(app)
        tab.client.set_cookie("burrow", cookie)
        return enter(tab, path, f"Tab {number}")["id"]

    path, cookie = make(player), player.client.get_cookie("burrow").value
    with ThreadPoolExecutor() as pool:
        assert len(set(pool.map(press, range(4)))) == 1
    assert len(entries(player, path)) == count_rows(app, "games") == 1


@pytest.mark.parametrize("game", ["gopher", "escape"])
def test_nothing_gives_the_board_away_before_ones_own_game_is_over(app, player, friend, game):
    done = follow_hints(player, player.start(game, preset="small", seed="a secret seed"))
    path, code = make(player, game_id=done["id"]), done["link"].rpartition("/")[2]
    entry_id = entries(player, path)["Maker"]["id"]
    locked = [f"{path}/entries/{entry_id}", f"{path}/compare?a={entry_id}&b={entry_id}"]

    def check(*urls):
        for url in urls:
            for answer in (friend.client.get(url, follow_redirects=True), friend.get(url)):
                assert code not in answer.text and "/b/" not in answer.text, url
                assert json.dumps(done["layout"][0]) not in answer.text, url
                assert done["id"] not in answer.text, url
        for url in locked:
            assert refusal(friend.get(url)) == (409, "game_not_over")

    check(path, f"{path}/race", *locked)
    assert not friend.visit(path).select("#board")
    view = enter(friend, path, "Bo")
    own = f"/games/{view['id']}"
    assert (view["link"], view["layout"]) == (None, None)
    assert friend.post(f"{own}/hint").status_code == friend.post(f"{own}/odds").status_code == 200
    check(path, f"{path}/race", own, f"{own}?hint=3&turn=0", f"{own}/review", "/history", "/")
    assert not friend.visit(own).select("#share-fold, form[action='/games']")
    for url in (f"{own}/practice", f"{path}/rematch"):
        assert refusal(friend.post(url)) == (409, "game_not_over")
    view = follow_hints(friend, view)
    assert view["link"] == done["link"]
    assert friend.get(entries(friend, path)["Maker"]["replay"]).json["status"] == done["status"]


@pytest.mark.both_databases
def test_the_clock_runs_from_start(player, friend, pass_time):
    path = make(player)
    pass_time(clock.HOUR)
    view = enter(friend, path, "Bo")
    own = f"/games/{view['id']}"
    pass_time(20_000)
    assert friend.get(own).json["seconds"] == 20
    friend.play(view, WINNING[0])
    pass_time(5000)
    assert friend.play(view, *WINNING[1:])["seconds"] == 25
    pass_time(5000)
    assert entries(friend, path)["Bo"]["seconds"] == 25
    review = friend.get(f"{own}/review").json
    assert [move["seconds"] for move in review["moves"][:2]] == [20, 25]


def test_a_first_move_may_come_months_after_start_or_be_several(player, friend, pass_time):
    path = make(player, game="escape", layout="T.X\n#+.\n...")
    view = enter(friend, path, "Bo")
    pass_time(60 * clock.DAY)
    moved = friend.post(f"/games/{view['id']}/moves", move="right", check="on").json
    assert (moved["turn"], moved["seconds"]) == (2, 60 * 86400)


@pytest.mark.both_databases
def test_the_table_ranks_by_reasoning(app, player, pass_time):
    def plays(name, moves, seconds=0, hint=False):
        friend = entrant(app, path, name)
        if hint:
            friend.post(f"/games/{friend.view['id']}/hint")
        pass_time(seconds * 1000)
        friend.play(friend.view, *moves)

    path = make(player)
    plays("Lost", [LOSING])
    plays("Going", WINNING[:2])
    plays("Hinted", WINNING, 1, hint=True)
    plays("Gambler", RISKY_WIN, 2)
    plays("Slow", WINNING, 90)
    plays("Quick", WINNING, 30)
    plays("As quick", WINNING, 30)
    table = entries(player, path)
    assert {name: entry["place"] for name, entry in table.items()} == {
        "Quick": 1,
        "As quick": 1,
        "Slow": 3,
        "Gambler": 4,
        "Hinted": 5,
        "Going": 6,
        "Lost": 7,
    }
    assert (table["Gambler"]["gambles"], table["Hinted"]["assisted"]) == (1, True)
    assert 0 == table["Lost"]["progress"] < table["Going"]["progress"] < 1
    assert [name.text for name in player.visit(path).select("#results bdi")] == list(table)


@pytest.mark.both_databases
def test_the_page_changes_with_each_start_move_and_hint(player, friend):
    path = make(player)
    poller = Poller(player, path)
    assert not poller.sees_a_change()
    view = enter(friend, path, "Bo")
    assert poller.sees_a_change()
    friend.play(view, "2 2")
    assert poller.sees_a_change() and not poller.sees_a_change()
    friend.post(f"/games/{view['id']}/hint")
    assert poller.sees_a_change() and entries(player, path)["Bo"]["assisted"]


def test_a_crowds_progress_is_a_second_old_at_most_and_its_results_never_are(
    app, player, pass_time, monkeypatch
):
    monkeypatch.setattr(standings, "CROWD", 11)
    path = make(player)
    crowd = [entrant(app, path, f"Friend {number}") for number in range(12)]
    last = crowd[-1]
    assert len(entries(player, path)) == 12
    crowd[0].play(crowd[0].view, "2 2")
    assert entries(player, path)["Friend 0"]["progress"] == 0
    pass_time(1000)
    assert entries(player, path)["Friend 0"]["progress"] > 0
    crowd[1].play(crowd[1].view, *WINNING)
    assert entries(player, path)["Friend 1"]["status"] == "won"
    assert len(player.visit(path).select("#results tbody tr")) == 10
    assert last.visit(path).select_one("#results .own bdi").text == "Friend 11"
    assert len(last.follow("#results a[href*=all]").select("#results tbody tr")) == 12


def test_the_race_shows_rivals_and_the_leaders_ghost_without_scripts(app, player, pass_time):
    def bars():
        page = late.visit(f"/games/{late.view['id']}")
        lanes = page.select("#race .lane")
        return {lane.span.text: float(lane.progress["value"]) for lane in lanes}

    path = make(player)
    entrant(app, path, "Loser", LOSING)
    leader = entrant(app, path, "Ada")
    pass_time(10_000)
    leader.play(leader.view, WINNING[0])
    pass_time(10_000)
    leader.play(leader.view, *WINNING[1:])
    rival, late = entrant(app, path, "Bo"), entrant(app, path, "Cy")
    assert bars() == {"You": 0, "Ghost: Ada": 0, "Bo": 0}
    poller = Poller(late, f"{path}/race")
    pass_time(10_000)
    late.play(late.view, *WINNING[:2])
    assert not poller.sees_a_change()
    rival.play(rival.view, WINNING[0])
    assert poller.sees_a_change()
    assert bars() == pytest.approx({"You": 2 / 7, "Ghost: Ada": 1 / 7, "Bo": 1 / 7}, abs=0.01)
    pass_time(10_000)
    rival.play(rival.view, LOSING)
    assert bars() == pytest.approx({"You": 2 / 7, "Ghost: Ada": 1, "Bo": 1 / 7}, abs=0.01)
    assert [mark["aria-label"] for mark in late.page.select(".lane i")] == ["Lost"]


@pytest.mark.both_databases
def test_a_nickname_is_one_browsers(app, player, friend):
    path = make(player, "Ada")
    entrant(app, path, "Bo")
    for taken in ("ada", " BO"):
        assert refusal(friend.post(f"{path}/play", name=taken)) == (422, "name_in_use")
    assert refusal(friend.post(f"{path}/play")) == (422, "bad_name")
    friend.visit(path)
    assert friend.submit("Start my try", name="Bo").select_one("#nickname")["value"] == "Bo"
    assert "is in use" in friend.text and count_rows(app, "games") == 1
    player.visit(path)
    assert player.submit("Start my try").select("#board") and "Ada" in entries(player, path)


def test_nicknames_stay_text(app, player):
    name = '<b x="1">{name}&amp;'
    path = make(player, name)
    enter(player, path, name, *WINNING)
    entry_id, friend = entries(player, path)[name]["id"], entrant(app, path, "Bo")

    def check(who, url):
        assert not who.visit(url).select("b[x]") and name in who.text, url

    check(friend, f"/games/{friend.view['id']}")
    friend.play(friend.view, LOSING)
    for url in (path, f"{path}/entries/{entry_id}", f"{path}/compare?b={entry_id}", "/"):
        check(friend, url)
    check(player, f"{path}/manage")
    assert player.visit(path).find(property="og:title")["content"] == f"{name}’s challenge"


@pytest.mark.both_databases
def test_a_newcomers_double_click_makes_one_entry_that_is_theirs(app, player):
    path, clicks = make(player), [Player(app) for _ in range(3)]
    views = [click.post(f"{path}/play", name="Bo", ticket="same").json for click in clicks]
    clicks[-1].play(views[-1], *WINNING)
    assert [entry["status"] for entry in player.get(path).json["entries"]] == ["won"]
    late = Player(app).post(f"{path}/play", name="Bo", ticket="same")
    assert refusal(late) == (422, "name_in_use")


def test_a_full_challenge_says_so_and_still_resumes(make_app):
    app = make_app(max_entries=2)
    path = make(Player(app))
    first, _ = entrant(app, path, "Ada"), entrant(app, path, "Bo")
    refused = Player(app).post(f"{path}/play", name="Cy")
    assert refusal(refused) == (409, "challenge_full") and "2 entries" in refused.json["error"]
    assert enter(first, path, "Ada")["id"] == first.view["id"]


@pytest.mark.both_databases
def test_deleting_an_unfinished_game_buys_neither_a_try_nor_a_look(app, player, friend):
    path = make(player)
    done = entrant(app, path, "Ada", *WINNING)
    view = enter(friend, path, "Bo", "2 2")
    assert friend.post(f"/games/{view['id']}/delete").json == {"deleted": 1}
    assert refusal(friend.post(f"{path}/play", name="Bo again")) == (409, "no_more_tries")
    assert entries(friend, path)["Ada"]["replay"] is None
    left = entries(done, path)["Bo"]
    assert (left["status"], left["replay"]) == ("unfinished", None) and left["progress"] > 0
    friend.visit(path)
    assert "one try each" in friend.text and not friend.page.select("#start")
    assert len(friend.visit(entries(done, path)["Ada"]["replay"]).select(".notice:not(.warn)")) == 1


@pytest.mark.both_databases
def test_a_result_and_its_replay_outlast_the_game_and_the_session(app, player):
    path = make(player, game_id=player.play(player.start(layout=LESSON), *WINNING)["id"])
    gambler = entrant(app, path, "Bo", *RISKY_WIN)
    gambler.post("/history/delete")
    assert refusal(gambler.post(f"{path}/play")) == (409, "no_more_tries")
    assert entries(gambler, path)["Maker"]["replay"]
    run_sql(app, "DELETE FROM sessions")
    late = entrant(app, path, "Cy", LOSING)
    table = entries(late, path)
    assert [(name, entry["gambles"]) for name, entry in table.items()][:2] == [
        ("Maker", 0),
        ("Bo", 1),
    ]
    for name in ("Maker", "Bo"):
        assert len(late.get(table[name]["replay"]).json["moves"]) == len(WINNING)


def test_someone_who_has_played_todays_daily_is_marked_in_a_challenge_on_it(app, player, friend):
    def lose_daily(who):
        return finish(who, who.post("/daily", game="gopher").json, win=False)

    lost = lose_daily(player)
    path = make(player, game_id=lost["id"])
    lose_daily(friend)
    for who, name in ((friend, "Scout"), (Player(app), "Fresh")):
        finish(who, enter(who, path, name) | {"link": lost["link"]}, win=False)
    seen = {name: entry["seen_before"] for name, entry in entries(player, path).items()}
    assert seen == {"Maker": False, "Scout": True, "Fresh": False}


def test_a_copied_result_holds_no_link_to_the_board(player, friend):
    def line(url):
        return friend.visit(url).select_one("#result-line")["value"]

    path = make(player)
    won = enter(friend, path, "Bo", *WINNING)
    assert line(path) == line(f"/games/{won['id']}")
    assert line(path).startswith("Won in 0:") and line(path).endswith(f"🟩 http://localhost{path}")
    # As in the table, what the start gave away does not count.
    path = make(player)
    lost = enter(friend, path, "Bo", LOSING)
    assert line(path) == line(f"/games/{lost['id']}") and "🟫" * 10 in line(path)
    daily = finish(friend, friend.post("/daily", game="gopher").json)
    copied = line(f"/games/{daily['id']}")
    assert f"Daily {friend.get('/daily').json['date']}" in copied
    assert copied.endswith(" http://localhost/daily")


def test_a_link_with_a_stray_ending_or_a_wrong_token(player, friend):
    path = make(player)
    assert friend.visit(f"{path}).").select("#start")
    for url in (path[:-1], f"{path[:-1]}/picture.png"):
        assert refusal(friend.get(url)) == (404, "no_such_challenge")
