"""Making a challenge, from a finished game or on a fresh board."""

import re
import struct
import zlib
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.challenges.friends import RISKY_WIN, enter, entrant, entries, make, refusal, rematch
from tests.classroom.assignments.set_work import assign, lose, next_game
from tests.classroom.school import LESSON, LOSING, WINNING, Teacher
from tests.support.boards import TUNNEL
from tests.support.coaching import finish, follow_hints
from tests.support.player import Player
from tests.support.sql import count_rows, run_sql, until_marked
from webapp.infra.tables import metadata


@pytest.mark.both_databases
def test_a_finished_game_is_carried_in_and_marked(player, friend):
    won = player.play(player.start(layout=LESSON), *RISKY_WIN)
    path = make(player, "Ada", game_id=won["id"])
    assert re.fullmatch(r"/c/[0-9A-Za-z]{16}", path)
    ada = entries(friend, path)["Ada"]
    assert (ada["status"], ada["progress"], ada["gambles"]) == ("won", 1, 1)
    assert (ada["carried"], ada["seen_before"], ada["replay"]) == (True, False, None)
    assert "Solo game" in friend.visit(path).select_one("#results tbody").text
    assert enter(friend, path, "Bo", *WINNING)["layout"] == won["layout"]
    assert not entries(friend, path)["Bo"]["carried"]
    # The carried game was the maker's one try.
    assert player.post(f"{path}/play", name="Ada").json["id"] == won["id"]


def test_a_board_dealt_at_the_first_dig_starts_from_that_dig(player, friend):
    opened = player.play(player.start(preset="expert"), "4 4")
    path = make(player, game_id=finish(player, opened, win=False)["id"])
    assert enter(friend, path, "Bo")["rows"] == opened["rows"]
    assert entries(friend, path)["Bo"]["progress"] == 0


def test_a_carried_practice_game_is_marked_as_seen_before(player):
    lost = player.play(player.start(layout=LESSON), LOSING)
    again = player.play(player.post(f"/games/{lost['id']}/practice").json, *WINNING)
    assert entries(player, make(player, game_id=again["id"]))["Maker"]["seen_before"]


@pytest.mark.parametrize("game", ["gopher", "escape"])
def test_a_fresh_board_is_the_same_for_all_and_new_each_time(player, friend, game):
    path, other = (make(player, game=game, preset="small") for _ in range(2))
    assert entries(player, path) == {} and player.get(path).json["game"] == game
    layouts = []
    for who, where, name in ((player, path, "Maker"), (friend, path, "Bo"), (friend, other, "Bo")):
        layouts.append(follow_hints(who, enter(who, where, name))["layout"])
    assert layouts[0] == layouts[1] != layouts[2]
    assert not entries(player, path)["Maker"]["seen_before"]


def test_a_fresh_board_that_its_opening_clears_is_dealt_again(player):
    # About one deal in three of this size is over before it starts.
    for _ in range(15):
        path = make(player, game="gopher", width=5, height=5, gophers=1, deal="classic")
        assert follow_hints(player, enter(player, path, "Maker"))["turn"] > 0
        assert enter(player, rematch(player, path), "Maker")["status"] == "playing"


@pytest.mark.parametrize("board", [{"seed": "oak"}, {"layout": LESSON}])
def test_a_maker_who_chose_the_board_is_marked(player, friend, board):
    path = make(player, game="gopher", **board)
    enter(player, path, "Maker")
    enter(friend, path, "Bo")
    seen = {name: entry["seen_before"] for name, entry in entries(friend, path).items()}
    assert seen == {"Maker": True, "Bo": False}


def test_only_a_finished_game_of_ones_own_will_do(app, player, friend):
    def attempt(who, game_id):
        return refusal(who.post("/challenges", name="Ada", game_id=game_id))

    going = player.start(layout=LESSON)
    assert attempt(player, going["id"]) == (409, "game_not_over")
    assert attempt(friend, player.play(going, LOSING)["id"]) == (404, "no_such_game")
    assert attempt(player, "\0") == (404, "no_such_game")
    assert count_rows(app, "challenges") == 0
    assert attempt(friend, enter(friend, make(player), "Bo")["id"]) == (409, "game_not_over")


@pytest.mark.both_databases
def test_a_class_board_waits_for_its_round_to_end(app):
    teacher = Teacher(app)
    ada = teacher.admit("Ada")
    teacher.open()
    won = ada.begin(*WINNING)
    assert refusal(ada.post("/challenges", name="A", game_id=won["id"])) == (409, "secret_board")
    assert not ada.visit(f"/games/{won['id']}").select("#challenge")
    teacher.do("/rounds/end")
    assert entries(ada, make(ada, game_id=won["id"]))["Maker"]["status"] == "won"


@pytest.mark.parametrize("same", [0, 1])
def test_a_board_that_classmates_share_waits_for_its_assignment_to_close(app, same):
    teacher = Teacher(app)
    ada = teacher.admit("Ada")
    assign(teacher, same=same)
    lost = lose(ada, next_game(ada))
    assert bool(ada.visit(f"/games/{lost['id']}").select("#challenge")) == (not same)
    if same:
        refused = ada.post("/challenges", name="Ada", game_id=lost["id"])
        assert refusal(refused) == (409, "secret_board")
        teacher.do("/assignments/1/close")
    assert entries(ada, make(ada, game_id=lost["id"]))["Maker"]["carried"]


def test_a_game_that_its_round_cut_short_is_not_told_to_finish(app):
    teacher = Teacher(app)
    ada = teacher.admit("Ada")
    teacher.open()
    cut_short = ada.begin(WINNING[0])
    teacher.do("/rounds/end")
    share = ada.visit(f"/games/{cut_short['id']}").select_one("#share-fold, #result-share")
    assert "Finish" not in share.text and share.select("a[href='/challenges']")


@pytest.mark.parametrize(
    ("fields", "code"),
    [
        ({"name": " ", "game": "gopher"}, "bad_name"),
        ({"name": "x" * 31, "game": "gopher"}, "bad_name"),
        ({"name": "Ada"}, "bad_board"),
        ({"name": "Ada", "game": "gopher", "layout": "S..\n...\n..*"}, "bad_board"),
    ],
)
def test_bad_fields_make_nothing(app, player, fields, code):
    assert refusal(player.post("/challenges", **fields)) == (422, code)
    assert count_rows(app, "challenge_series") == 0


def test_a_refused_form_keeps_what_was_chosen(player):
    player.visit("/")
    player.follow("#challenges .button")
    page = player.submit("Get the link", name=" ", game="escape", seed="oak")
    assert "Type a nickname" in player.text
    assert page.select_one("#game-escape[checked]") and page.select_one("#seed")["value"] == "oak"
    player.submit("Get the link", name="Ada")
    assert player.page.h1.text == "Ada’s challenge" and "Escape, Classic" in player.text


def test_the_share_fold_offers_the_challenge_first_and_remembers_the_nickname(player):
    def share_fold():
        won = player.play(player.start("escape", layout=TUNNEL), "right", "right")
        return player.visit(f"/games/{won['id']}").select_one("#share-fold, #result-share")

    fields = [field["id"] for field in share_fold().select("input[id]")]
    assert fields == ["nickname", "result-line", "share-link"]
    player.submit("Challenge a friend", name="")
    page = player.submit("Get the link", name="Ada")
    assert page.select_one("#challenge-link")["value"] == player.url and page.select(".qr")
    assert "Solo game" in player.text
    assert share_fold().select_one("#nickname")["value"] == "Ada"
    assert "Ada’s challenge" in player.visit("/").select_one("#challenges").text


@pytest.mark.both_databases
def test_a_repeated_post_makes_one_challenge(player):
    won = player.play(player.start(layout=LESSON), *WINNING)
    for fields in ({"game": "escape", "key": "one"}, {"game_id": won["id"], "key": "two"}):
        assert make(player, **fields) == make(player, **fields)


@pytest.mark.both_databases
def test_a_finished_game_makes_one_challenge_until_that_is_deleted(app, player):
    won = player.play(player.start(layout=LESSON), *WINNING)
    with ThreadPoolExecutor() as pool:
        tabs = [Player(app) for _ in range(3)]
        for tab in tabs:
            tab.client.set_cookie("burrow", player.client.get_cookie("burrow").value)
        (path,) = set(pool.map(lambda tab: make(tab, game_id=won["id"]), tabs))
    assert make(player, "Another name", game_id=won["id"]) == path
    page = player.visit(f"/games/{won['id']}")
    assert page.find(id="challenge-link")["value"].endswith(path) and not page.find(id="challenge")
    player.post(f"{path}/delete")
    assert make(player, game_id=won["id"]) != path


def test_new_challenges_are_limited(make_app):
    player = Player(make_app(challenges_per_hour=2))
    make(player), make(player)
    refused = player.post("/challenges", name="Ada", game="gopher")
    assert refusal(refused) == (429, "too_fast") and "challenges" in refused.json["error"]
    assert int(refused.headers["Retry-After"]) > 0


def everything(app):
    until_marked(app)
    return [run_sql(app, f"SELECT * FROM {name}") for name in metadata.tables if name != "site"]


def test_a_chats_preview_stores_nothing_and_shows_no_cell(app, player):
    def preview(path):
        robot = Player(app)
        tags = {
            tag["property"]: tag["content"] for tag in robot.visit(path).select("meta[property]")
        }
        picture = robot.client.get(tags["og:image"])
        assert "Set-Cookie" not in robot.response.headers and "Set-Cookie" not in picture.headers
        assert picture.mimetype == "image/png" and tags["og:image"].startswith("http://localhost/")
        return tags["og:title"], picture.data

    paths = [make(player, "Ada", game=game) for game in ("gopher", "gopher", "escape")]
    before = everything(app)
    (title, png), (_, same_size), (_, other_game) = map(preview, paths)
    assert everything(app) == before
    assert title == "Ada’s challenge" and png == same_size != other_game
    width, height = struct.unpack(">II", png[16:24])
    pixels = zlib.decompressobj().decompress(png.partition(b"IDAT")[2])
    assert (width, height, len(pixels)) == (1200, 630, 1201 * 630)


def test_no_page_of_a_challenge_stores_anything(app, player):
    path = make(player)
    enter(player, path, "Maker", *WINNING)
    bo = entrant(app, path, "Bo", WINNING[0])
    entry_id, before = entries(player, path)["Bo"]["id"], everything(app)
    buttons = ("/play", "/rematch", "/delete", f"/entries/{entry_id}/remove")
    pages = ("", "/race", "/manage", f"/entries/{entry_id}", f"/compare?b={entry_id}")
    for who in (player, bo, Player(app)):
        for url in ("/challenges", *(path + end for end in buttons + pages)):
            who.visit(url)
            assert who.response.status_code < 500 and who.get(url).status_code < 500
    assert everything(app) == before
