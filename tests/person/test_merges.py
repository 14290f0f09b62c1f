"""Entering a pass on a browser that has work of its own."""

import pytest

from tests.challenges.friends import enter, entries, make, refusal, rematch
from tests.classroom.school import LESSON, LOSING, WINNING, Teacher
from tests.person.people import do_everything, game_ids, get_pass, me, sign_in
from tests.support import learning
from tests.support.boards import CORNER
from tests.support.coaching import finish
from tests.support.player import Player
from webapp.infra import clock

pytestmark = pytest.mark.both_databases


@pytest.fixture(params=["the first has the pass", "the second has the pass"])
def merge(request, player, friend):
    """No collision depends on which browser made the pass."""
    owner, other = (player, friend) if "first" in request.param else (friend, player)
    return lambda: sign_in(other, get_pass(owner))


@pytest.fixture
def pass_time(pass_time):
    """From a day's start, so that a minute later both browsers still have the same daily."""
    pass_time(clock.DAY - clock.now() % clock.DAY)
    return pass_time


def daily(player):
    return player.post("/daily", game="gopher").json


@pytest.mark.parametrize(
    ("first_wins", "second_wins"), [(True, False), (False, True), (True, True)]
)
def test_the_earlier_try_at_a_daily_is_the_first(
    player, friend, merge, pass_time, first_wins, second_wins
):
    first = finish(player, daily(player), win=first_wins)
    pass_time(1)
    second = finish(friend, daily(friend), win=second_wins)
    merge()
    history = friend.get("/history").json
    assert (history["streak"], history["played"]) == (int(first_wins), 1)
    assert {g["id"]: g["repeated"] for g in history["games"]} == {
        first["id"]: False,
        second["id"]: True,
    }
    assert friend.get("/daily").json["boards"][0]["id"] == first["id"]


@pytest.mark.parametrize("how", ["deleted", "overlapping", "finished after the merge"])
def test_scouting_on_another_browser_wins_no_first_try(player, friend, merge, pass_time, how):
    waiting = daily(player)
    pass_time(1)
    scout = finish(friend, daily(friend), win=False)
    pass_time(1)
    if how == "deleted":
        friend.post(f"/games/{scout['id']}/delete")
    steps = [lambda: finish(player, waiting), merge]
    for step in reversed(steps) if how == "finished after the merge" else steps:
        step()
    history = player.get("/history").json
    assert (history["streak"], history["won"]) == (0, 0)


def test_an_untouched_start_spoils_nothing_and_streaks_join(player, friend, merge, pass_time):
    finish(player, daily(player))
    pass_time(clock.DAY)
    daily(player)
    pass_time(1)
    finish(friend, daily(friend))
    merge()
    assert player.get("/daily").json["streak"] == 2


def test_the_earlier_entry_in_a_challenge_stands(app, player, friend, merge, pass_time):
    path = make(maker := Player(app))
    lost = enter(player, path, "Ada", LOSING)
    pass_time(1)
    won = enter(friend, path, "Ada again", *WINNING)
    rematch(friend, path)
    assert len(maker.get(path).json["score"]) == 2
    merge()
    ((name, entry),) = entries(friend, path).items()
    assert (name, entry["status"], entry["seen_before"]) == ("Ada", "lost", False)
    assert [one["name"] for one in maker.get(path).json["score"]] == ["Ada"]
    assert game_ids(friend) == {lost["id"], won["id"]}
    assert friend.client.get(f"/games/{won['id']}").status_code == 200
    assert friend.post(f"{path}/play", name="Third").json["id"] == lost["id"]


def test_a_scouted_entry_is_marked_and_the_other_game_plays_on(
    app, player, friend, merge, pass_time
):
    path = make(Player(app))
    first = enter(player, path, "Ada")
    pass_time(1)
    scout = enter(friend, path, "Scout", WINNING[0])
    player.play(first, *WINNING)
    merge()
    assert friend.client.get(f"/games/{scout['id']}").status_code == 200
    friend.play(scout, LOSING)
    ((name, entry),) = entries(friend, path).items()
    assert (name, entry["status"], entry["seen_before"]) == ("Ada", "won", True)


def test_a_removed_entry_still_bars_the_person(app, player, friend, merge, pass_time):
    path = make(maker := Player(app))
    enter(player, path, "Rude")
    maker.post(f"{path}/entries/{entries(maker, path)['Rude']['id']}/remove")
    pass_time(1)
    enter(friend, path, "Back")
    merge()
    assert entries(maker, path) == {}
    assert refusal(friend.post(f"{path}/play", name="Back")) == (409, "no_more_tries")


def test_whoever_chose_a_challenges_board_has_seen_it(player, friend, merge):
    path = make(player, game="gopher", layout=LESSON)
    enter(friend, path, "Bo", *WINNING)
    merge()
    assert entries(player, path)["Bo"]["seen_before"] and friend.get(path).json["is_maker"]


@pytest.mark.parametrize(
    ("first", "second", "state", "latest"),
    [
        ("1111", "00", "mastered", "1111"),
        ("11", "0111", "started", "0111"),
        ("1111", "01111", "mastered", "01111"),
    ],
)
def test_one_lesson_keeps_the_further_progress_and_every_answer(
    player, friend, merge, pass_time, first, second, state, latest
):
    for browser, results in ((player, first), (friend, second)):
        learning.work(browser, results)
        learning.start(browser)
        pass_time(1)
    merge()
    lesson, both = player.get(f"/learn/{learning.FIRST}").json, first + second
    assert (lesson["tried"], lesson["solved"]) == (len(both), both.count("1"))
    assert (lesson["state"], lesson["latest"]) == (state, [one == "1" for one in latest])
    assert learning.work(friend, "11") == ["mastered"] * 2
    numbers = [puzzle["number"] for puzzle in friend.get("/me/export").json["puzzles"]]
    assert numbers == list(range(1, len(both) + 3))


def test_a_merge_may_pass_the_limit_on_games_but_a_new_game_may_not(make_app):
    app = make_app(max_games=2)
    phone, laptop = Player(app), Player(app)
    games = {browser.start()["id"] for browser in (phone, laptop) * 2}
    sign_in(laptop, get_pass(phone))
    assert game_ids(laptop) == games
    assert refusal(full := laptop.post("/games", game="gopher")) == (429, "too_many_games")
    assert "You have 4 games, and the limit is 2." in full.text
    for game_id in list(games)[1:]:
        laptop.post(f"/games/{game_id}/delete")
    phone.start()


def test_a_class_that_both_host_is_listed_once(app, friend):
    teacher = Teacher(app)
    friend.post(f"{teacher.host}/settings", remembered=1)
    assert me(sign_in(friend, get_pass(teacher)))["classes"] == 1


def test_the_page_asks_whose_work_it_is(app, player, friend):
    code = get_pass(player)
    assert not friend.visit("/me/enter").select("#whose")
    do_everything(friend)
    friend.submit("Use this pass", pass_code=code)
    assert "Nothing was done" in friend.text and not friend.page.select("#whose [checked]")
    assert "entered one challenge twice" in friend.text
    assert "2 games 1 lesson mastered" in friend.text and "Class of Ada" in friend.text
    friend.submit("Use this pass", pass_code=code, merge="1")
    assert "Your pass worked" in friend.text and me(player)["games"] == 2


@pytest.mark.parametrize("end", ["leave", "delete", "new pass"])
def test_work_that_is_not_theirs_comes_back_when_they_go(app, player, friend, end):
    own = player.play(player.start(layout=CORNER), "0 0")
    do_everything(friend)
    before = me(friend)
    friend.post("/join", code=Teacher(app).code, name="Sibling")
    sign_in(friend, get_pass(player), merge=0)
    assert game_ids(friend) == {own["id"]} and me(friend)["seats"] == 0
    assert "Class of Ada" not in friend.get("/me/export").text
    get_pass(player) if end == "new pass" else friend.post(f"/me/{end}")
    assert me(friend) == before


def test_a_pass_whose_code_was_not_typed_is_never_merged(app, player, friend):
    own, other = player.start()["id"], friend.start()["id"]
    code, other_code = get_pass(player), get_pass(friend)
    assert not friend.visit("/me/enter").select("[name=merge]") and "signed out" in friend.text
    assert refusal(friend.post("/me/enter", pass_code=code, merge="maybe")) == (422, "bad_field")
    for fields in ({}, {"merge": 1}):
        assert game_ids(sign_in(friend, code, **fields)) == {own}
        assert game_ids(sign_in(friend, other_code, **fields)) == {other}


@pytest.mark.parametrize("finished", [True, False])
def test_a_win_before_the_other_browsers_first_move_stands(
    player, friend, merge, pass_time, finished
):
    waiting = friend.post("/daily", game="gopher").json
    pass_time(clock.MINUTE)
    won = finish(player, daily(player))
    pass_time(clock.MINUTE)
    if finished:
        finish(friend, waiting)
    else:
        hint = player.post(f"/games/{daily(player)['id']}/hint").json
        assert friend.play(waiting, hint["move"])["status"] == "playing"
    merge()
    history = friend.get("/history").json
    assert (history["streak"], history["won"]) == (1, 1)
    assert friend.get("/daily").json["boards"][0]["id"] == won["id"]


@pytest.mark.parametrize("later", [(), WINNING[:1], WINNING])
def test_an_entry_that_was_untouched_displaces_no_win(app, player, friend, merge, pass_time, later):
    path = make(Player(app))
    idle = enter(player, path, "Idle")
    pass_time(clock.MINUTE)
    won = enter(friend, path, "Winner", *WINNING)
    pass_time(clock.MINUTE)
    player.play(idle, *later)
    merge()
    ((name, entry),) = entries(player, path).items()
    assert (name, entry["status"], entry["seen_before"]) == ("Winner", "won", False)
    player.play(idle, *WINNING[len(later) :])
    assert player.post(f"{path}/play").json["id"] == won["id"]
    assert player.get("/history").json["won"] == 1
