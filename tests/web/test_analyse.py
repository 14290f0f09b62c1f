"""Analysing a pasted map."""

import json
from pathlib import Path

import pytest

from tests.support.coaching import lattice, marked
from tests.support.player import Player
from tests.support.sql import count_rows

POSITIONS = Path(__file__).parents[1] / "data" / "positions.jsonl"


def test_the_odds_match_known_positions(player):
    for position in map(json.loads, POSITIONS.read_text().splitlines()[::10]):
        answer = player.post(
            "/analyse", map="\n".join(position["rows"]), gophers=position["gophers"]
        )
        for row, known in zip(answer.json["odds"], position["odds"], strict=True):
            assert row == pytest.approx(known, abs=1e-8)


def test_a_terminal_map_with_a_flag_and_an_unflooded_zero(player):
    pasted = "\ufeffTurn 3\r\n 0 |0f+|\r\n 1 |+++|\r\nYour move:"
    odds = player.post("/analyse", map=pasted, gophers=" １ ").json["odds"]
    assert odds == [[None, 0, 0.5], [0, 0, 0.5]]


def test_the_page_shows_the_odds_on_a_board(player):
    player.visit("/analyse")
    page = player.submit("Try this example")
    assert marked(page, "heat-5") == ["1 1", "2 1", "3 1"]
    assert "Proved safe. 0 1 and 4 1 are safe." in player.text
    player.submit("Analyse", map="1+\n++", gophers="1")
    assert "The lowest risk is 33%" in player.text


def test_a_contradiction_is_named_and_highlighted_through_the_solver_pool(make_app):
    player = Player(make_app(solvers=1))
    player.visit("/analyse")
    page = player.submit("Analyse", map="+4+++\n+++++\n0++++\n+++++", gophers="5")
    assert player.response.status_code == 422
    assert "the 4 at 1 0" in player.text and "the 0 at 0 2" in player.text
    assert marked(page, "clue") == ["1 0", "0 2"]


@pytest.mark.parametrize(
    ("text", "gophers", "cause"),
    [
        ("\n++\n+", "1", "Line 3"),
        ("</textarea><b>", "1", "unknown symbol"),
        ("+\0", "1", "unknown symbol"),
        ("", "1", "no board"),
        ("++", "", "how many gophers"),
        ("++", "-1", "whole number"),
        ("++", "9" * 40, "whole number"),
        ("++", "3", "cannot hide"),
        ("1+\n++", "2", "at most 1"),
        ("+" * 101, "1", "100 wide"),
    ],
)
def test_bad_input_names_its_cause_and_stays_in_the_form(player, text, gophers, cause):
    assert cause in player.post("/analyse", map=text, gophers=gophers).json["error"]
    player.visit("/analyse")
    player.submit("Analyse", map=text, gophers=gophers)
    assert player.response.status_code == 422
    assert player.form_of("Analyse")[2] == {"map": text, "gophers": gophers}


def test_a_map_past_the_budget_is_not_estimated(player):
    layout, _, text = lattice()
    response = player.post("/analyse", map=text, gophers=layout.count("*"))
    assert (response.status_code, "does not estimate" in response.json["error"]) == (422, True)


def test_it_renews_a_session_but_never_starts_one(app, player):
    assert "Set-Cookie" not in player.post("/analyse", map="1+", gophers=1).headers
    assert count_rows(app, "sessions") == 0
    player.start()
    assert "Set-Cookie" in player.post("/analyse", map="1+", gophers=1).headers


def test_past_the_rate_limit_the_map_stays_in_the_form(make_app):
    player = Player(make_app(analyses_per_minute=1))
    player.start()
    assert player.post("/analyse", map="1+", gophers=1).status_code == 200
    player.visit("/analyse")
    player.submit("Analyse", map="+1", gophers="1")
    assert (player.response.status_code, player.form_of("Analyse")[2]["map"]) == (429, "+1")
    assert int(player.response.headers["Retry-After"]) > 0
