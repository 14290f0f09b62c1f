from fractions import Fraction
from itertools import combinations
from random import Random

import pytest

from benchmarks import escape_hints
from tests.engine.driving import after, drawn, random_move, start
from webapp.coach import escape as coach
from webapp.coach.errors import PastBudget
from webapp.coach.escape import hints, verdicts
from webapp.coach.proofs.lines import findings_in
from webapp.coach.proofs.steps import Idea
from webapp.coach.protocol import Technique, Turn, Verdict
from webapp.engine.board import Drawn
from webapp.engine.errors import IllegalMove
from webapp.engine.grid import Cell, Layout, beside
from webapp.engine.playthrough import begin, replay
from webapp.solver.clues import Budget, TooHard


def field(*rows):
    """The rows at the top left of a roomy board, whose exit is far away."""
    rows = [row.ljust(12, ".") for row in rows] + ["." * 12] * (10 - len(rows))
    rows[7] = "........X..."
    return drawn("escape", "/".join(rows))


def dealt(width, cells):
    """A board whose total is known to the player."""
    layout = Layout(width, len(cells) // width, cells, dealt=True)
    return begin(Drawn("escape", layout))


def having(play, **counters):
    return play._replace(state=play.state._replace(**counters))


def random_board(rng, width, height, unsafe):
    cells = list(("TX+" + "#" * unsafe).ljust(width * height, "."))
    rng.shuffle(cells)
    return dealt(width, "".join(cells))


def wander(play, rng, moves):
    """The last position still in play, on a random walk."""
    for _ in range(moves):
        move = rng.choice(["check", random_move(play, rng)])
        if move != "bomb" or play.state.bombs:
            if after(play, move).status != "playing":
                break
            play = after(play, move)
    return play


def judgements(play):
    turns = list(replay(play))
    views = [past.view(reveal=False) for _, past in turns]
    return list(
        coach.judge(map(Turn, views, [move for move, _ in turns[1:]], views[1:]), max(Idea))
    )


def last_judgement(play, move):
    later = after(play, move)
    (found,) = coach.judge(
        iter([Turn(play.view(), [*later.moves()][-1][0], later.view())]), max(Idea)
    )
    return found


def counted_odds(view):
    """By trying every placing of the unsafe zones. One that a bomb cleared counts in no digit."""
    zones = view.zones
    stepped = {i for i, zone in enumerate(zones) if zone.unsafe}
    cleared = {i for i, z in enumerate(zones) if z.blasted and not z.life and z.symbol != "X"}
    hidden = {i for i, zone in enumerate(zones) if not zone.explored}
    fits = [
        unsafe
        for chosen in combinations(hidden | cleared, view.unsafe_dealt - len(stepped))
        for unsafe in [stepped | set(chosen) - cleared]
        if all(
            zone.safe_neighbours == len(set(beside(i, view.width, view.height).values()) - unsafe)
            for i, zone in enumerate(zones)
            if zone.safe_neighbours is not None
        )
    ]
    return [
        sum(i in unsafe for unsafe in fits) / len(fits) if i in hidden else None
        for i in range(len(zones))
    ]


def test_odds_match_a_count_of_every_layout():
    rng, bombed = Random(1), 0
    for _ in range(80):
        view = wander(random_board(rng, 4, 4, 4), rng, 12).view()
        odds = [risk for row in coach.odds(view) for risk in row]
        assert odds == pytest.approx(counted_odds(view))
        bombed += view.bombs < 3
    assert bombed > 20


def test_the_first_hint_is_a_check_with_the_risk_of_each_neighbour():
    hint = coach.hint(start("escape").view())
    assert (str(hint.move), hint.risk, hint.technique) == ("check", 0, None)
    assert dict(hint.risks) == dict.fromkeys(["up", "down", "left", "right"], 90 / 449)
    assert "assume" not in str(hint.reason)


def test_a_drawn_board_assumes_the_presets_density_and_says_so():
    hint = coach.hint(field("T#####").view())
    assert {Fraction(risk).limit_denominator() for _, risk in hint.risks} == {Fraction(1, 5)}
    assert "assume 20%" in str(hint.reason)


def test_a_deduction_is_told_with_its_digit_and_technique():
    hint = coach.hint(after(field("", ".T#"), *"dac").view())
    assert str(hint.reason).startswith(
        "The 3 at 1 1 has just 1 unsafe neighbour, and that is 2 1. So 1 0, 0 1 and 1 2 are safe."
    )
    assert (hint.technique, hint.clues, hint.hazards) == (
        Technique.ONE_NUMBER,
        ((1, 1),),
        ((2, 1),),
    )
    assert dict(hint.risks) == {"up": 0, "down": 0, "left": 0, "right": 1}


def test_the_total_proves_the_rest_safe():
    play = after(dealt(6, "T#" + "." * 19 + "X" + "." * 14), "d")
    hint = coach.hint(having(play, bombs=0).view())
    assert (hint.technique, hint.risk) == (Technique.TOTAL_COUNT, 0)
    assert "dealt with 1 unsafe zone." in str(hint.reason)


def test_a_step_around_the_edge_says_so():
    hint = coach.hint(after(drawn("escape", "T..X/..../...."), "b").view())
    assert str(hint.action) == "Step left, around the edge, to 3 0."


def test_a_digit_that_a_bomb_changed_is_read_as_it_is_now():
    play = after(field("", ".T#"), "c")
    assert coach.odds(play.view())[1][0] == 0.25
    assert coach.odds(after(play, *"sdb").view())[1][0] == 0


def test_an_uncovered_life_is_fetched():
    assert coach.hint(after(field("", ".T+"), "b").view()).target == (2, 1)


def test_a_walled_in_player_bombs_or_else_pays_a_life():
    play = after(field(".#", "#T#", ".#"), "c")
    assert str(coach.hint(play.view()).move) == "bomb"
    hint = coach.hint(having(play, bombs=0).view())
    assert hint.risk == 1
    assert "This step costs a life" in str(hint.reason)


def test_the_last_energy_is_not_spent_on_a_check():
    hint = coach.hint(having(field("T"), energy=1, lives=1, bombs=0).view())
    assert hint.risk == 0.2


def test_a_game_that_cannot_be_won_gets_no_false_hope():
    advice = coach.hint(having(after(field("", ".T"), "c"), energy=0, lives=1).view())
    assert str(advice.reason).endswith("cannot be won.") and "exit" not in str(advice.reason)


def test_a_finished_game_gets_no_hint():
    with pytest.raises(IllegalMove):
        coach.hint(after(drawn("escape", "TX./.../..."), "d").view())


def test_games_that_look_alike_get_the_same_hints_and_odds():
    one = after(dealt(5, ".#.....T#........#..X...."), "c")
    other = after(dealt(5, "..#.X..T.....#.....#....."), "c")
    assert one.layout != other.layout
    assert coach.hint(one.view()) == coach.hint(other.view())
    assert coach.odds(one.view()) == coach.odds(other.view())


def test_hints_from_any_position_are_accepted_sound_and_never_circle():
    rng, techniques = Random(2), set()
    for _ in range(120):
        width, height = rng.randint(3, 9), rng.randint(3, 7)
        play = random_board(rng, width, height, width * height // rng.choice([2, 3, 5]))
        play, seen = wander(play, rng, rng.randrange(20)), set()
        while play.status == "playing":
            view = play.view()
            assert (view.zones, view.lives, view.bombs) not in seen
            seen.add((view.zones, view.lives, view.bombs))
            hint = coach.hint(view)
            assert str(hint.look) and str(hint.reason) and str(hint.action)
            assert hint.risk == dict(hint.risks).get(hint.move.verb, 0)
            for x, y in hint.hazards:
                assert play.layout.rows[y][x] == "#"
            play = after(play, str(hint.move))
            if hint.risk == 0 and view.energy:
                assert play.view().lives >= view.lives
            techniques.add(hint.technique)
    assert techniques >= {Technique.ONE_NUMBER, Technique.TWO_NUMBERS, Technique.CASES}


def test_the_benchmark_plays_the_hints_and_its_bot_can_win():
    play, player = start("escape", preset="small", seed="owls"), escape_hints.coach()
    while play.status == "playing":
        move = coach.hint(play.view()).move
        assert player(play.view()) == move
        play = after(play, str(move))
    assert escape_hints.wins(escape_hints.SimpleBot(), drawn("escape", "T../.X./...").layout)


def test_only_steps_get_verdicts():
    found = judgements(after(field("", ".T"), *"cdab"))
    assert [one and (one.verdict, one.technique) for one in found] == [
        None,
        (Verdict.SAFE, Technique.ONE_NUMBER),
        (Verdict.SAFE, None),
        None,
    ]


def test_a_blind_step_in_place_of_a_check_is_a_needless_gamble():
    found = last_judgement(field("", ".T#"), "d")
    assert (found.verdict, found.risk, found.harmed) == (Verdict.GAMBLE, 0.2, True)
    assert (str(found.better), found.best_risk) == ("check", 0)


def test_a_guess_near_safe_new_ground_is_a_needless_gamble():
    found = last_judgement(after(field("", ".T.#"), *"cdc"), "w")
    assert (found.verdict, found.harmed) == (Verdict.GAMBLE, False)
    assert (str(found.better), found.better_target) == ("left", (1, 1))
    assert (
        str(found.why_better)
        == "Choosing “left” led, with no risk, towards a safe new zone at 1 0."
    )


def test_a_guess_is_forced_when_only_bombs_or_going_back_remain():
    play = after(field("", ".T#"), "c")
    found = last_judgement(play, "w")
    assert (found.verdict, found.risk, found.best_risk) == (Verdict.FORCED, 0.25, 0.25)
    assert coach.hint(play.view()).move.verb == "bomb" and str(found.why_guess).startswith(
        "Only a bomb"
    )
    assert str(last_judgement(having(play, bombs=0), "w").why_guess).startswith("No safe new zone")


def test_a_guess_is_forced_when_there_is_no_time_to_check():
    play = having(field("T"), energy=1, lives=1)
    assert last_judgement(play, "d").verdict == Verdict.FORCED


def test_a_step_onto_a_known_unsafe_zone_is_a_blunder():
    found = last_judgement(after(field("", ".T#"), *"da"), "d")
    assert (found.verdict, found.risk, found.harmed) == (Verdict.BLUNDER, 1, True)


def test_hint_and_review_agree_that_a_walled_in_player_should_bomb():
    play = after(field(".#", "#T#", ".#"), "c")
    advice = coach.hint(play.view())
    assert "A bomb makes that zone safe." in str(advice.reason) and "tighter" not in str(
        advice.reason
    )
    assert last_judgement(play, "d").better == advice.move == ("bomb", None)
    assert last_judgement(having(play, bombs=0), "d").better is None


def test_a_step_that_never_happened_gets_no_verdict():
    assert last_judgement(having(field("T#"), energy=0, lives=1), "d") is None


def test_following_hints_is_never_called_a_gamble():
    found = set()
    for seed in range(10):
        play = start("escape", preset="small", seed=seed)
        while play.status == "playing":
            play = after(play, str(coach.hint(play.view()).move))
        found |= {(one.verdict, "energy" in str(one.why_guess)) for one in judgements(play) if one}
    assert found == {(Verdict.SAFE, False), (Verdict.FORCED, False), (Verdict.FORCED, True)}


def test_past_the_budget_nothing_is_estimated(monkeypatch):
    monkeypatch.setattr(hints, "Budget", lambda: Budget(0))
    monkeypatch.setattr(verdicts, "GAME_STEPS", 0)
    with pytest.raises(PastBudget):
        coach.hint(field("T").view())
    assert isinstance(last_judgement(field("T"), "d"), TooHard)


def test_figures():
    final = after(drawn("escape", "T.X./..../...."), *"cdd").view()
    assert dict(coach.figures(final, 1.0)) == {
        "Zones explored": 3,
        "Zones checked": 1,
        "Energy left": 9,
    }


def test_a_count_of_the_total_never_calls_a_bombed_zone_unsafe():
    moves = "right left check bomb up check right check left left check down check left check down"
    play = having(dealt(5, "T#..####.#+.X#."), lives=9, energy=99)
    play = after(play, *moves.split(), "up", "left", "check")
    advice = coach.hint(play.view())
    assert play.view().zones[4].blasted and "However you fit" in str(advice.reason)
    assert Cell(4, 0) not in (*advice.hazards, *findings_in(advice.reason))


def test_a_digit_that_the_map_covers_is_explained():
    moves = (
        "check bomb up check bomb up check left check up check down left check up check right up "
        "check left check left check right"
    )
    view = after(start("escape", preset="small", seed="M14-872"), *moves.split()).view()
    advice, explained = coach.hint(view), "The ! at 3 9 covers the 4 that you found by checking"
    assert view.rows[9][3] == "!"
    assert explained in str(advice.look) and str(advice.reason).startswith(explained)
