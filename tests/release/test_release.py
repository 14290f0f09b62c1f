"""Today's code gives the latest release's answers, on a new site and on every release's data."""

import json
import re
from contextlib import nullcontext
from pathlib import Path

import pytest

from tests.release import recordings, stored, tour_postgres
from tests.release.intended import CHANGES, Change
from tests.release.recordings import checking, differences
from tests.release.sites import revisit
from tests.release.tours import TOURS
from tests.release.visiting import running
from tests.support.postgres import fresh_database


@pytest.mark.parametrize("name", TOURS)
def test_the_tour_gets_the_released_answers(name, tmp_path):
    with checking(name) as check:
        TOURS[name](check, tmp_path)


def test_a_move_to_postgres_and_an_outage_get_the_released_answers(tmp_path):
    with fresh_database() as url, checking("postgres") as check:
        tour_postgres.tour(check, tmp_path, url)


@pytest.mark.parametrize("release", stored.RELEASES)
def test_a_released_sqlite_site_carries_on(release, tmp_path):
    with checking(f"site_{release}") as check:
        revisit(release, check, data=tmp_path)


@pytest.mark.parametrize("release", stored.RELEASES)
def test_a_released_postgres_site_carries_on(release, tmp_path):
    with fresh_database() as url, checking(f"site_{release}") as check:
        revisit(release, check, data=tmp_path, database_url=url)


@pytest.mark.parametrize("release", stored.RELEASES)
def test_a_released_site_loads_for_other_tests(release, tmp_path):
    stored.load(release, tmp_path)
    pages, steps = stored.pages_of(release), []
    with running(steps.append, stored.visitors_of(release)["now"], data=tmp_path) as site:
        for cookie, path in pages:
            site.browser("visitor", cookie).get(path)
    assert {step["status"] for step in steps} == {200}


@pytest.mark.parametrize("database", ["sqlite", "postgres"])
def test_the_latest_releases_dump_has_a_row_in_every_table(database):
    dump = stored.dump_of(stored.RELEASES[-1], database)
    tables, filled = (
        set(re.findall(rf'^{statement} (?:public\.)?"?(\w+)', dump, re.M))
        for statement in ("CREATE TABLE", "INSERT INTO")
    )
    assert "games" in tables
    assert filled == tables


def test_each_intended_change_is_in_the_changelog_and_names_a_recorded_step():
    changelog = (Path(__file__).parents[2] / "CHANGELOG.md").read_text("utf-8")
    unreleased = " ".join(changelog.partition("## Unreleased")[2].split("\n## ")[0].split())
    names = [path.stem for path in recordings.DATA.glob("*.jsonl")]
    steps = [where for name in names for where in recordings.printed_steps(name)]
    for change in CHANGES:
        assert change.changelog in unreleased
        assert any(re.search(change.step, where) for where in steps), change.step


@pytest.mark.parametrize(
    ("old", "new", "field"),
    [
        ({"a": [{"b": 1}]}, {"a": [{"b": 1, "gained": 2}]}, None),
        ({"a": [{"b": 1}]}, {"a": [{"b": 2}]}, "a[0].b"),
        ({"a": None}, {}, "a"),
        ({"a": [1]}, {"a": [1, 2]}, "a"),
        ({"a": True}, {"a": 1}, "a"),
        ({"a": "<any>"}, {"a": None}, "a"),
        ({"a": "<any>"}, {}, "a"),
        ({"a": "<id:1>", "b": "/games/<id:1>"}, {"a": "x", "b": "/games/x"}, None),
        ({"a": "<id:1>", "b": "<id:1>"}, {"a": "x", "b": "y"}, "b"),
        ({"a": "<id:1>", "b": "<id:2>"}, {"a": "x", "b": "x"}, "b"),
    ],
)
def test_only_a_gained_field_is_no_difference(old, new, field):
    named = [one.field for one in differences(old, new, {})]
    assert named == ([field] if field else [])


@pytest.mark.parametrize(
    ("today", "step", "field", "now", "reported"),
    [
        ({"a": 2}, "GET /x", "a", 2, None),
        ({}, "GET /x", "a", 2, "excuse nothing"),
        ({"a": 2}, "GET /y", "a", 2, "a: was 1, is 2"),
        ({"a": 2}, "GET /x", "b", 2, "a: was 1, is 2"),
        ({"a": 3}, "GET /x", "a", 2, "a: was 1, is 3"),
        ({"a": 2, "b": 2}, "GET /x", "a", "<any>", "b: was 1, is 2"),
        ({"a": 2, "status": 422}, "GET /x", "status", 422, None),
        ({"a": 2, "status": 500}, "GET /x", "status", 422, "status: was 200, is 500"),
    ],
)
def test_an_intended_change_excuses_nothing_else(
    today, step, field, now, reported, tmp_path, monkeypatch
):
    recorded = {"step": "me: GET /x", "status": 200, "a": 1, "b": 1}
    (tmp_path / "tour.jsonl").write_text(json.dumps(recorded) + "\n", "utf-8")
    monkeypatch.setattr(recordings, "DATA", tmp_path)
    with (
        pytest.raises(AssertionError, match=reported) if reported else nullcontext(),
        checking("tour", [Change("On purpose.", step, {field: now})]) as check,
    ):
        check(recorded | today)
