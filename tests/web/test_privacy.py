"""The privacy page, held against the tables, the settings and what the site really does."""

import re
from datetime import timedelta
from http.cookies import SimpleCookie

import pytest
from sqlalchemy import BigInteger, Boolean, Float, Integer, inspect

from tests.challenges import friends
from tests.classroom.school import WINNING, Teacher
from tests.support.player import Player
from tests.support.server import WITH_WAITRESS, Client
from tests.support.sql import count_rows, run_sql
from webapp.infra import clock

_A_GAME = "Each game’s board, moves and times"
_CLASS_WORK = "Each student’s games, answers and scores"
_SET_WORK = "rounds, assignments and questions"
_STARS = "Your stars at each stop of the trail"
_MISTAKES = "Puzzles made from mistakes in your games"
_BOARDS = "The challenge’s boards"

# For each table, the page's words for what it holds, and the columns that those words cover.
# A column of text or bytes can hold anything, so each must be here, unless it only joins two rows.
SPOKEN_OF = {
    "alembic_version": {None: "version_num"},
    "site": {None: "name value"},
    "sessions": {
        "Your time zone, your settings for play": "data",
        "a scrambled form of the cookie’s key": "cookie_hash",
    },
    "passes": {"and of the pass’s code": "code_hash"},
    "sign_ins": {"which browsers use it": ""},
    "lesson_keepers": {"which seats’ lessons it keeps": ""},
    "counters": {"counts some requests by browser and by network (IP) address": "name"},
    "receipts": {"a scrambled note of your latest forms": "scope request_key result_id"},
    "games": {_A_GAME: "mode mode_key game preset deal board_key status saved"},
    "marks": {"the coach’s marks": "game_id skills ideas saved"},
    "known_boards": {"a note that you have seen its board": "board_key"},
    "restarts": {"each game that you left for a new board": "board_key game preset deal"},
    "withdrawn_games": {"After a game is deleted, a note": "game_id"},
    "daily_games": {"Which daily boards you played": "day"},
    "lesson_progress": {"your progress in each lesson": "lesson first_tries latest_tries"},
    "puzzles": {"Your puzzles and answers": "lesson puzzle answer mistake_id"},
    "practice_runs": {"Your latest run of mixed practice, and your best score": ""},
    "trail_stars": {_STARS: "stop"},
    "trail_claims": {_STARS: "game_id stop"},
    "own_mistakes": {_MISTAKES: "lesson puzzle"},
    "searched_games": {_MISTAKES: ""},
    "seated_games": {"games that you start while you have the seat": ""},
    "classes": {
        "The class’s name, code, links and settings": "name code host_key screen_key language "
        "time_zone question_id sort_by"
    },
    "hosts": {"which browsers or passes host it": ""},
    "seats": {
        "Each student’s name and seat code": "name name_key code",
        "their surname and the school’s id for them": "surname school_id",
    },
    "arrivals": {"The name and choices of a student who waits": "name name_key"},
    "rounds": {_SET_WORK: "game preset rank hazards_key start deal"},
    "attempts": {_CLASS_WORK: "game_id"},
    "totals": {_CLASS_WORK: ""},
    "assignments": {_SET_WORK: "title lesson board_code check"},
    "check_puzzles": {"puzzles and answers in a check": "lesson puzzle answer"},
    "assignees": {"who has each assignment": ""},
    "own_terms": {"who has more time": ""},
    "assigned_games": {_CLASS_WORK: "game_id"},
    "work": {_CLASS_WORK: ""},
    "skill_records": {_CLASS_WORK: "records"},
    "class_questions": {_SET_WORK: "lesson position stage"},
    "class_answers": {_CLASS_WORK: "answer"},
    "challenge_series": {"its maker’s nickname": "maker_id maker_name"},
    "challenges": {_BOARDS: "game preset deal start"},
    "challenge_entries": {
        "Each player’s nickname and result": "name name_key session_id status mark_id",
        "a copy of their game": "saved",
    },
}


def words_of(player, selector="main"):
    return " ".join(player.visit("/privacy").select_one(selector).get_text().split())


def free_columns(schema, table):
    joining = {
        name for key in schema.get_foreign_keys(table) for name in key["constrained_columns"]
    }
    return {
        column["name"]
        for column in schema.get_columns(table)
        if not isinstance(column["type"], (BigInteger, Boolean, Float, Integer))
    } - {"id", *joining}


def everything_stored(app):
    tables = inspect(app.extensions["burrow"].database.engine).get_table_names()
    return repr([run_sql(app, f"SELECT * FROM {table}") for table in tables])


@pytest.mark.both_databases
def test_the_page_speaks_of_every_table_and_every_column_of_text(app, player):
    schema = inspect(app.extensions["burrow"].database.engine)
    stored = {table: free_columns(schema, table) for table in schema.get_table_names()}
    listed = {table: set(" ".join(said.values()).split()) for table, said in SPOKEN_OF.items()}
    assert stored == listed, "Say in templates/privacy.html what it holds, and quote that here."
    page = words_of(player)
    quoted = {words for said in SPOKEN_OF.values() for words in said if words}
    assert [words for words in quoted if words not in page] == []


def test_by_default_work_is_kept_until_someone_deletes_it(app, player):
    assert "kept until you delete them" in words_of(player, "#own")
    assert "kept until its teacher deletes it" in words_of(player, "#classes")
    assert "kept until its maker deletes it" in words_of(player, "#challenges")
    assert "ask your teacher" in words_of(player, "#owner")
    assert player.get("/privacy").json == {
        **dict.fromkeys(("contact", "player_days", "class_days", "challenge_days")),
        "cookie_days": 400,
        "address_days": 30,
    }
    assert ("Set-Cookie" in player.response.headers, count_rows(app, "sessions")) == (False, 0)


def test_it_gives_this_sites_periods_and_its_contact_as_text(make_app):
    contact = '<a href="x">IT</a> {office} & it@school.example'
    player = Player(make_app(player_days=1, class_days=200, challenge_days=30, contact=contact))
    assert "deleted 1 day after your last visit" in words_of(player, "#own")
    assert "forgotten after 1 day without use" in words_of(player, "#cookies")
    assert "200 days after its last use" in words_of(player, "#classes")
    assert "30 days after its last use" in words_of(player, "#challenges")
    assert "kept until" not in words_of(player)
    assert words_of(player, "#contact bdi") == contact == player.get("/privacy").json["contact"]


def test_it_names_each_cookie_with_its_real_lifetime(app, player):
    app.config["PERMANENT_SESSION_LIFETIME"] = timedelta(days=7)
    answers = [player.post("/games", game="escape"), player.post("/language", lang="en")]
    sent = SimpleCookie()
    for answer in answers:
        for header in answer.headers.getlist("Set-Cookie"):
            sent.load(header)
    days = [str(int(cookie["max-age"]) // 86400) for cookie in sent.values()]
    assert re.findall(r"(\d+) days", words_of(player, "#cookies p")) == days == ["7", "400"]


def test_no_address_cookie_or_pass_is_stored_and_their_traces_expire(app, player, pass_time):
    player.client.environ_base["REMOTE_ADDR"] = address = "203.0.113.77"
    player.post("/classes", name="7B", key="twice")
    player.post("/join", code="222222", name="Ada")
    player.start(key="twice")
    code = player.post("/me/pass").json["pass_code"]
    stored = everything_stored(app)
    assert "7B" in stored
    for secret in (address, player.client.get_cookie("burrow").value, code, code.replace("-", "")):
        assert secret not in stored
    six_months = 183
    for table, days in (("counters", 30), ("receipts", six_months - 30)):
        assert count_rows(app, table) > 0
        # In steps, since Burrow distrusts a clock that leaps.
        for _ in range(days // 3):
            pass_time(3 * clock.DAY)
            app.extensions["burrow"].sweeper.sweep()
        assert count_rows(app, table) == 0


@pytest.mark.parametrize("command", [None, WITH_WAITRESS], ids=["granian", "waitress"])
def test_no_visit_is_logged(make_server, command):
    server = make_server(command=command).start()
    at_start, browser = server.log.read_text(), Client(server.url)
    host = browser.post("/classes", name="7B").json["host_url"]
    assert [browser.get(path).status for path in (host, "/privacy", "/nowhere")] == [200, 200, 404]
    server.stop()
    assert server.log.read_text() == at_start


def test_teachers_classmates_and_rivals_see_what_it_says(app):
    teacher = Teacher(app)
    ada, bo = teacher.admit("Ada"), teacher.admit("Bo")
    own = f"/games/{ada.start()['id']}"
    teacher.open()
    ada.begin(*WINNING)
    teacher.do("/rounds/end")
    assert [one.get(own).status_code for one in (ada, teacher, bo)] == [200, 404, 404]
    assert ada.seat["seat_code"] in teacher.get(f"{teacher.host}/students").text
    assert Player(app).get(teacher.screen).json["names"] == ["Ada", "Bo"]
    assert "Ada" in bo.get(bo.class_page).text
    teacher.do("/settings", show_leaderboard=0)
    assert "Ada" not in bo.get(bo.class_page).text
    assert Player(app).get(teacher.screen).json["leaderboard"] == []

    challenge = friends.make(ada)
    game = friends.enter(ada, challenge, "Ada", *WINNING)
    assert ada.post(f"/games/{game['id']}/delete").status_code == 200
    assert friends.entries(bo, challenge)["Ada"]["replay"] is None
    friends.enter(bo, challenge, "Bo", *WINNING)
    assert bo.get(friends.entries(bo, challenge)["Ada"]["replay"]).status_code == 200


def test_it_says_what_outlives_a_removed_student(player):
    said = player.visit("/privacy").select_one("#rights").text
    assert "Lessons that a student’s pass keeps stay with the pass." in said
    assert "all their work" not in said


def test_every_kind_of_page_links_to_it_and_it_leads_to_export_and_deletion(app, player):
    teacher = Teacher(app)
    game = f"/games/{player.start()['id']}"
    for path in ("/", "/join", "/learn", "/me", "/nowhere", game, teacher.host):
        assert player.visit(path).select_one('footer a[href="/privacy"]'), path
    links = [link["href"] for link in player.visit("/privacy").select("#rights a")]
    assert links == ["/me/export", "/me/delete", "/me"]
    assert {player.client.get(link).status_code for link in links} == {200}
