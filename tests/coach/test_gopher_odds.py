import copy
import json
import pickle
import random
from pathlib import Path

import pytest

from tests.coach.gopher_games import covered, layouts, random_turns, risks
from webapp.coach.errors import ImpossibleMap, PastBudget
from webapp.coach.gopher import hint, odds
from webapp.engine.gopher import read_map
from webapp.engine.grid import around, split_rows
from webapp.errors import Refusal

POSITIONS = Path(__file__).parent.parent / "data" / "positions.jsonl"


def flat(rows):
    return [value for row in rows for value in row]


def pasted(rows, gophers):
    return read_map(rows.replace("/", "\n"), gophers)


def test_the_reference_positions():
    positions = list(map(json.loads, POSITIONS.read_text().splitlines()))
    assert len(positions) == 120
    for position in positions:
        view = read_map("\n".join(position["rows"]), position["gophers"])
        assert flat(odds(view)) == pytest.approx(flat(position["odds"]), abs=1e-8)


def test_games_with_wild_flags_match_brute_force():
    for seed in range(15):
        for play in list(random_turns(seed))[:-1:4]:
            assert flat(odds(play.view())) == risks(play.view())


def test_any_small_map_gets_its_exact_odds_or_is_called_impossible():
    chance, possible = random.Random(1), []
    for _ in range(1500):
        width, height = chance.randint(1, 4), chance.randint(1, 3)
        cells = "".join(chance.choices("+0123", [12, 1, 3, 2, 1], k=width * height))
        view = pasted("/".join(split_rows(cells, width)), chance.randint(0, cells.count("+")))
        possible.append(bool(layouts(view)))
        if possible[-1]:
            assert flat(odds(view)) == risks(view)
        else:
            with pytest.raises(ImpossibleMap):
                odds(view)
    assert 300 < sum(possible) < 1200


def test_a_zero_need_not_be_flooded():
    assert odds(pasted("0++/+++", 1)) == [[None, 0, 0.5], [0, 0, 0.5]]


def test_a_chain_longer_than_the_sweeps_is_followed_to_its_end():
    assert odds(pasted("0" + "+1" * 49 + "+", 25))[0][1::2] == [0, 1] * 25


def test_a_covered_dealt_board_has_no_risk():
    assert set(flat(odds(covered(1, (10, 10, 10)).view()))) == {0}


@pytest.mark.parametrize(
    ("rows", "gophers", "problem"),
    [
        ("4+/++", 3, "the 4 at 0 0 touches only 3 unexplored cells"),
        ("10+/00+", 1, "the 1 at 0 0 touches no unexplored cell"),
        ("0+2+++1+", 2, "the 2 at 2 0 and the 0 at 0 0 cannot both be right"),
        ("+2+++", 1, "total of 1 gopher: its numbers need at least 2"),
        ("+1++", 3, "total of 3 gophers: its numbers leave room for at most 2"),
    ],
)
def test_an_impossible_map_names_its_contradiction(rows, gophers, problem):
    with pytest.raises(ImpossibleMap, match=problem) as caught:
        odds(pasted(rows, gophers))
    assert str(pickle.loads(pickle.dumps(caught.value))) == str(caught.value)


def test_an_impossible_map_keeps_its_code_and_clues_through_pickle_and_copy():
    with pytest.raises(ImpossibleMap) as caught:
        odds(pasted("4+/++", 3))
    error = caught.value
    for twin in (pickle.loads(pickle.dumps(error)), copy.copy(error), copy.deepcopy(error)):
        assert (twin.code, twin.clues, twin.message) == ("impossible_map", ((0, 0),), error.message)


def test_past_the_budget_odds_are_refused_but_a_simple_hint_is_given():
    chance = random.Random(1)
    lattice = {y * 100 + x for y in range(1, 100, 2) for x in range(1, 100, 2)}
    hidden = {index for index in range(10_000) if index not in lattice and chance.random() < 0.4}
    cells = "".join(
        str(len(hidden.intersection(around(index, 100, 100)))) if index in lattice else "+"
        for index in range(10_000)
    )
    view = pasted("/".join(split_rows(cells, 100)), len(hidden))
    with pytest.raises(PastBudget, match="does not estimate") as caught:
        odds(view)
    assert isinstance(pickle.loads(pickle.dumps(caught.value)), Refusal)
    assert caught.value.code == "past_budget"
    advice = hint(view)
    assert advice.risk == 0
    assert advice.target.y * 100 + advice.target.x not in hidden
