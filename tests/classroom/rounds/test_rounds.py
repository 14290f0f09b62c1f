from datetime import UTC, datetime

import pytest

from tests.classroom.school import LESSON, LOSING, WINNING
from tests.release import stored
from tests.support.boards import TUNNEL
from tests.support.player import Player
from webapp.classroom.rounds import service as round_service
from webapp.games import new_games
from webapp.infra import clock

pytestmark = pytest.mark.both_databases


def test_everyone_gets_the_same_board_from_any_source(teacher, ada, bo):
    shared = teacher.start(seed="x")
    for secret, fields in (
        (True, {"game": "gopher", "preset": "expert"}),
        (True, {"game": "escape"}),
        (True, {"game": "escape", "layout": TUNNEL}),
        (False, {"game": "gopher", "seed": "x"}),
        (False, {"code": shared["link"]}),
    ):
        assert teacher.do("/rounds", **fields)["secret"] == secret
        assert ("This round is not secret" in str(teacher.visit(teacher.host))) != secret
        assert ada.begin()["rows"] == bo.begin()["rows"]
        assert secret or ada.begin()["rows"] == shared["rows"]


def test_a_board_that_the_class_has_played_is_no_longer_secret(teacher, ada):
    assert teacher.open()["secret"] and teacher.open()["secret"]
    ada.begin()
    assert not teacher.open()["secret"]
    assert teacher.open(game="escape", layout=TUNNEL)["secret"]


@pytest.mark.parametrize(
    ("first", "second", "secret"),
    [
        (LESSON, LESSON.replace("S.", ".S"), False),
        (LESSON, LESSON.replace("S", ".").replace("*", "G"), False),
        (LESSON, LESSON.replace("*..*", "*.*."), True),
        ("T.#\n...\n#.X", "X.#\n.+.\n#T.", False),
    ],
)
def test_a_played_board_is_known_by_its_hazards(teacher, ada, first, second, secret):
    game = "escape" if "T" in first else "gopher"
    teacher.open(game=game, layout=first)
    ada.begin()
    assert teacher.open(game=game, layout=second)["secret"] == secret


def test_a_link_is_no_secret_as_a_layout_either(teacher):
    assert not teacher.open(layout=teacher.start(layout=LESSON)["link"])["secret"]


def test_a_form_sent_again_says_so_or_opens_the_next_round(teacher):
    def send():
        form = {"game": "gopher", "ticket": "same"}
        return teacher.client.post(f"{teacher.host}/rounds", data=form, follow_redirects=True).text

    assert ["was sent twice" in send() for _ in range(2)] == [False, True]
    assert teacher.do("/rounds/end")["number"] == 1
    assert "was sent twice" not in send()
    assert teacher.see()["round"]["number"] == 2
    teacher.open(key="k")
    teacher.do("/rounds/end")
    assert teacher.open(key="k")["number"] == 3


def test_a_class_has_a_limit_on_rounds(teacher, monkeypatch):
    monkeypatch.setattr(round_service, "MAX_ROUNDS", 2)
    teacher.open(), teacher.open()
    refused = teacher.post(f"{teacher.host}/rounds", game="gopher")
    assert (refused.status_code, "at most 2 rounds" in refused.json["error"]) == (422, True)
    assert teacher.see()["round"]["phase"] == "open"


def test_two_random_rounds_differ(teacher, ada):
    links = set()
    for _ in range(2):
        teacher.do("/rounds", game="gopher", preset="medium")
        view = ada.begin()
        teacher.do("/rounds/end")
        links.add(ada.get(f"/games/{view['id']}").json["link"])
    assert len(links) == 2


def test_nobody_plays_before_the_lobby_opens(teacher, ada, pass_time):
    assert ada.post(f"{ada.class_page}/play").status_code == 409
    assert teacher.post(f"{teacher.host}/rounds/end").status_code == 409
    teacher.open(lobby=1, minutes=1)
    pass_time(clock.HOUR)
    assert ada.post(f"{ada.class_page}/play").status_code == 409
    teacher.do("/rounds/start")
    view = ada.begin("2 2")
    assert teacher.admit("Late").begin()["turn"] == 0
    pass_time(clock.MINUTE)
    assert (
        ada.move(view, "2 1").status_code == ada.post(f"{ada.class_page}/play").status_code == 409
    )


def test_a_pause_stops_moves_the_clock_and_the_time_limit(teacher, ada, pass_time):
    teacher.open(minutes=1)
    view = ada.begin("2 2")
    pass_time(20 * clock.SECOND)
    teacher.do("/rounds/pause")
    pass_time(clock.HOUR)
    teacher.do("/rounds/pause")
    assert ada.move(view, "2 1").status_code == 409
    teacher.do("/rounds/resume")
    pass_time(39 * clock.SECOND)
    assert ada.play(view, "2 1")["seconds"] == 59
    pass_time(clock.SECOND)
    assert ada.move(view, "3 0").status_code == 409


def test_a_paused_round_can_be_ended(teacher, ada, pass_time):
    teacher.open()
    view = ada.begin("2 2")
    pass_time(5 * clock.SECOND)
    teacher.do("/rounds/pause")
    pass_time(clock.MINUTE)
    assert teacher.do("/rounds/end")["phase"] == "ended"
    assert ada.get(f"/games/{view['id']}").json["seconds"] == 5


def test_a_stored_round_with_days_left_gives_its_date_and_ends_then(
    make_app, tmp_path, monkeypatch
):
    then, due = stored.visitors_of("327691a"), datetime(2027, 1, 19, 21, tzinfo=UTC)
    stored.load("327691a", tmp_path / "old")
    monkeypatch.setattr(clock, "now", lambda: then["now"])
    ann = Player(make_app(data=tmp_path / "old", database_url=""))
    ann.client.set_cookie("burrow", then["cookies"]["Ann"])
    game = then["games"]["homework"]
    assert ann.visit(game).select_one("#round-bar time")["datetime"] == due.isoformat()
    monkeypatch.setattr(clock, "now", lambda: int(due.timestamp() * 1000) - 1)
    assert ann.visit(game).select_one("#round-bar .countdown").text == "0:01 left"
    assert ann.post(f"{game}/moves", move="flag 2 0").status_code == 200
    monkeypatch.setattr(clock, "now", lambda: int(due.timestamp() * 1000))
    assert ann.post(f"{game}/moves", move="unflag 2 0").json["code"] == "round_ended"


def test_bad_terms_are_refused_and_leave_the_round_on(teacher):
    teacher.open(deadline=" ")
    for fields, cause in (
        ({"minutes": "0"}, "time limit"),
        ({"minutes": "9" * 30}, "time limit"),
        ({"deadline": "2999-01-01"}, "assignments"),
        ({"deadline": "friday\0", "minutes": "5"}, "assignments"),
        ({"board": "gopher expert"}, "game and preset"),
        ({"hints": "maybe"}, "give 1 or 0"),
        ({"preset": "huge"}, "no preset"),
        ({"layout": "S..\n...\n..*"}, "nothing left"),
    ):
        answer = teacher.post(f"{teacher.host}/rounds", game="gopher", **fields)
        assert (answer.status_code, cause in answer.json["error"]) == (422, True), answer.text
    assert teacher.see()["round"]["phase"] == "open"


def test_a_refused_form_keeps_what_was_typed(teacher):
    teacher.visit(f"{teacher.host}/rounds")
    chosen = {"game": "escape", "escape-preset": "small", "escape-deal": "fair"}
    page = teacher.submit("Open the round", **chosen, seed="kept", minutes="soon")
    assert page.find(id="seed")["value"] == "kept"
    teacher.submit("Open the round", minutes="5")
    assert "Escape, Small, 10 × 10 · fair deal" in teacher.text


def test_a_new_round_ends_the_last_and_keeps_its_results(teacher, ada):
    teacher.open()
    view = ada.begin("2 2")
    assert [teacher.open(key="k")["number"] for _ in range(2)] == [2, 2]
    assert ada.move(view, "2 1").status_code == 409
    assert teacher.post(f"{teacher.host}/rounds/end", round=1).status_code == 409
    assert teacher.see("/results")["rounds"][0]["leaderboard"][0]["name"] == "Ada"


def test_a_retry_starts_afresh_and_the_first_attempt_is_ranked(teacher, ada, bo):
    teacher.open(retries=1)
    first = ada.begin(LOSING)
    assert ada.begin()["id"] == first["id"]
    second = ada.begin(retry=1)
    assert (second["turn"], ada.begin(retry=1)["id"]) == (0, second["id"])
    ada.play(second, *WINNING)
    bo.begin("2 2")
    assert teacher.student("Ada")["status"] == "won"
    assert [row["name"] for row in teacher.see()["leaderboard"]] == ["Bo", "Ada"]
    teacher.open()
    ada.begin(LOSING)
    assert ada.post(f"{ada.class_page}/play", retry=1).status_code == 409


def test_hints_and_odds_follow_the_teachers_choice(teacher, ada):
    for hints, status in ((0, 409), (1, 200)):
        teacher.open(hints=hints)
        game = f"/games/{ada.begin()['id']}"
        assert [ada.post(f"{game}/{help}").status_code for help in ("hint", "odds")] == [status] * 2
        assert teacher.student("Ada")["assisted"] == bool(hints)


def test_a_lost_game_keeps_its_secrets_until_the_round_ends(teacher, ada):
    link = teacher.start(layout=LESSON)["link"]
    teacher.open()
    view = ada.begin(LOSING)
    game = f"/games/{view['id']}"
    assert (view["link"], view["layout"], "G" in "".join(view["rows"])) == (None, None, False)
    for path in (game, f"{game}/review", "/", "/history", ada.class_page, teacher.screen):
        for text in (ada.get(path).text, ada.client.get(path).text):
            assert link.rpartition("/")[2] not in text and "*..*" not in text
    assert not ada.visit(game).select("#board .gopher")
    assert ada.get(f"{game}/review").status_code == ada.post(f"{game}/practice").status_code == 409
    teacher.do("/rounds/end")
    assert ada.get(game).json["link"] == link
    assert ada.visit(game).select("#board .gopher")
    assert ada.get(f"{game}/review").status_code == 200


def test_results_outlast_a_seats_limit_on_unfinished_games(teacher, ada):
    for _ in range(22):
        teacher.open()
        ada.begin("2 2")
    assert teacher.see("/results")["overall"][0]["rounds"] == 22
    assert teacher.see("/rounds/1")["students"][0]["accuracy"] == 1


@pytest.mark.parametrize("path", ["/rounds", "/assignments"])
def test_a_random_board_that_its_opening_clears_is_dealt_again(teacher, monkeypatch, path):
    monkeypatch.setattr(new_games, "_MOST_DEALS", 1000)
    sparse = {"game": "gopher", "width": 9, "height": 9, "gophers": 2}
    assert {teacher.post(teacher.host + path, **sparse).status_code for _ in range(10)} == {201}
    seeded = (teacher.post(teacher.host + path, **sparse, seed=seed) for seed in range(10))
    assert 422 in {answer.status_code for answer in seeded}
