"""Doing less never ranks higher: in a round, over all rounds, or in a challenge."""

from functools import reduce
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.challenges.friends import entrant, entries, make
from tests.classroom.assignments.set_work import click_at_random, reason_out
from tests.classroom.school import LOSING, WINNING, Teacher
from tests.coach.test_scores import at_random
from tests.engine.driving import after, start
from webapp.games.ranking import Score, score_of

WINS = st.builds(
    score_of,
    st.just("won"),
    assisted=st.booleans(),
    explored=st.just(1.0),
    gambles=st.none() | st.integers(0, 5),
    time=st.integers(0, 9),
)
OTHERS = st.builds(
    score_of,
    st.sampled_from(["lost", "playing"]),
    assisted=st.booleans(),
    explored=st.sampled_from([0.0, 0.1, 0.9]),
    gambles=st.none(),
    time=st.integers(0, 9),
)


def order_of(scores):
    return reduce(Score.plus, scores, Score()).order


@settings(derandomize=True, deadline=None)
@given(st.lists(WINS | OTHERS, max_size=4), WINS | OTHERS)
def test_one_more_round_always_ranks_higher(played, more):
    assert order_of([*played, more]) < order_of(played)


@settings(derandomize=True, deadline=None)
@given(st.lists(WINS, max_size=3), st.lists(OTHERS, min_size=1, max_size=3))
def test_a_quitters_quick_clean_wins_do_not_beat_as_many_from_one_who_played_on(wins, losses):
    quick = [win._replace(gambles=0, winning_time=0) for win in wins]
    assert order_of(wins + losses) < order_of(quick)


@pytest.mark.parametrize("game", ["gopher", "escape"])
def test_stopping_earlier_never_explores_more(game):
    for seed in range(20):
        play, chance = start(game, preset="small", seed=seed), Random(seed)
        while play.status == "playing":
            before, play = play.view().progress, after(play, at_random(play, chance))
            assert play.view().progress == play.view(reveal=False).progress >= before


def test_the_overall_table_puts_a_quitter_below_and_shows_why(app, pass_time):
    teacher = Teacher(app)
    quitter, stayer = teacher.admit("Ada"), teacher.admit("Bo")
    teacher.open(rank="reasoning")
    quitter.begin(*WINNING), stayer.begin(WINNING[0])
    pass_time(5000)
    stayer.begin(*WINNING[1:])
    teacher.open(rank="reasoning")
    stayer.begin(LOSING)
    teacher.do("/rounds/end")
    assert [row["name"] for row in teacher.see("/results")["overall"]] == ["Bo", "Ada"]
    table = teacher.visit(f"{teacher.host}/results").select_one("table.leaderboard")
    assert [row.select("th, td")[-1].text for row in table.select("tr")] == ["Rounds", "2", "1"]


def test_a_quitter_and_a_random_clicker_follow_one_who_reasons(app, player):
    board = {"game": "gopher", "preset": "small", "seed": "ranking"}
    teacher, path = Teacher(app), make(player, **board)
    teacher.do("/rounds", rank="reasoning", **board)
    ways = {
        "Quitter": lambda who, view: view,
        "Random": lambda who, view: click_at_random(who, view, Random(1)),
        "Reasoner": reason_out,
    }
    for name, play in ways.items():
        student, friend = teacher.admit(name), entrant(app, path, name)
        play(student, student.begin()), play(friend, friend.view)
    for table in (teacher.see()["leaderboard"], entries(player, path).values()):
        places = {row["name"]: row["place"] for row in table}
        assert places["Reasoner"] < places["Random"] <= places["Quitter"]
