"""The schema, and data from other versions."""

import sqlite3

import pytest
from alembic.autogenerate import compare_metadata
from alembic.runtime.migration import MigrationContext

from tests.release import stored
from tests.support import postgres
from tests.support.player import Player
from tests.support.released import VERSIONS, check_site, load_site
from tests.support.sql import count_rows, run_sql, until_marked
from webapp.engine import saved
from webapp.engine.fields import read_board
from webapp.engine.playthrough import begin
from webapp.infra import clock
from webapp.infra.settings import SetupError
from webapp.infra.tables import metadata


@pytest.mark.both_databases
def test_the_migrations_make_the_schema(app):
    with app.extensions["burrow"].database.engine.connect() as connection:
        assert compare_metadata(MigrationContext.configure(connection), metadata) == []


@pytest.mark.both_databases
def test_data_from_a_newer_version_is_refused_untouched(make_app):
    def everything():
        names = [*metadata.tables, "alembic_version"]
        return [run_sql(app, f"SELECT * FROM {name}") for name in names]

    app = make_app()
    Player(app).start()
    run_sql(app, "UPDATE alembic_version SET version_num = '9999'")
    before = everything()
    with pytest.raises(SetupError, match="newer version"):
        make_app()
    assert everything() == before


def test_an_older_sqlite_is_refused_with_the_cause(make_app, monkeypatch):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 33, 0))
    with pytest.raises(SetupError, match=r"needs SQLite 3\.34 or later"):
        make_app()


@pytest.mark.parametrize("encoding", ["SQL_ASCII", "LATIN1"])
def test_a_postgres_database_that_is_not_utf8_is_refused_untouched(make_app, encoding):
    with postgres.fresh_database(encoding=encoding) as url:
        with pytest.raises(SetupError, match=f"encoding {encoding}, and Burrow needs UTF-8"):
            make_app(database_url=url)
        with pytest.importorskip("psycopg").connect(url) as refused:
            assert refused.execute("SELECT * FROM pg_stat_user_tables").fetchall() == []


def test_todays_schema_has_a_dump_for_later_versions_to_open(app):
    assert run_sql(app, "SELECT * FROM alembic_version") == [(VERSIONS[-1],)]


@pytest.mark.parametrize("version", VERSIONS)
def test_a_site_from_each_release_opens_whole(make_app, tmp_path, monkeypatch, version):
    load_site(version, tmp_path / "data")
    check_site(version, make_app, monkeypatch)


@pytest.mark.both_databases
@pytest.mark.parametrize("marked_then", [True, False])
def test_stored_marks_are_kept_and_missing_ones_made(
    make_app, environment, tmp_path, monkeypatch, marked_then
):
    # Figures that no review would give, so that they can only have been carried over.
    falsify = """
        UPDATE {0}attempts SET gambles = gambles + 50;
        UPDATE {0}challenge_entries SET gambles = gambles + 50;
    """
    forget = """
        UPDATE {0}attempts SET gambles = NULL; UPDATE {0}challenge_entries SET gambles = NULL;
        UPDATE {0}assigned_games SET mark = NULL; DELETE FROM {0}skill_records;
    """
    url = environment.get("BURROW_DATABASE_URL", "")
    edit = (falsify if marked_then else forget).format("public." if url else "")
    stored.load("60baac5", tmp_path / "data", url, lambda dump: dump + edit)
    monkeypatch.setattr(clock, "now", lambda: stored.visitors_of("60baac5")["now"])
    until_marked(app := make_app())
    of_rounds, of_assignments, of_challenges = (
        run_sql(
            app,
            f"SELECT gambles >= 50 FROM {table} AS t JOIN marks ON marks.game_id = t.{key} "
            "ORDER BY 1 DESC",
        )
        for table, key in (
            ("attempts", "game_id"),
            ("assigned_games", "game_id"),
            ("challenge_entries", "mark_id"),
        )
    )
    assert [found.count((True,)) for found in (of_rounds, of_challenges)] == (
        [2, 3] if marked_then else [0, 0]
    )
    assert not run_sql(
        app,
        "SELECT id FROM games LEFT JOIN marks ON game_id = id "
        "WHERE status != 'playing' AND (ideas IS NULL OR failures > 0)",
    )
    assert of_assignments == [(False,)] * 16 and count_rows(app, "skill_records")


@pytest.mark.both_databases
def test_an_earlier_releases_games_show_in_history(make_app, environment, tmp_path, monkeypatch):
    stored.load("60baac5", tmp_path / "data", environment.get("BURROW_DATABASE_URL", ""))
    visitors, points, counted = stored.visitors_of("60baac5"), [], 0
    monkeypatch.setattr(clock, "now", lambda: visitors["now"])
    until_marked(app := make_app())
    for cookie in visitors["cookies"].values():
        player = Player(app)
        player.client.set_cookie("burrow", cookie)
        history = player.get("/history").json
        assert not history["weakest"]["unmarked"]
        counted += history["weakest"]["games"]
        for point in history["chart"]["games"] if history["chart"] else ():
            assert point["accuracy"] == player.get(f"/games/{point['id']}/review").json["accuracy"]
            points.append(point)
    assert counted > len(points) > 0


@pytest.mark.both_databases
@pytest.mark.parametrize(("gophers", "preset"), [("130", "master"), ("131", None)])
def test_stored_boards_of_the_master_size_take_its_name(
    make_app, environment, tmp_path, gophers, preset
):
    fields = {"game": "gopher", "width": "30", "height": "20", "gophers": gophers, "seed": "oak"}
    game = saved.dump(begin(read_board(fields, b""))).hex()
    url = environment.get("BURROW_DATABASE_URL", "")
    schema, blob = ("public.", f"decode('{game}', 'hex')") if url else ("", f"X'{game}'")
    tables = {"games": "saved", "rounds": "start", "challenges": "start"}
    edit = "".join(
        f"UPDATE {schema}{table} SET game = 'gopher', preset = NULL, width = 30, height = 20, "
        f"{column} = {blob};"
        for table, column in tables.items()
    )
    stored.load("60baac5", tmp_path / "data", url, lambda dump: dump + edit)
    app = make_app()
    for table in tables:
        assert run_sql(app, f"SELECT DISTINCT preset FROM {table}") == [(preset,)]


@pytest.mark.both_databases
@pytest.mark.parametrize(
    ("assisted", "mark", "kind"),
    [
        (False, "'[0.35, 2, []]'", 0),
        (True, "'[1.0, 0, []]'", 1),
        (True, "'[0.3, 2, []]'", 2),
        (True, "NULL", None),
    ],
)
def test_an_earlier_releases_wins_are_each_counted_once(
    make_app, environment, tmp_path, monkeypatch, assisted, mark, kind
):
    url = environment.get("BURROW_DATABASE_URL", "")
    schema = "public." if url else ""
    edit = f"""
        UPDATE {schema}assigned_games SET mark = {mark};
        UPDATE {schema}games SET assisted = {assisted};
    """
    stored.load("60baac5", tmp_path / "data", url, lambda dump: dump + edit)
    monkeypatch.setattr(clock, "now", lambda: stored.visitors_of("60baac5")["now"])
    until_marked(app := make_app())
    rows = run_sql(app, "SELECT won, unaided_wins, helped_wins, lucky_wins FROM work WHERE won > 0")
    assert rows
    for won, *kinds in rows:
        assert won == sum(kinds) and (kind is None or kinds[kind] == won)


@pytest.mark.both_databases
def test_an_earlier_releases_lessons_score_however_long_they_took(
    make_app, environment, tmp_path, monkeypatch
):
    url = environment.get("BURROW_DATABASE_URL", "")
    edit = f"""
        UPDATE {"public." if url else ""}lesson_progress
        SET tried = tried + 50, mastered_by = mastered_by + 50;
    """
    stored.load("60baac5", tmp_path / "data", url, lambda dump: dump + edit)
    monkeypatch.setattr(clock, "now", lambda: stored.visitors_of("60baac5")["now"])
    app, seen = make_app(), set()
    for (key,) in run_sql(app, "SELECT host_key FROM classes"):
        markbook = Player(app).get(f"/host/{key}/markbook").json
        lessons = {one["number"] for one in markbook["assignments"] if one["lesson"]}
        work = (one for student in markbook["students"] for one in student["assignments"])
        seen |= {(one["state"] == "done", one["score"]) for one in work if one["number"] in lessons}
    assert seen - {(False, 0), (False, None)} == {(True, 100)}
