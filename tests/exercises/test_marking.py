"""Judging, shrinking and the order of the checks, on programs that are played in this process.

The programs in `programs/` owe nothing to the engine, and prove the checks themselves.
"""

import pytest
from click import unstyle

from webapp.exercises.checks import marking, report
from webapp.exercises.checks.catalog import CHECKS
from webapp.exercises.checks.endings import ending
from webapp.exercises.checks.faults import Kind, find_fault
from webapp.exercises.checks.marking import Marker
from webapp.exercises.checks.models import Case
from webapp.exercises.checks.random_games import random_cases
from webapp.exercises.checks.runs import Run
from webapp.exercises.checks.script import script_of

GAMES = ("gopher", "escape")


@pytest.fixture(autouse=True)
def _no_hurry(monkeypatch):
    monkeypatch.setattr(marking, "SHRINK_SECONDS", 600)


def barred(rows):
    return "".join(f"|{row}|\n" for row in rows)


def printed(game, script, **style):
    """What a right program prints, in some style."""
    draw, prompt = style.get("draw", barred), style.get("prompt", "")
    turns = script_of(game, Case(script.case.rows, script.input)).turns
    text = style.get("welcome", "")
    for turn in turns:
        status = turn.view.status
        if status != "playing":
            text += style.get("final", lambda rows: "")(turn.view.rows)
            return text + style.get(status, f"You {status}.")
        text += draw(turn.view.rows) * (style.get("repeats", 1) if turn.refused else 1)
        text += prompt
    return text


def runner(game, **style):
    return lambda script, *_: Run(printed(game, script, **style).splitlines())


def marked(game, run):
    return {result.check.id: result for result in Marker(game, run, 600).results()}


def failed(results):
    return [name for name, result in results.items() if result.fault]


def revealed(rows):
    return "Look:\n" + barred(["G" * len(rows[0]), *rows[1:]])


STYLES = {
    "bare": {},
    "twice after a refusal": {"repeats": 2},
    "counters in bars": {"draw": lambda rows: barred([*rows, "L3".ljust(len(rows[0]))])},
    "prompt on the first row": {"prompt": "Move (w|a|s|d): ", "repeats": 0, "final": barred},
    "prompt glued to the ending": {"prompt": "move", "won": "win", "lost": "lose"},
    "words in the prompt": {
        "welcome": "You win if you can. You lose if not.\n",
        "prompt": "Careful, you lose easily! Win? ",
        "repeats": 0,
        "won": "WIN",
        "lost": "LOST",
    },
    "another last map": {"prompt": "> ", "final": revealed},
    "two last maps": {"final": lambda rows: barred(rows) * 2},
    "frames and numbers": {
        "welcome": "| Welcome |\n|         |\n",
        "draw": lambda rows: f" 012\n|{'-' * len(rows[0])}|\n{barred(rows)}| Lives 3 | Bombs 3 |\n",
    },
    "spaced and indented": {"draw": lambda rows: "".join(f"  |{row}| \n\n" for row in rows)},
    "rows that are only mentioned": {"draw": lambda rows: f"Top: |{rows[0]}|\n{barred(rows)}"},
}


@pytest.fixture(scope="module")
def scripts():
    cases = {game: [case for one in CHECKS[game] for case in one.cases] for game in GAMES}
    return [
        (game, script_of(game, case))
        for game in GAMES
        for case in (*cases[game], *list(random_cases(game, b"styles"))[:6])
    ]


@pytest.mark.parametrize("style", STYLES)
def test_no_style_fails_a_right_program(scripts, style):
    for game, script in scripts:
        assert find_fault(script, runner(game, **STYLES[style])(script), "") is None


def test_every_input_ends_its_game(scripts):
    for game, script in scripts:
        assert script_of(game, Case(script.case.rows, script.input)).status != "playing"


@pytest.mark.parametrize("game", GAMES)
def test_a_check_needs_only_earlier_ones(game):
    ids = [check.id for check in CHECKS[game]]
    assert len(set(ids)) == len({str(check.name) for check in CHECKS[game]}) == len(ids)
    for number, check in enumerate(CHECKS[game]):
        assert set(check.needs) <= set(ids[:number])
        assert bool(check.needs) == bool(number)


@pytest.mark.parametrize("game", GAMES)
def test_random_games_are_fixed_and_end_both_ways(game):
    cases = list(random_cases(game))
    assert cases == list(random_cases(game))
    played = [script_of(game, case) for case in cases]
    assert {"won", "lost"} <= {script.status for script in played}
    assert any(turn.refused for script in played for turn in script.turns)


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("You lose, you did not win", "lost"),
        ("You didn't win. Game lost", "lost"),
        ("You lost a life. You win with 1 life left", "won"),
        ("You won!\nLives lost: 2", "won"),
        ("You lost your last life.", "lost"),
        ("You lose. The gophers win!", "lost"),
        ("You lose\nPlay again and maybe you win", "lost"),
        ("Oh no you lose", "lost"),
        ("GAME_WON", "won"),
        ("You lose\nYou win", "won"),
        ("You won't find the window close, winner", "playing"),
    ],
)
def test_the_ending_is_read_as_a_person_would(text, said):
    assert ending(text.splitlines(), [], 0) == said


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("text", ["", "win", "You win\nYou lose", "|+++|\n" * 3 + "win lose"])
def test_a_program_that_plays_nothing_scores_nothing(game, text):
    results = marked(game, lambda *_: Run(text.splitlines()))
    assert failed(results) == ["first_map"]
    assert {one.waits_for for one in list(results.values())[1:]} == {CHECKS[game][0]}


@pytest.mark.parametrize(
    ("words", "check"), [("You win", "lose"), ("lost", "win"), ("win lose", "lose"), ("", "lose")]
)
def test_one_ending_cannot_pass_for_both(words, check):
    assert failed(marked("gopher", runner("gopher", won=words, lost=words))) == [check]


ONE, TWO, LOST = "|1+|\n|++|\n", "|1+|\n|1+|\n", ("0 0", "1 0")
COVERED = "|++|\n|++|\n"


@pytest.mark.parametrize(
    ("moves", "text", "end", "kind", "turn"),
    [
        ((), "0 |++|\n1 |++|", 0, Kind.NO_MAP, 0),
        ((), "|+ +|\n|+ +|", 0, Kind.WRONG_SIZE, 0),
        ((), "|++|\n|++|\n|++|\nYou lose", 0, Kind.WRONG_SIZE, 0),
        ((), "|--|\n|--|", 0, Kind.WRONG_MAP, 0),
        (("0 0",), COVERED + "|1+|", -11, Kind.NO_MAP, 1),
        (("0 0", "0 1"), COVERED + "|GG|\n|GG|\nYou lose", 0, Kind.EARLY_END, 1),
        (("-1 1", "0 0"), COVERED + "|++|\n|+1|\n" + ONE, 0, Kind.WRONG_MAP, 1),
        (("0 0", "0 0", "0 1"), COVERED + ONE * 4 + TWO, 0, Kind.WRONG_MAP, 3),
        (LOST, COVERED + "You lose\n" + ONE, 0, Kind.NO_END, 2),
        (LOST, COVERED + ONE + "You lost a life\n" + ONE, 0, Kind.NO_END, 2),
        (LOST, COVERED + ONE + "You win", 0, Kind.WRONG_END, 2),
        (LOST, COVERED + ONE + "You lose\n" + ONE * 3, 0, Kind.PLAYS_ON, 2),
        (LOST, COVERED + ONE + "You lose", "timeout", Kind.NO_EXIT, 2),
    ],
)
def test_each_kind_of_fault_is_told_apart_and_explained(moves, text, end, kind, turn):
    fault = find_fault(
        script_of("gopher", Case((".*", ".."), moves)), Run(text.split("\n"), end), ""
    )
    assert (fault.kind, fault.turn) == (kind, turn)
    lines = report.failure("gopher", marking.Result(CHECKS["gopher"][0], fault), ["./game"])
    assert lines[-1].count("./game failed-board.txt") == 1


def test_a_legal_move_owes_a_map_even_if_nothing_changed():
    script = script_of("escape", Case(("...", ".TX", "..."), ("c", "c", "w")))
    maps = [barred(turn.view.rows) for turn in script.turns]
    assert maps[1] == maps[2]
    assert find_fault(script, Run("".join(maps).splitlines()), "") is None
    del maps[2]
    assert find_fault(script, Run("".join(maps).splitlines()), "").turn == 2


def test_a_failed_random_game_is_shrunk_named_and_drawn():
    def draw(rows):
        # No named check has a 3 beside a 2.
        return barred(row.replace("32", "33") for row in rows)

    def run(script, *_):
        named = any(script.case in check.cases for check in CHECKS["gopher"])
        return runner("gopher", draw=barred if named else draw)(script)

    results = marked("gopher", run)
    assert failed(results) == ["random"]
    rows, moves = results["random"].fault.script.case
    assert len("".join(rows)) <= 12 and "".join(rows).count("*") == 3 and len(moves) == 2
    text = unstyle("\n".join(report.failure("gopher", results["random"], ["./game"])))
    assert "This looks like “Counting" in text
    assert text.count("^") == 1 and "“3” in place of “2”" in text


def test_a_failure_does_not_shrink_into_another_bug():
    def run(script, *_):
        # It miscounts 4, and crashes on a board that is 2 high.
        text = printed("gopher", script).replace("4", "5")
        return Run(text.splitlines()) if script.layout.height > 2 else Run([], 1)

    fault = marked("gopher", run)["sides"].fault
    assert (fault.kind, fault.found) == (Kind.WRONG_MAP, ("+++", "+5+", "+++"))


def test_a_long_walk_shrinks_to_its_last_steps():
    def run(script, *_):
        # On a large board, it forgets the !.
        text = printed("escape", script)
        return Run((text.replace("!", "#") if script.layout.width > 11 else text).splitlines())

    def only_random(script, *_):
        named = any(script.case.rows == c.rows for one in CHECKS["escape"] for c in one.cases)
        return (runner("escape") if named else run)(script)

    result = marked("escape", only_random)["random"]
    script = result.fault.script
    assert (script.layout.width, script.layout.height, len(script.case.moves)) == (12, 3, 1)
    assert result.suspect.id == "unsafe"


def test_what_the_protocol_does_not_ask_for_earns_only_a_note():
    def run(script, *_):
        if not script.input or "hello" in script.input:
            return Run([], "timeout")
        return runner("gopher")(script)

    for one, count in ((run, 2), (runner("gopher"), 0)):
        marker = Marker("gopher", one, 600)
        results = list(marker.results())
        assert all(result.passed for result in results)
        assert len(report.notes(marker, results)) == count


def test_after_three_timeouts_nothing_more_is_run():
    def run(script, *_):
        hangs = {"!", "+", "4"} & set("".join(script.turns[-1].view.rows))
        return Run([], "timeout") if hangs else runner("escape")(script)

    results = marked("escape", run)
    assert failed(results) == ["unsafe", "life_symbol", "check"]
    assert results["bomb"].out_of_time and not results["bomb"].passed
    assert "took too long" in str(report.summary(list(results.values())))
