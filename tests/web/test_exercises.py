"""The handouts. Their worked runs are compared with maps that follow from their own rules."""

import pytest

from tests.exercises.bots.players import STARTERS
from webapp.engine.catalog import GAMES
from webapp.exercises.checks.catalog import CHECKS
from webapp.exercises.checks.marking import RUN_SECONDS, WHOLE_RUNS
from webapp.exercises.program import MOST_BYTES

each_game = pytest.mark.parametrize("game", GAMES)
RUNS = {
    "gopher": (
        "...*/..../*...",
        ["++++/++++/++++", "++1+/++++/++++", "001+/111+/++++", "001+/111+/++++"],
        ["2 0", "0 0", "1 1", "3 2"],
    ),
    "escape": (
        "T#+./..../#..X",
        [
            *("T? ?/?   /?   ", "2? ?/?   /?   ", "2!? / ?  / ?  "),
            *("2#+?/  ? /  ? ", "2#+ /  ? / ?T?", "2#+ /  E / ETX"),
        ],
        list("cddwbd"),
    ),
}


def texts(page, selector):
    return [one.text for one in page.select(selector)]


def test_the_rules_lead_to_all_four_handouts(player):
    player.visit("/rules/escape")
    links = [link["href"] for link in player.follow('main a[href="/exercises"]').select("main a")]
    assert links == [f"/exercises/{game}{part}" for game in GAMES for part in ("", "/bot")]
    assert player.client.get("/exercises/chess").status_code == 404


@each_game
def test_the_handouts_have_the_rules_pages_own_rules_and_no_flags(player, game):
    rules = texts(player.visit(f"/rules/{game}"), "#rule-list li")
    assert len(rules) > 5
    for path in (f"/exercises/{game}", f"/exercises/{game}/bot"):
        page = player.visit(path)
        assert texts(page, "#rule-list li") == rules
        assert "flag" not in page.main.text


@each_game
def test_the_steps_are_the_checks_in_order(player, game):
    steps = texts(player.visit(f"/exercises/{game}"), "#steps li")
    assert steps == [f"{check.name} {check.rule}" for check in CHECKS[game]]


def test_the_limits_are_the_checkers(player):
    text = player.visit("/exercises/gopher").main.text
    assert f"has {RUN_SECONDS} seconds, and may print {MOST_BYTES / 1e6:g} MB" in text
    assert f"together have {RUN_SECONDS * WHOLE_RUNS / 60:g} minutes" in text


@each_game
def test_a_games_worked_run(player, game):
    page, (layout, maps, moves) = player.visit(f"/exercises/{game}"), RUNS[game]
    assert texts(page, ".layout") == [layout.replace("/", "\n")]
    assert texts(page, ".map") == ["|" + one.replace("/", "|\n|") + "|\n" for one in maps]
    assert (texts(page, ".move"), texts(page, ".ending")) == (moves, ["You won!"])


@pytest.mark.parametrize(
    ("game", "layout", "numbers"),
    [
        ("gopher", "S..*.\n.....\n*....", "width height gophers"),
        ("escape", "T...\n.#X.\n....", "width height x y lives bombs energy"),
    ],
)
def test_a_bots_worked_run_is_a_win_on_the_site_with_no_gamble(player, game, layout, numbers):
    page, view = player.visit(f"/exercises/{game}/bot"), player.start(game, layout=layout)
    assert numbers in texts(page, "#protocol code")
    for sent, move in zip(texts(page, ".map"), texts(page, ".move"), strict=True):
        first = " ".join(str(view[name]) for name in numbers.split())
        assert sent.splitlines() == [first, *(f"|{row}|" for row in view["rows"])]
        view = player.play(view, move)
    review = player.get(f"/games/{view['id']}/review").json
    assert review["status"] == "won"
    assert review["counts"]["needless gamble"] == review["counts"]["blunder"] == 0


@each_game
def test_the_starters_download_under_the_names_that_the_commands_use(player, game):
    page = player.visit(f"/exercises/{game}/bot")
    links = [link["href"] for link in page.select("#starters a")]
    for link, name in zip(links, (f"{game}_bot.py", f"{game}_bot.c"), strict=True):
        download = player.client.get(link)
        assert download.data == (STARTERS / name).read_bytes()
        assert download.headers["Content-Disposition"] == f"attachment; filename={name}"
        assert name in page.select_one("#commands").text
