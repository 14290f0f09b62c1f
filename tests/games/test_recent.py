"""History's chart and weakest idea, from stored marks."""

import pytest

from tests.classroom.assignments.set_work import assign, next_game
from tests.classroom.school import LESSON, LOSING, Teacher
from tests.support.coaching import RIDGE, finish, hint_url
from tests.support.learners import Learner
from tests.support.sql import run_sql, until_marked
from webapp.infra import clock

pytestmark = pytest.mark.both_databases

NOTHING = {"lesson": None, "missed": None, "chances": None, "games": 0, "unmarked": 0}


def weakest(player):
    return player.get("/history").json["weakest"]


def charted(player, query=""):
    return player.get(f"/history?{query}").json["chart"]


def test_the_idea_that_a_player_lacks_is_named_and_leads_to_its_lesson(player, friend):
    learner, board = Learner("subtracting"), {"width": 7, "height": 7, "gophers": 10}
    for seed in range(8):
        view = player.start(**board, deal="tricky", seed=seed)
        while view["status"] == "playing":
            view = player.play(view, learner.move(view["rows"], board["gophers"]))
    found, missed = weakest(player), learner.misses["subtracting"]
    assert (found["lesson"], found["missed"], found["games"]) == ("subtracting", missed, 8)
    player.visit("/history")
    assert f"You missed {missed} of {found['chances']} chances in your last 8 games." in player.text
    player.follow("#weakest a")
    assert player.url.endswith("/learn/subtracting") and weakest(friend) == NOTHING
    player.post("/history/delete")
    assert weakest(player) == NOTHING


def test_quitting_help_and_repeats_are_no_evidence(player):
    for seed in range(3):
        player.play(player.start(layout=RIDGE), "flag 0 0")
        helped = player.start(seed=f"helped {seed}")
        player.post(hint_url(helped))
        finish(player, helped, win=False)
    assert weakest(player) == NOTHING and charted(player) is None
    for _ in range(4):
        player.play(player.start(layout=LESSON), LOSING)
    assert weakest(player) == NOTHING | {"games": 1}
    assert not player.visit("/history").select("#weakest a") and "Not enough to tell" in player.text


def test_a_secret_boards_mark_shows_nothing_until_its_review_opens(app):
    teacher = Teacher(app)
    ada = teacher.admit("Ada")
    for number in (1, 2):
        assign(teacher, game="gopher", layout=LESSON + "\n****" * number, same=1)
        ada.play(next_game(ada, number), LOSING)
    teacher.open()
    ada.begin(LOSING)
    until_marked(app)
    assert run_sql(app, "SELECT sum(gambles) FROM marks") == [(3,)] and weakest(ada) == NOTHING
    teacher.post(f"{teacher.host}/rounds/end")
    assert weakest(ada) == NOTHING | {"games": 1}
    for number in (1, 2):
        teacher.post(f"{teacher.host}/assignments/{number}/close")
    assert (weakest(ada)["missed"], weakest(ada)["games"]) == (3, 3)


def test_the_chart_draws_what_its_table_and_the_reviews_say(player, pass_time):
    games = []
    for seconds, win in ((40, True), (5, False), (10, True)):
        view = player.start(seed=seconds, deal="easy")
        y = next(y for y, row in enumerate(view["rows"]) if "+" in row)
        player.play(
            view, *(f"{verb} {view['rows'][y].index('+')} {y}" for verb in ("flag", "unflag"))
        )
        pass_time(seconds * clock.SECOND)
        games.append(finish(player, view, win=win)["id"])
    pass_time(clock.SECOND)
    other = finish(player, player.start(preset="master", seed=1), win=False)
    assert [game["id"] for game in charted(player)["games"]] == [other["id"]]
    points = charted(player, "game=gopher&preset=small&deal=easy")["games"]
    reviews = [player.get(f"/games/{game}/review").json for game in games]
    for field in ("id", "status", "seconds", "accuracy"):
        assert [point[field] for point in points] == [one[field] for one in reviews]
    player.visit("/history")
    chart = player.follow("#records a:not([aria-current])").select_one("#chart")
    assert [bar["height"] for bar in chart.select("rect")] == ["100.0%", "25.0%"]
    heights = [100 - float(dot["cy"][:-1]) for dot in chart.select("circle")]
    assert heights == pytest.approx([100 * one["accuracy"] for one in reviews], abs=0.1)
    assert [cell.text for cell in chart.select("th + td")] == ["40.0 s", "Lost", "10.0 s"]
    assert charted(player, "game=escape")["games"] == []


@pytest.mark.parametrize(
    "query", ["game=chess", "game=gopher&preset=custom", "game=escape&deal=easy"]
)
def test_a_chart_of_no_such_kind_is_refused(player, query):
    assert player.get(f"/history?{query}").json["code"] == "bad_board"
