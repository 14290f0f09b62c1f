"""Making a pass, entering it and leaving."""

import logging
import re
from concurrent.futures import ThreadPoolExecutor
from threading import Barrier
from urllib.parse import urlsplit

import pytest
from flask import current_app, session

from tests.challenges.friends import entries, refusal
from tests.classroom.school import LOSING, Teacher
from tests.person.people import (
    NOBODY,
    cookie_of,
    do_everything,
    game_ids,
    get_pass,
    me,
    sign_in,
    with_cookie,
)
from tests.support import learning
from tests.support.boards import CORNER, STRIP
from tests.support.coaching import finish
from tests.support.player import JSON, Player
from tests.support.sql import count_rows, run_sql, until_marked
from webapp.games import moves
from webapp.infra import clock
from webapp.infra.tables import metadata

pytestmark = pytest.mark.both_databases


def test_one_person_plays_on_two_browsers_loses_one_and_has_everything(app, pass_time):
    phone, laptop = Player(app), Player(app)
    challenge = do_everything(phone)
    sign_in(laptop, code := get_pass(phone))
    finish(phone, phone.post("/daily", game="gopher", time_zone="Pacific/Kiritimati").json)
    going = laptop.play(laptop.start(layout=STRIP), "0 1")
    assert phone.play(going, "4 1")["turn"] == 2
    learning.work(laptop, "1111", learning.SECOND)
    until_marked(app)
    paths = ["/", "/me", "/history", "/daily", "/learn", "/classes", challenge]
    before = [phone.get(path).json for path in paths]
    phone.client.delete_cookie("burrow")
    for browser in (laptop, sign_in(Player(app), code)):
        assert [browser.get(path).json for path in paths] == before
    assert me(laptop) == {
        "has_pass": True,
        "games": 4,
        "lessons_mastered": 2,
        "classes": 1,
        "seats": 0,
    }
    assert laptop.get("/daily").json["streak"] == 1 and laptop.get(challenge).json["is_maker"]
    assert me(phone) == NOBODY


def test_a_teacher_who_cleared_their_browser_gets_the_class_back_by_its_pages(app):
    teacher = Teacher(app)
    teacher.admit("Ada")
    teacher.visit(teacher.host)
    teacher.follow("#pass-offer a")
    code = teacher.submit("Get my pass").select_one("#pass-code").text
    teacher.client.delete_cookie("burrow")
    teacher.visit("/")
    teacher.follow("#trail a[href='/me/enter']")
    teacher.submit("Use this pass", pass_code=code)
    assert not teacher.follow("#classes a").select("#pass-offer")
    assert urlsplit(teacher.url).path == teacher.host and "Ada" in teacher.text


def test_a_pass_is_offered_only_once_there_is_something_to_lose(app):
    def offered(player):
        return bool(player.visit("/").select("#pass-offer"))

    learner, regular = Player(app), Player(app)
    learner.play(learner.start(layout=CORNER), "0 0")
    learning.work(learner, "111")
    assert not offered(learner)
    puzzle = learning.start(learner)
    learning.answer(learner, puzzle, **learning.right_answer(puzzle))
    assert learner.visit(f"/puzzles/{puzzle['id']}").select("#pass-offer")
    for streak in (True, False):
        won = finish(regular, regular.post("/daily", game="gopher").json)
        assert bool(regular.visit(f"/games/{won['id']}").select("#outcome #pass-offer")) == streak
    for player in (learner, regular, Teacher(app)):
        assert offered(player)
        get_pass(player)
        assert not offered(player)


def test_it_is_typed_as_codes_are(app, player):
    code = get_pass(player)
    assert re.fullmatch(r"(\w{5}-){3}\w{5}", code)
    wide = "".join(chr(ord(letter) + 0xFEE0) for letter in code)
    for typed in (
        code.lower(),
        code.replace("-", ""),
        " ".join(code) + "\n",
        code.replace("-", " – "),
        code.translate(str.maketrans("2568V", "zsgbu")),
        wide,
        f"http://school.example/me/enter#{code}",
    ):
        assert me(sign_in(Player(app), typed))["has_pass"]
    for typed in ("", code[:-1], code + "2", "\0", "é" * 30_000):
        assert refusal(Player(app).post("/me/enter", pass_code=typed)) == (404, "no_such_pass")


def test_it_is_stored_logged_and_shown_again_nowhere(app, player, friend, caplog):
    caplog.set_level(logging.DEBUG)
    made = player.post("/me/pass")
    code = made.json["pass_code"]
    sign_in(friend, code)
    seen = [caplog.text, *(run_sql(app, f"SELECT * FROM {name}") for name in metadata.tables)]
    seen += [friend.client.get(path).text for path in ("/me", "/me/export", "/me/enter")]
    assert not re.search("-?".join(code.split("-")), str(seen), re.IGNORECASE)
    assert made.headers["Cache-Control"] == "no-store"


def test_wrong_guesses_share_the_limit_of_seat_codes(player, friend, pass_time):
    code = get_pass(player)
    for _ in range(5):
        assert friend.post("/me/enter", pass_code="2" * 20).status_code == 404
        assert friend.post("/join", seat_code="2" * 10).status_code == 404
    assert refusal(friend.post("/me/enter", pass_code=code)) == (429, "too_many_guesses")
    pass_time(clock.MINUTE)
    sign_in(friend, code)


def test_a_get_changes_nothing(app, player, friend):
    code = get_pass(player)
    for path in ("", "/pass", f"/enter?pass_code={code}", "/leave", "/export", "/delete"):
        for browser in (player, friend):
            assert browser.client.get(f"/me{path}", follow_redirects=True).status_code == 200
    assert me(player)["has_pass"] and not friend.client.get_cookie("burrow")
    sign_in(friend, code)


def test_entering_replaces_the_cookie(app, player, friend):
    friend.start()
    old = cookie_of(friend)
    sign_in(friend, get_pass(player))
    thief = with_cookie(app, old)
    assert cookie_of(friend) != old and me(thief) == NOBODY
    thief.start()
    assert cookie_of(thief) != old and me(friend)["games"] == 1


def test_a_browser_keeps_no_spent_cookie_and_loses_no_other_sites(app, player, friend):
    def post(path, **fields):
        friend.client.post(path, data=fields, headers=JSON | {"Origin": "http://localhost"})
        return sorted(cookie.value for cookie in friend.client._cookies.values())

    friend.client.set_cookie("burrow", other_site := "x" * 43)
    first = post("/games", game="gopher")
    second = post("/me/enter", pass_code=get_pass(player))
    assert len(second) == 2 and set(first) & set(second) == {other_site}
    assert post("/me/leave") == [other_site]


def test_any_view_can_regenerate_the_session(app, player):
    @app.post("/added")
    def view():
        current_app.session_interface.regenerate(session)
        return ""

    game, old = player.start(), cookie_of(player)
    player.post("/added")
    assert game_ids(player) == {game["id"]} and me(with_cookie(app, old)) == NOBODY


def test_leaving_makes_a_stranger_and_deletes_nothing(app, player):
    do_everything(player)
    code, before, old = get_pass(player), me(player), cookie_of(player)
    assert player.post("/me/leave").json == me(player) == me(with_cookie(app, old)) == NOBODY
    assert player.visit("/").select("#trail a[href='/me/enter']")
    assert player.post("/me/leave").json == NOBODY
    assert me(sign_in(player, code)) == before


def test_leaving_with_no_pass_deletes_nothing_either(app, player):
    player.start()
    old = cookie_of(player)
    assert player.post("/me/leave").json == me(with_cookie(app, old)) == NOBODY
    assert count_rows(app, "games") == 1


def test_a_new_pass_ends_the_old_one_and_signs_the_others_out(app, player, friend):
    game, teacher = player.start(layout=STRIP), Teacher(app)
    sign_in(friend, old := get_pass(player))
    friend.post("/join", code=teacher.code, name="Ada")
    new = get_pass(friend)
    assert me(player) == NOBODY and me(friend)["seats"] == 1
    assert refusal(player.post(f"/games/{game['id']}/moves", move="0 1")) == (404, "no_such_game")
    assert refusal(player.post("/me/enter", pass_code=old)) == (404, "no_such_pass")
    get_pass(sign_in(player, new))
    assert me(friend) == NOBODY and game_ids(player) == {game["id"]}


def test_a_browser_that_is_signed_out_while_it_waits_changes_nothing(
    player, friend, app, monkeypatch
):
    def after_a_new_pass(*arguments):
        with ThreadPoolExecutor(1) as thread:
            thread.submit(get_pass, player).result()
        return writing(*arguments)

    game, writing = player.start(layout=STRIP), moves.writing
    sign_in(friend, get_pass(player))
    monkeypatch.setattr(moves, "writing", after_a_new_pass)
    assert friend.post(f"/games/{game['id']}/moves", move="0 1").status_code == 404
    assert player.get(f"/games/{game['id']}").json["turn"] == 0


def test_a_seat_stays_with_its_browser(app, friend):
    teacher = Teacher(app)
    ada = teacher.admit("Ada")
    teacher.open()
    game = ada.begin(LOSING)
    sign_in(friend, code := get_pass(ada))
    assert refusal(friend.get(ada.class_page)) == (404, "not_seated")
    assert friend.get(f"/games/{game['id']}").status_code == 404
    for path in ("/", "/me", "/join", "/me/export", "/history"):
        assert ada.seat["seat_code"][:5] not in friend.client.get(path).text
    assert sign_in(ada, code).get(ada.class_page).status_code == 200
    ada.post("/me/leave")
    assert not teacher.student("Ada")["joined"]
    friend.post("/join", seat_code=ada.seat["seat_code"])
    assert game_ids(friend) == {game["id"]} and me(sign_in(ada, code))["seats"] == 0


def test_a_page_that_was_left_open_does_nothing(app, player, friend):
    player.start()
    player.visit("/me")
    forms = [player.form_of("Get my pass")]
    code = player.submit("Get my pass").select_one("#pass-code").text
    # Reloading the pass's page must not end the pass that was just printed.
    assert player.client.post(forms[0][1], data=forms[0][2]).status_code == 409
    player.visit("/me")
    forms += [player.form_of("Leave this browser"), player.form_of("Make a new pass")]
    player.visit("/me/delete")
    forms.append(player.form_of("Delete it all"))
    friend.start()
    sign_in(player, get_pass(friend))
    for _, url, fields in forms:
        assert refusal(player.post(url, **fields)) == (409, "stale_page")
    assert me(player) == me(friend) and me(friend)["games"] == 1
    assert me(sign_in(Player(app), code))["games"] == 1


def test_changing_language_does_nothing_else(app, player, friend):
    code = get_pass(player)
    player.start()
    for path in ("/me/pass", "/me/leave", "/me/delete"):
        player.client.post(path, data={"lang": "es"})
    friend.client.post("/me/enter", data={"lang": "es", "pass_code": code})
    assert me(friend) == NOBODY and me(player) == me(sign_in(friend, code)) != NOBODY
    assert me(player)["games"] == 1


def at_once(*actions):
    ready = Barrier(len(actions))
    with ThreadPoolExecutor(len(actions)) as threads:
        return list(threads.map(lambda action: (ready.wait(10), action())[1], actions))


def test_racing_browsers_get_one_daily_game_and_one_entry(app, player):
    path = do_everything(Player(app), "Maker")
    code = get_pass(player)
    browsers = [sign_in(Player(app), code) for _ in range(4)]
    for url, fields in (("/daily", {"game": "escape"}), (f"{path}/play", {"name": "Ada"})):
        answers = at_once(*(lambda b=b, u=url, f=fields: b.post(u, **f) for b in browsers))
        assert len({answer.json["id"] for answer in answers}) == 1
    assert entries(player, path).keys() == {"Maker", "Ada"}


def test_racing_merges_lose_nothing(app, player):
    code, browsers = get_pass(player), [Player(app) for _ in range(3)]
    for number, browser in enumerate(browsers):
        do_everything(browser, f"Ada {number}")
    at_once(player.start, *(lambda b=b: sign_in(b, code) for b in browsers))
    assert (me(player)["games"], me(player)["classes"]) == (7, 3)


def test_of_racing_new_passes_one_has_the_work(app, player, friend):
    player.start()
    sign_in(friend, get_pass(player))
    codes = at_once(lambda: get_pass(player), lambda: get_pass(friend))
    assert sorted(me(sign_in(Player(app), code))["games"] for code in codes) == [0, 1]


def test_two_browsers_that_swap_passes_lose_nothing(player, friend):
    games = [{browser.start()["id"]} for browser in (player, friend)]
    own, other = get_pass(player), get_pass(friend)
    at_once(lambda: sign_in(player, other), lambda: sign_in(friend, own))
    assert [game_ids(friend), game_ids(player)] == games


@pytest.mark.parametrize("refused", ["mistyped", "not asked", None])
def test_no_post_of_the_page_shows_the_code_or_enters_it_again(player, friend, refused):
    code = get_pass(player)
    friend.visit("/me/enter")
    _, url, sent = friend.form_of("Use this pass", pass_code=code)
    if refused == "mistyped":
        sent["pass_code"] = code[:-1]
    elif refused:
        friend.start()
    # A redirect leaves no post in the tab's history.
    assert friend.client.post(url, data=sent).status_code == 303
    assert me(friend)["has_pass"] == (not refused)
    sign_in(friend, code).post("/me/leave")
    again = friend.client.post(url, data=sent, follow_redirects=True)
    assert 'role="alert"' in again.text and code[:11] not in again.text
    assert me(friend) == NOBODY


def test_the_pass_says_where_not_to_scan_it(player):
    player.visit("/me")
    assert "only on your own device" in player.submit("Get my pass").select_one(".pass-card").text


def test_home_has_one_way_to_you_and_that_page_has_the_rest(player, friend):
    path = do_everything(player)
    for _ in range(2):
        links = [link["href"] for link in player.visit("/").select("main a")]
        assert links.count("/me") == 1 and "/history" not in links
        assert "Class of Ada" not in player.text
        get_pass(player)
    player.follow("#you a")
    assert player.page.select_one("main a[href='/history']").text == "History"
    assert player.page.select_one("#challenges a")["href"] == path
    assert friend.visit("/classes").select_one("main a[href='/me/enter']").text == "I have a pass"


def test_what_an_earlier_version_noted_of_dailies_leaves_with_the_work(app, player, friend):
    player.start()
    run_sql(app, """UPDATE sessions SET data = '{"daily:gopher": "2026-11-30"}'""")
    sign_in(friend, get_pass(player)).post("/me/delete")
    assert run_sql(app, "SELECT data FROM sessions") == [("{}",)]


def test_a_pass_lasts_as_long_as_its_work(app, player, friend, pass_time):
    player.play(player.start(layout=CORNER), "0 0")
    code, empty = get_pass(player), get_pass(friend)
    for _ in range(21):
        app.extensions["burrow"].sweeper.sweep()
        pass_time(10 * clock.DAY)
    assert me(player)["games"] == me(sign_in(Player(app), code))["games"] == 1
    assert friend.post("/me/enter", pass_code=empty).status_code == 404


def test_under_a_retention_period_any_browsers_visit_keeps_the_work(make_app, pass_time):
    def wait(days):
        for _ in range(days):
            pass_time(clock.DAY)
            app.extensions["burrow"].sweeper.sweep()

    app = make_app(player_days=3)
    phone, laptop = Player(app), Player(app)
    phone.play(phone.start(layout=CORNER), "0 0")
    sign_in(laptop, get_pass(phone))
    for _ in range(3):
        wait(2)
        assert me(laptop)["games"] == 1
    wait(6)
    assert count_rows(app, "games") == count_rows(app, "sessions") == 0
