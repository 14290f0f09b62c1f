"""Work is kept until a person deletes it, unless the host has set a retention period."""

import subprocess
from datetime import datetime

import pytest

from tests.challenges import friends
from tests.classroom.assignments.set_work import assign, in_days, lose, next_game
from tests.classroom.school import LOSING, Teacher
from tests.release import stored
from tests.support import learning, postgres
from tests.support.boards import CORNER, STRIP
from tests.support.player import Player
from tests.support.programs import burrow
from tests.support.sql import count_rows, run_sql, until_marked
from webapp.infra import clock
from webapp.infra.clock import DAY
from webapp.infra.tables import metadata

PERIODS = {"player_days": 30, "class_days": 30, "challenge_days": 30}
NO_WORK = {"site", "counters", "receipts", "sessions"}


@pytest.fixture
def run_for(pass_time):
    """In steps, since a longer leap of the clock is doubted."""

    def run(app, days):
        for step in [0, days % 10, *[10] * (days // 10)]:
            pass_time(step * DAY)
            app.extensions["burrow"].sweeper.sweep()

    return run


def stored_work(app):
    until_marked(app)
    return {
        name: sorted(run_sql(app, f"SELECT * FROM {name}"), key=repr)
        for name in metadata.tables.keys() - NO_WORK
    }


def left(app):
    return [count_rows(app, name) for name in ("games", "classes", "challenge_series")]


def use_everything(app):
    player, teacher = Player(app), Teacher(app)
    player.play(player.start(layout=CORNER), "0 0")
    learning.work(player, "1")
    return player, teacher, friends.make(player)


def days_until(page, selector):
    shown = datetime.fromisoformat(page.select_one(f"{selector} time")["datetime"])
    return (shown.timestamp() * 1000 - clock.now()) / DAY


@pytest.mark.both_databases
def test_by_default_every_kind_of_work_outlasts_idle_years(pass_time, app, run_for):
    player, teacher, challenge = use_everything(app)
    ada, entrant, maker = teacher.admit("Ada"), friends.entrant(app, challenge, "Bo"), Player(app)
    own_challenge, learner = friends.make(maker), Player(app)
    learning.work(learner, "1")
    assign(teacher)
    lose(ada, next_game(ada))
    # With no game left, only the challenge says that this browser has had its try.
    entrant.post(f"/games/{entrant.view['id']}/delete")
    visits = [
        (player, "/history"),
        (learner, "/learn"),
        (teacher, "/classes"),
        (teacher, f"{teacher.host}/markbook"),
        (ada, ada.class_page),
        (entrant, challenge),
        (maker, own_challenge),
    ]
    before = stored_work(app), [who.get(path).json for who, path in visits]
    run_for(app, 800)
    assert (stored_work(app), [who.get(path).json for who, path in visits]) == before
    for who, path in [visits[0], (teacher, f"{teacher.host}/settings"), visits[-1]]:
        assert who.get(path).json["expires_at"] is who.get(path).json["kept_days"] is None
        assert not who.visit(path).select("[id$=-kept]")


@pytest.mark.both_databases
def test_only_what_holds_no_work_is_swept(pass_time, app, run_for):
    passer_by, player = Player(app), Player(app)
    passer_by.start(key="1")
    player.start(seed="untouched")
    hinted, pencilled = player.start(seed="hinted"), player.start("escape")
    moved, drawn = player.play(player.start(), "flag 0 0"), player.start(layout=STRIP)
    pass_time(1)
    assert player.post(f"/games/{hinted['id']}/hint").status_code == 200
    cell = f"{(pencilled['x'] + 2) % pencilled['width']} {pencilled['y']}"
    marked = player.post(f"/games/{pencilled['id']}/pencil", cell=cell, mark="safe")
    assert marked.status_code == 200
    run_for(app, 180)
    assert (count_rows(app, "games"), count_rows(app, "sessions")) == (6, 2)
    run_for(app, 2)
    kept = {game["id"] for game in player.get("/history").json["games"]}
    assert kept == {view["id"] for view in (hinted, pencilled, moved, drawn)}
    assert [count_rows(app, name) for name in ("sessions", "receipts", "counters")] == [1, 0, 0]


@pytest.mark.both_databases
@pytest.mark.parametrize("starts_from_nothing", [True])
@pytest.mark.parametrize("release", stored.RELEASES)
def test_an_earlier_releases_work_loses_its_expiry(
    make_app, environment, tmp_path, pass_time, run_for, release
):
    stored.load(release, tmp_path / "data", environment.get("BURROW_DATABASE_URL", ""))
    pass_time(stored.visitors_of(release)["now"] - clock.now())
    app = make_app()
    touched = "SELECT * FROM games WHERE turn > 0 OR assisted OR mode != 'solo' OR deal IS NULL"
    before, games = stored_work(app), run_sql(app, f"{touched} ORDER BY id")
    run_for(app, 1000)
    after = stored_work(app)
    assert run_sql(app, f"{touched} ORDER BY id") == games
    # Rounds end when their time is up.
    assert len(before["rounds"]) == len(after["rounds"]) > 0
    assert {name for name in before if after[name] != before[name]} <= {"games", "rounds"}


@pytest.mark.both_databases
def test_with_a_period_pages_give_the_date_and_deletion_keeps_to_it(make_app, pass_time, run_for):
    app = make_app(**PERIODS)
    player, teacher, challenge = use_everything(app)
    ada = teacher.admit("Ada")
    run_for(app, 0)
    for path in ("/", "/history", "/learn"):
        assert 30 <= days_until(player.visit(path), "#player-kept") <= 31
    assert player.get("/history").json["kept_days"] == 30
    for path in ("", "/markbook", "/settings", "/students"):
        assert round(days_until(teacher.visit(teacher.host + path), "#class-kept")) == 30
    run_for(app, 29)
    assert round(days_until(ada.visit(ada.class_page), "#class-kept")) == 1
    assert round(days_until(teacher.visit("/classes"), "main")) == 1
    assert round(days_until(Player(app).visit(challenge), "#challenge-kept")) == 1
    assert not Player(app).visit(ada.class_page).select("#class-kept")
    assert left(app) == [1, 1, 1]
    run_for(app, 2)
    assert left(app) == [0, 0, 0]
    assert count_rows(app, "lesson_progress") == count_rows(app, "puzzles") == 0
    run_for(app, 30)
    assert count_rows(app, "sessions") == 0


@pytest.mark.both_databases
@pytest.mark.parametrize("read", [Player.visit, Player.get])
def test_an_owners_visit_counts_as_use(make_app, pass_time, run_for, read):
    app = make_app(**PERIODS)
    player, teacher, challenge = use_everything(app)
    run_for(app, 25)
    read(player, challenge)
    read(teacher, f"{teacher.host}/markbook")
    run_for(app, 29)
    assert left(app) == [1, 1, 1]
    run_for(app, 2)
    assert left(app) == [0, 0, 0]


@pytest.mark.parametrize("kept_by", ["a deadline", "a move", "a round", "a puzzle", None])
def test_a_classs_date_allows_for_its_students_work(make_app, pass_time, run_for, kept_by):
    app = make_app(class_days=10)
    teacher = Teacher(app)
    ada = teacher.admit("Ada")
    assign(teacher, deadline=in_days(6) if kept_by == "a deadline" else "")
    teacher.open()
    view, puzzle = next_game(ada), learning.start(ada)
    run_for(app, 6)
    {
        "a move": lambda: lose(ada, view),
        "a round": lambda: ada.begin(LOSING),
        "a puzzle": lambda: learning.answer(ada, puzzle),
    }.get(kept_by, lambda: None)()
    days = round(days_until(ada.visit(ada.class_page), "#class-kept"))
    assert days in ((10, 11) if kept_by else (4,))
    run_for(app, days - 1)
    assert count_rows(app, "classes") == 1
    run_for(app, 2)
    assert count_rows(app, "classes") == count_rows(app, "seats") == count_rows(app, "games") == 0


@pytest.mark.both_databases
def test_a_period_for_players_costs_nobody_a_class_a_seat_or_a_challenge(
    make_app, pass_time, run_for
):
    app = make_app(player_days=30)
    teacher = Teacher(app)
    ada, challenge = teacher.admit("Ada"), friends.make(teacher)
    teacher.open()
    own, for_class = ada.play(ada.start(layout=CORNER), "0 0"), ada.begin(LOSING)
    run_for(app, 200)
    assert [ada.get(f"/games/{view['id']}").status_code for view in (own, for_class)] == [404, 200]
    assert teacher.get("/classes").json["classes"] and teacher.get(challenge).json["is_maker"]


@pytest.mark.both_databases
def test_a_new_or_shorter_period_runs_from_when_it_is_set(make_app, pass_time, run_for):
    use_everything(app := make_app())
    for periods, days in (({}, 100), (dict.fromkeys(PERIODS, 90), 80), (PERIODS, 29)):
        app.extensions["burrow"].worker.stop()
        run_for(app := make_app(**periods), days)
        assert left(app) == [1, 1, 1]
    run_for(app, 2)
    assert left(app) == [0, 0, 0]


def test_a_restore_gives_a_fresh_period(make_app, environment, tmp_path, pass_time, run_for):
    use_everything(app := make_app(**PERIODS))
    run_for(app, 29)
    assert burrow("backup", tmp_path / "backup", **environment).returncode == 0
    run_for(app, 2)
    app.extensions["burrow"].close()
    assert burrow("restore", tmp_path / "backup", "--replace", **environment).returncode == 0
    run_for(app := make_app(**PERIODS), 29)
    assert left(app) == [1, 1, 1]
    run_for(app, 2)
    assert left(app) == [0, 0, 0]


def test_so_does_one_with_postgresqls_own_tools(make_app, pass_time, run_for):
    with postgres.fresh_database() as first, postgres.fresh_database() as second:
        use_everything(app := make_app(database_url=first, **PERIODS))
        run_for(app, 29)
        dump = subprocess.check_output(["pg_dump", "--format=custom", first])
        subprocess.run(["pg_restore", "--dbname", second], input=dump, check=True)
        app.extensions["burrow"].close()
        pass_time(2 * DAY)
        restarted, restored = (make_app(database_url=url, **PERIODS) for url in (first, second))
        run_for(restored, 29)
        run_for(restarted, 0)
        assert (left(restarted), left(restored)) == ([0, 0, 0], [1, 1, 1])
        for app in (restarted, restored):
            app.extensions["burrow"].close()
