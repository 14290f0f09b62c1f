"""The card that ends a game. Each figure is checked against one worked out here."""

import random
import threading
from itertools import product
from statistics import mean

import pytest

from tests.challenges.friends import enter, make
from tests.classroom.school import LOSING, WINNING, Teacher
from tests.support.boards import CORNER, STRIP, TUNNEL
from tests.support.coaching import finish, hint_url, open_round
from tests.support.player import Player
from webapp.coach.review import review
from webapp.engine import links
from webapp.engine.board import layout_of
from webapp.games import solving
from webapp.web.games import result


def card(player, view):
    return player.visit(f"/games/{view['id']}").select_one("#result")


def figures(player, view):
    return {one["id"]: one.dd.text for one in card(player, view).select("dl > div")}


def best(player, view):
    """What it says of the best time, and whether it celebrates."""
    shown = card(player, view)
    words = shown.select_one("#best")
    return words and " ".join(words.text.split()), "record" in shown["class"]


def main_buttons(player, view):
    return [one.text for one in player.visit(f"/games/{view['id']}").select("main .primary")]


def fewest_clicks(rows):
    """By flooding: a click for each patch of zeros, and one for each safe cell still covered."""
    safe = {(x, y) for y, row in enumerate(rows) for x, one in enumerate(row) if one != "*"}
    cells = set(product(range(len(rows[0])), range(len(rows))))

    def near(x, y):
        return cells & set(product((x - 1, x, x + 1), (y - 1, y, y + 1)))

    def flood(cell):
        covered.discard(cell)
        for other in near(*cell) if near(*cell) <= safe else ():
            if other in covered:
                flood(other)

    covered, clicks = set(safe), 0
    for cell in sorted(safe, key=lambda cell: not near(*cell) <= safe):
        if cell in covered:
            flood(cell)
            clicks += 1
    return clicks


@pytest.fixture
def timed(player, pass_time):
    """`timed(4000)`: a game that takes so many milliseconds, each on a board of its own."""
    seeds = map(str, range(100))

    def play(milliseconds, *, win=True, view=None, **board):
        view = view or player.start(**{"preset": "small", "seed": next(seeds)} | board)
        y, x = divmod("".join(view["rows"]).index("+"), view["width"])
        view = player.play(view, f"flag {x} {y}", f"unflag {x} {y}")
        pass_time(milliseconds)
        return finish(player, view, win=win)

    return play


@pytest.mark.both_databases
def test_a_time_is_set_against_the_best_before_it(player, timed):
    games = [timed(time) for time in (5000, 7500, 5000, 3800, 3799)] + [timed(900, win=False)]
    assert [best(player, view) for view in games] == [
        ("New best time! Now try to beat it.", True),
        ("2.5 s slower than your best, 5.0 s.", False),
        ("Exactly your best time.", False),
        ("New best time! 1.2 s faster than 5.0 s.", True),
        ("New best time! 0.001 s faster than 3.8 s.", True),
        ("Your best is 3.8 s.", False),
    ]
    assert [figures(player, view)["time"] for view in games[:2]] == ["5.0 s", "7.5 s"]


def test_help_repeats_and_practice_neither_set_a_record_nor_stand_as_one(player, friend, timed):
    first = timed(9000)
    helped = player.start(preset="small", seed="helped")
    player.post(hint_url(helped))
    practice = player.post(f"/games/{first['id']}/practice", turn=0).json
    for view in (helped, player.start(code=first["link"]), practice):
        assert best(player, timed(1000, view=view)) == ("Your best is 9.0 s.", False)
    finish(friend, friend.start(preset="small", seed="someone else"))
    assert best(player, timed(8000)) == ("New best time! 1.0 s faster than 9.0 s.", True)


def test_each_preset_and_level_has_its_own_best_and_other_boards_have_none(player, timed):
    timed(1000)
    assert best(player, timed(2000, deal="classic"))[1]
    assert best(player, timed(2000, preset="medium", win=False)) == (None, False)
    assert best(player, timed(2000, preset="", width=9, height=9, gophers=10)) == (None, False)


@pytest.mark.parametrize("seed", "abcdef")
def test_speed_and_efficiency_agree_with_a_count_of_the_clicks(player, timed, seed):
    won = timed(4000, seed=seed)
    needed, shown = fewest_clicks(won["layout"]), figures(player, won)
    assert shown["speed"] == f"{needed / 4:.2f}"
    # The opening that came with the board is a click.
    assert abs(int(shown["efficiency"][:-1]) - 100 * needed / (won["turn"] + 1)) <= 0.5
    accuracy = player.get(f"/games/{won['id']}/review").json["accuracy"]
    assert abs(int(shown["accuracy"][:-1]) - 100 * accuracy) < 1


def test_a_win_with_no_spare_click_is_fully_efficient_and_a_stopped_clock_has_no_speed(
    player, pass_time
):
    for layout, moves in ((CORNER, ["0 0"]), ("S.*.\n..*.", ["3 0", "3 1"])):
        shown = figures(player, player.play(player.start(layout=layout), *moves))
        assert shown["efficiency"] == "100%" and "speed" not in shown


def test_a_random_clicker_gets_no_pace_no_record_and_little_accuracy(player):
    chance, accuracies = random.Random(1), []
    for seed in range(15):
        view = player.start(preset="medium", seed=seed)
        safe = layout_of(links.decode(view["link"])).cells.count
        while view["status"] == "playing":
            covered = [at for at, one in enumerate("".join(view["rows"])) if one == "+"]
            y, x = divmod(chance.choice(covered), view["width"])
            dug, view = sum(map(str.isdigit, "".join(view["rows"]))), player.play(view, f"{x} {y}")
        shown = figures(player, view)
        assert list(shown) == ["time", "moves", "explored", "accuracy"]
        assert int(shown["moves"]) == view["turn"] and best(player, view) == (None, False)
        assert abs(int(shown["explored"][:-1]) - 100 * dug / (256 - safe("*"))) < 1
        accuracies.append(int(shown["accuracy"][:-1]))
    assert mean(accuracies) < 15


def test_escape_counts_moves_in_place_of_clicks(player):
    shown = figures(player, player.play(player.start("escape", layout=TUNNEL), "right", "right"))
    assert list(shown) == ["time", "moves", "accuracy"] and shown["moves"] == "2"


def test_the_card_is_the_only_one_and_has_one_main_button(player, friend):
    won = player.play(player.start(layout=CORNER), "0 0")
    assert main_buttons(player, won) == ["New board"]
    assert player.page.select("#result #review") and not player.page.select("details[open]")
    assert not player.page.select("#coach *, #share *")
    entered = enter(friend, make(friend, game="gopher", layout=STRIP), "Ada")
    assert main_buttons(friend, friend.play(entered, "0 0")) == ["See how everyone did"]


def test_a_board_that_its_opening_wins_has_a_card_too(player):
    page = player.visit(player.start(layout="S..\n...\n..*")["link"])
    assert [one["id"] for one in page.select("#result dl > div")] == ["time", "moves"]


@pytest.mark.parametrize("win", [True, False])
def test_a_secret_board_tells_nothing_until_its_round_ends(app, win):
    host, student = Player(app), Player(app)
    host_url, view = open_round(host, student, layout=CORNER)
    student.play(view, "0 0" if win else "2 2")
    assert not {"speed", "efficiency", "accuracy"} & figures(student, view).keys()
    assert not student.page.select("#review, #again, #result-share, #best, #result-foot *")
    assert main_buttons(student, view) == ["Back to the class"]
    host.post(f"{host_url}/rounds/end")
    assert "accuracy" in figures(student, view) and student.page.select("#review")
    host.post(f"{host_url}/rounds", game="gopher", layout=STRIP)
    assert main_buttons(student, view) == ["Play round 2"]


def test_a_round_with_retries_offers_one_after_a_loss(app):
    host, student = Player(app), Player(app)
    _, view = open_round(host, student, layout=CORNER, retries="on")
    assert main_buttons(student, student.play(view, "2 2")) == ["Try again"]
    retry = student.submit("#onward").select_one("#game[data-open]")["data-url"]
    won = student.play(student.get(retry).json, "0 0")
    assert main_buttons(student, won) == ["Back to the class"]
    assert student.follow("#onward").select("[name=retry]")


def test_a_rounds_progress_leaves_out_the_opening_as_its_leaderboard_does(app):
    teacher = Teacher(app)
    ada = teacher.admit("Ada")
    teacher.open(retries="on")
    first, second = ada.begin(LOSING), ada.begin(WINNING[0], LOSING, retry=1)
    # The opening leaves seven safe cells.
    assert [figures(ada, view)["explored"] for view in (first, second)] == ["0%", "14%"]


def test_a_slow_coach_leaves_a_link_and_never_a_zero(player, monkeypatch):
    won = player.play(player.start(layout=CORNER), "0 0")
    review_of, answer = solving.review_of, threading.Event()
    monkeypatch.setattr(solving, "review_of", lambda *about: answer.wait(60) and review_of(*about))
    monkeypatch.setattr(result, "GLANCE_SECONDS", 0)
    assert figures(player, won)["accuracy"] == "Ask"
    answer.set()
    assert player.follow("#coach-busy").select_one("#accuracy dd").text.endswith("%")


def test_asking_again_waits_for_the_review_that_is_under_way(player, monkeypatch):
    lost = player.play(player.start(layout=CORNER), "2 2")
    reviewed, asked_again = [], threading.Event()

    def slowly(play):
        reviewed.append(play)
        asked_again.wait(60)
        return review(play)

    monkeypatch.setattr(solving, "review", slowly)
    monkeypatch.setattr(result, "GLANCE_SECONDS", 0)
    assert [figures(player, lost)["accuracy"] for _ in range(3)] == ["Ask"] * 3
    asked_again.set()
    assert player.follow("#coach-busy").select("#loss-lesson") and len(reviewed) == 1
