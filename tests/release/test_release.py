"""Today's code gives the release's answers, on a new site and on the release's own data."""

import pytest

from tests.release import old_site, tour_outage
from tests.release.recordings import checking, differences
from tests.release.tours import TOURS
from tests.support.postgres import fresh_database


@pytest.mark.parametrize("name", TOURS)
def test_the_tour_gets_the_released_answers(name, tmp_path):
    with checking(name) as check:
        TOURS[name](check, tmp_path)


def test_an_outage_gets_the_released_answers(tmp_path):
    with fresh_database() as url, checking("outage") as check:
        tour_outage.tour(check, tmp_path, url)


def test_a_released_sqlite_site_carries_on(tmp_path):
    old_site.load_sqlite(tmp_path)
    with checking("site") as check:
        old_site.revisit(check, data=tmp_path)


def test_a_released_postgres_site_carries_on(tmp_path):
    with fresh_database() as url, checking("site") as check:
        old_site.load_postgres(url)
        old_site.revisit(check, data=tmp_path, database_url=url)


@pytest.mark.parametrize(
    ("old", "new", "field"),
    [
        ({"a": [{"b": 1}]}, {"a": [{"b": 1, "gained": 2}]}, None),
        ({"a": [{"b": 1}]}, {"a": [{"b": 2}]}, "a[0].b"),
        ({"a": None}, {}, "a"),
        ({"a": [1]}, {"a": [1, 2]}, "a"),
        ({"a": True}, {"a": 1}, "a"),
        ({"a": "<any>"}, {"a": None}, "a"),
        ({"a": "<id:1>", "b": "/games/<id:1>"}, {"a": "x", "b": "/games/x"}, None),
        ({"a": "<id:1>", "b": "<id:1>"}, {"a": "x", "b": "y"}, "b"),
        ({"a": "<id:1>", "b": "<id:2>"}, {"a": "x", "b": "x"}, "b"),
    ],
)
def test_only_a_gained_field_is_no_difference(old, new, field):
    named = [line.partition(":")[0] for line in differences(old, new, {})]
    assert named == ([field] if field else [])
