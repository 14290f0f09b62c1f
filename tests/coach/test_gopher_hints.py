import re

import pytest

from benchmarks.gopher_hints import expert_game, follow_hints
from tests.coach.gopher_games import covered, drawn, layouts, random_turns, risks
from webapp.coach.gopher import hint, odds
from webapp.coach.protocol import Technique
from webapp.engine.errors import IllegalMove
from webapp.engine.gopher import read_map
from webapp.engine.grid import Cell, index_of
from webapp.engine.playthrough import advance
from webapp.sentences import Percent


def hint_on(rows, gophers):
    return hint(read_map(rows.replace("/", "\n"), gophers))


def names(text, cell):
    return re.search(rf"\b{cell}\b", text) is not None


def test_one_number_gives_the_reason_for_its_gopher():
    advice = hint_on("1+1++", 1)
    assert str(advice.look) == "Look at the 1 at 2 0. This 1 is satisfied."
    assert str(advice.reason) == (
        "The 1 at 0 0 is full: it touches just 1 unexplored cell. So there is a gopher at 1 0. "
        "The 1 at 2 0 is satisfied by the gopher at 1 0. So 3 0 is safe."
    )
    assert (str(advice.action), advice.technique) == ("Dig 3 0.", Technique.ONE_NUMBER)
    assert (advice.clues, advice.hazards) == ((Cell(2, 0), Cell(0, 0)), (Cell(1, 0),))


def test_a_gopher_that_the_player_has_flagged_needs_no_reason():
    advice = hint(drawn("S*...*/....../....../....../......", "0 1", "1 1", "flag 1 0").view())
    assert str(advice.reason).startswith("The 1 at 1 1 is satisfied by the gopher at 1 0.")


@pytest.mark.parametrize(
    ("rows", "gophers", "technique", "move", "words"),
    [
        ("11++/++++", 2, Technique.TWO_NUMBERS, "dig 2 0", "so it is satisfied"),
        ("+1+++", 1, Technique.TOTAL_COUNT, "dig 3 0", "none left for any other cell"),
        ("+1+1+", 1, Technique.TOTAL_COUNT, "dig 4 0", "The board hides 1 gopher."),
        ("+2++/+++2/1+++", 3, Technique.TOTAL_COUNT, "dig 0 0", "they hold 3 in all"),
    ],
)
def test_each_technique(rows, gophers, technique, move, words):
    advice = hint_on(rows, gophers)
    assert (advice.technique, str(advice.move), advice.risk) == (technique, move, 0)
    assert words in str(advice.reason)


def test_trying_the_cases_follows_the_supposed_gopher_to_a_broken_number():
    advice = hint_on("+++++/+++++/+1+21", 5)
    assert advice.technique is Technique.CASES
    assert re.search(
        r"Suppose that a gopher hid at .* Then the .* But then the", str(advice.reason)
    )


def test_a_wrong_flag_is_taken_off_with_a_reason():
    advice = hint(drawn("S..*/..../*...", "flag 3 1", "flag 3 2").view())
    assert advice.move.verb == "unflag"
    assert f"Your flag at {advice.move.cell} is wrong" in str(advice.reason)


def test_a_guess_says_so_and_gives_its_risk():
    advice = hint_on("1+++/++++", 2)
    assert (advice.risk, advice.technique) == (0.25, None)
    assert "No cell is sure to be safe" in str(advice.reason)
    assert "25%" in str(advice.reason)


def test_a_doubt_is_never_rounded_away():
    shown = [str(Percent(risk)) for risk in (0, 1e-9, 0.5, 1 / 3, 1 - 1e-9, 1)]
    assert shown == ["0%", "under 1%", "50%", "33%", "over 99%", "100%"]


def test_only_a_dealt_board_has_a_safe_first_dig():
    assert hint(covered(1, (5, 5, 16)).view()).risk == 0
    assert hint(drawn("*./..").view()).risk == 0.25


def test_a_finished_game_has_no_hint():
    with pytest.raises(IllegalMove):
        hint(drawn("*./..", "0 0").view())


def test_hints_are_accepted_and_as_safe_as_can_be_whatever_the_flags():
    for seed in range(25):
        for play in list(random_turns(seed))[:-1:3]:
            view = play.view()
            advice, truth = hint(view), risks(view)
            assert advice.risk == truth[index_of(advice.target, 5)]
            assert advice.risk == min(risk for risk in truth if risk is not None)
            assert all(truth[index_of(cell, 5)] == 1 for cell in advice.hazards)
            assert not names(str(advice.look), advice.target)
            assert advance(play, advice.move, 0).turn == play.turn + 1


def test_hints_finish_a_game_in_which_every_cell_is_flagged():
    play = drawn("S...*/...../*...*/..*..")
    for y, row in enumerate(play.view().rows):
        for x in (x for x, shown in enumerate(row) if shown == "+"):
            play = advance(play, hint(play.view()).move._replace(verb="flag", cell=Cell(x, y)), 0)
    for _ in range(40):
        if play.status == "playing":
            play = advance(play, hint(play.view()).move, 0)
    assert play.status != "playing"


@pytest.mark.parametrize(
    ("size", "games"), [((10, 10, 10), 15), ((8, 8, 22), 15), ((30, 16, 99), 2), ((30, 16, 170), 1)]
)
def test_hints_win_fair_deals_with_no_risk(size, games):
    for seed in range(games):
        play = covered(seed, size, "fair")
        while play.status == "playing":
            advice = hint(play.view())
            assert advice.risk == 0
            play = advance(play, advice.move, 0)
        assert play.status == "won"


def test_the_benchmarks_batches_end_as_single_hints_do():
    for number in range(3):
        ends = [follow_hints(expert_game(number), every_hint=every) for every in (True, False)]
        assert ends[0].state == ends[1].state


def test_games_that_look_alike_get_the_same_hints_and_odds():
    twins = 0
    for seed in range(20):
        play = next(random_turns(seed))
        if play.status != "playing":
            continue
        start = play.layout.cells.index("S")
        for gophers in layouts(play.view())[:5]:
            cells = ["S" if i == start else ".*"[i in gophers] for i in range(20)]
            twin = drawn("/".join("".join(cells[i : i + 5]) for i in range(0, 20, 5)))
            twins += twin.layout != play.layout
            assert hint(twin.view()) == hint(play.view())
            assert odds(twin.view()) == odds(play.view())
    assert twins > 40
