"""A clock that is ahead deletes nothing, and one that is right still deletes what is due."""

import random

import pytest

from tests.classroom.school import Teacher
from tests.support.boards import STRIP
from tests.support.player import Player
from tests.support.sql import count_rows, run_sql
from webapp.infra.clock import DAY, HOUR, MINUTE
from webapp.players.limits import WRONG_PER_BROWSER

YEAR = 365 * DAY


def sweep(app):
    app.extensions["burrow"].sweeper.sweep()


def opens(player, view):
    return player.get(f"/games/{view['id']}").status_code == 200


@pytest.mark.both_databases
@pytest.mark.parametrize("ahead", [11 * DAY, YEAR, 70 * YEAR])
def test_days_of_restarts_and_use_with_the_clock_ahead_lose_nothing(make_app, pass_time, ahead):
    app = make_app(class_days=10, player_days=10)
    absent, present, teacher = Player(app), Player(app), Teacher(app)
    views = {player: player.start(layout=STRIP) for player in (absent, present)}
    student = teacher.admit("Ada")
    teacher.open()
    views[student] = student.begin()
    sweep(app)
    pass_time(ahead)
    steps = [0, HOUR, HOUR, DAY, 3 * DAY]
    for step in steps:
        pass_time(step)
        sweep(make_app(class_days=10, player_days=10) if step <= HOUR else app)
        assert opens(present, views[present])
        present.start()
    pass_time(-ahead)
    sweep(app)
    assert all(opens(player, view) for player, view in views.items())
    assert teacher.student("Ada")


@pytest.mark.both_databases
def test_data_from_an_older_version_is_safe_at_its_first_start(make_app, pass_time):
    app = make_app(player_days=10)
    player = Player(app)
    view = player.start(layout=STRIP)
    app.extensions["burrow"].worker.stop()
    run_sql(app, "DELETE FROM site WHERE name != 'secret'")
    pass_time(YEAR)
    sweep(make_app(player_days=10))
    assert opens(player, view)


@pytest.mark.parametrize(
    ("days_between_lessons", "gone_by"),
    [([7] * 26, 182), ([7] * 9 + [45] + [7] * 11, 185), ([200] + [1] * 7, 207), ([30] * 15, 450)],
    ids=["weekly", "with a holiday", "long switched off", "monthly"],
)
def test_a_laptop_deletes_what_is_due_and_nothing_sooner(
    pass_time, make_app, days_between_lessons, gone_by
):
    app = make_app(class_days=180, player_days=180)
    Player(app).start(layout=STRIP)
    Teacher(app)
    sweep(app)
    day = 0
    for days in days_between_lessons:
        day += days
        for step in (days * DAY - HOUR, HOUR):
            pass_time(step)
            sweep(app)
        assert day >= 180 or count_rows(app, "games") == count_rows(app, "classes") == 1
    assert (day, count_rows(app, "games"), count_rows(app, "classes")) == (gone_by, 0, 0)


@pytest.mark.parametrize("seed", range(3))
def test_no_run_of_short_mistakes_deletes_early(pass_time, make_app, seed):
    player = Player(app := make_app(player_days=180))
    chance, view, passed = random.Random(seed), player.start(layout=STRIP), 0
    sweep(app)
    while (passed := passed + (step := chance.randrange(1, 14) * DAY)) < 180 * DAY:
        pass_time(step)
        sweep(app)
        mistake = chance.choice([-YEAR, 30 * DAY, YEAR, 9 * YEAR])
        for change in (mistake, HOUR, -mistake - HOUR):
            pass_time(change)
            sweep(app)
    assert opens(player, view)


@pytest.mark.both_databases
def test_limits_reached_with_the_clock_ahead_end_when_it_is_put_right(make_app, pass_time):
    def statuses():
        return [player.post("/games", game="gopher").status_code for _ in range(3)]

    app = make_app(games_per_minute=2)
    player, teacher = Player(app), Teacher(app)
    player.start()
    pass_time(YEAR)
    assert statuses() == [201, 201, 429]
    for _ in range(WRONG_PER_BROWSER):
        player.post("/join", code="ZZZZZZ", name="Ada")
    assert player.post("/join", code=teacher.code, name="Ada").status_code == 429
    pass_time(-YEAR)
    assert player.post("/join", code=teacher.code, name="Ada").status_code == 201
    assert statuses() == [201, 201, 429]
    pass_time(MINUTE)
    assert statuses() == [201, 201, 429]


@pytest.mark.both_databases
def test_a_join_made_with_the_clock_ahead_cannot_be_repeated_for_a_year(app, pass_time):
    join = {"code": Teacher(app).code, "name": "Ada", "key": "1"}
    pass_time(YEAR)
    assert Player(app).post("/join", **join).status_code == 201
    pass_time(-YEAR + HOUR)
    assert Player(app).post("/join", **join).json["code"] == "name_in_use"
