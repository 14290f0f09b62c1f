"""`burrow bot` with no site. Its figures are compared with those that the site gives."""

import os
import re
import signal
import subprocess
import sys
from math import comb

import psutil
import pytest
from click.testing import CliRunner

from tests.exercises.bots.players import QUITTER, RANDOM, run_bot, shell, starter
from tests.support.coaching import follow_hints
from tests.support.server import ROOT, is_running, wait_until
from webapp.cli.board_options import different_boards
from webapp.cli.bot import bot
from webapp.cli.deal import deal
from webapp.engine import links
from webapp.engine.errors import BadBoard
from webapp.exercises.bots.offline import likely_rates, unplayed

NOTING = 'echo >> "$0"; "$@" | while read -r move; do echo "$move" >> "$0"; echo "$move"; done'


def replayed(player, fields, log):
    """Each game's review by the site, from the moves that the bot printed."""
    games = [moves.splitlines() for moves in log.read_text()[1:].split("\n\n")]
    for board, moves in zip(different_boards(fields), games, strict=False):
        code = links.encode(board)
        view = player.play(player.post("/games", code=code).json, *moves)
        yield code, player.get(f"/games/{view['id']}/review").json


@pytest.mark.parametrize(
    ("game", "deal", "command"),
    [
        ("gopher", "tricky", starter("gopher")),
        ("gopher", "classic", RANDOM),
        ("escape", "fair", RANDOM),
    ],
    ids=["starter", "random digs", "random steps"],
)
def test_the_figures_and_the_loss_are_those_of_the_sites_reviews(
    tmp_path, player, game, deal, command
):
    fields, log = {"game": game, "preset": "small", "deal": deal, "seed": "oak"}, tmp_path / "log"
    options = f"{game} --preset small --deal {deal} --seed oak --count 4"
    done, results = run_bot(tmp_path, options, [*shell(NOTING), log, *command])
    assert (done.returncode, done.stderr) == (0, "")

    reviews = dict(replayed(player, fields, log))
    gambles = [
        (code, review["status"], move)
        for code, review in reviews.items()
        for move in review["moves"]
        if move.get("verdict") in ("needless gamble", "blunder")
    ]
    won = sum(review["status"] == "won" for review in reviews.values())
    moves = sum(len(review["moves"]) for review in reviews.values())
    figures = {"played": 4, "won": won, "gambles": len(gambles), "moves": moves, "faults": []}
    assert figures.items() <= results.items()
    assert f"Wins: {won} of 4 " in done.stdout
    assert f"Needless gambles: {len(gambles)} in {moves} moves" in done.stdout

    code, _, move = next(one for one in gambles if one[1] == "lost" and one[2]["harmed"])
    assert f"was game {list(reviews).index(code) + 1}. At move {move['turn']}," in done.stdout
    assert f'It played "{move["move"]}"' in done.stdout
    assert f"burrow play {code}\n" in done.stdout and f"/b/{code}\n" in done.stdout


def test_a_quitter_wins_nothing_where_the_coach_wins_what_its_hints_do(tmp_path, player):
    size = {"width": "6", "height": "6", "gophers": "7", "deal": "classic", "seed": "elm"}
    options = " ".join(f"--{name} {value}" for name, value in size.items())
    done, results = run_bot(tmp_path, f"gopher {options} --count 6", QUITTER)
    views = [
        player.post("/games", code=start.code).json
        for start in unplayed(different_boards({"game": "gopher", **size}), 6)
    ]
    hinted = sum(follow_hints(player, view)["status"] == "won" for view in views)
    assert 0 < hinted < 6
    figures = {"played": 6, "won": 0, "gambles": 0, "moves": 0, "coach_won": hinted}
    assert done.returncode == 0 and figures.items() <= results.items()
    assert [fault["kind"] for fault in results["faults"]] == ["exit"] * 6
    assert done.stdout.count("ends here") == 1
    assert "An early exit ended games 1, 2, 3, 4, 5 and 6." in done.stdout


def test_the_seed_that_was_drawn_repeats_the_run_and_is_kept_from_the_bot(tmp_path):
    spy = shell('head -11 >&2; echo "$0 $*" >&2; env >&2')
    first, results = run_bot(tmp_path, "gopher --count 2", spy)
    assert f"give --seed {results['seed']}\n" in first.stdout
    again, _ = run_bot(tmp_path, "gopher --count 2 --seed a-secret", spy)
    assert again.stderr.startswith("10 10 10\n|"), "debug prints reach the terminal"
    assert "a-secret" not in again.stderr
    assert re.search(r"burrow play (\w+)", again.stdout)[1] not in again.stderr
    assert run_bot(tmp_path, f"gopher --count 2 --seed {results['seed']}", spy)[0].stdout == (
        first.stdout
    )


def test_the_boards_are_those_of_deal_less_any_that_the_opening_clears():
    size = {"width": "5", "height": "5", "gophers": "2", "seed": "ash"}
    options = [f"--{name}={value}" for name, value in size.items()]
    dealt = CliRunner().invoke(deal, ["gopher", *options, "--count=40"]).output.strip()
    starts = unplayed(different_boards({"game": "gopher", **size}), 10)
    places = [dealt.split("\n\n").index(start.layout.text) for start in starts]
    assert places == sorted(places) and places[-1] >= 10
    assert {start.status for start in starts} == {"playing"}
    with pytest.raises(BadBoard):
        unplayed(different_boards({"game": "gopher", **size, "gophers": "16"}), 1)


def test_running_out_of_energy_is_an_avoidable_loss_only_where_the_coach_wins(tmp_path):
    checking = shell("yes c | head -200")
    done, results = run_bot(
        tmp_path, "escape --preset small --deal logic --count 1 --seed 1", checking
    )
    assert results["coach_won"] == 1 and "too little energy" in done.stdout
    done, results = run_bot(tmp_path, "escape --preset small --count 1 --seed LOST", checking)
    assert results["coach_won"] == 0 and "no avoidable loss" in done.stdout


def test_the_margin_of_error_is_wilsons_and_covers_the_true_rate():
    # Each end is the rate from which the count lies 1.96 standard deviations away.
    for end in likely_rates(62, 100):
        assert abs(62 - 100 * end) == pytest.approx(1.96 * (100 * end * (1 - end)) ** 0.5, 1e-3)
    assert (likely_rates(0, 20)[0], likely_rates(20, 20)[1]) == (0, 1)
    for rate in (0.05, 0.3, 0.5, 0.9):
        intervals = {won: likely_rates(won, 100) for won in range(101)}
        covered = [won for won, (low, high) in intervals.items() if low <= rate <= high]
        chance = sum(comb(100, won) * rate**won * (1 - rate) ** (100 - won) for won in covered)
        assert 0.93 < chance < 0.97


@pytest.mark.parametrize(
    ("options", "status", "words"),
    [
        ("chess -- true", 2, "'chess' is not one of"),
        ("gopher", 2, "Missing argument"),
        ("gopher --count 0 -- true", 2, "--count"),
        ("gopher --timeout nan -- true", 2, "a number of seconds"),
        ("gopher --json /no/such/folder/file -- true", 2, "--json"),
        ("gopher --preset huge -- true", 1, "no preset called"),
        ("gopher --seat 22222 -- true", 2, "give both --site URL and --seat CODE"),
        ("gopher --assignment 1 -- true", 2, "give both"),
        ("gopher --site http://x --seat 2 --seed 1 -- true", 2, "Leave out --seed"),
        ("gopher --site localhost:8000 --seat 2 -- true", 1, "such as http://"),
    ],
)
def test_a_bad_option_is_named(options, status, words):
    result = CliRunner().invoke(bot, options)
    assert result.exit_code == status and words in result.output


def test_a_program_that_cannot_start_ends_the_run(tmp_path):
    done, results = run_bot(tmp_path, "gopher --count 1 --seed 1", [tmp_path / "nothing"])
    assert (done.returncode, results) == (2, None) and "cannot be started" in done.stderr


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM, signal.SIGHUP])
def test_a_signal_to_its_whole_group_ends_it_and_leaves_nothing_running(tmp_path, number):
    started = tmp_path / "started"
    options = ["gopher", "--seed=1", "--count=2", "--timeout=600"]
    waiting = shell(f"touch {started}; exec sleep 600")
    with subprocess.Popen(
        [sys.executable, "-m", "webapp", "bot", *options, "--", *waiting],
        cwd=ROOT,
        stdout=subprocess.DEVNULL,
        start_new_session=True,
        # A test run in the background has inherited that these are ignored.
        preexec_fn=lambda: signal.signal(number, signal.SIG_DFL),
    ) as run:
        try:
            wait_until(started.exists)
            family = psutil.Process(run.pid).children()
            wait_until(lambda: all(one.status() == psutil.STATUS_SLEEPING for one in family))
            os.killpg(run.pid, number)
            assert run.wait(60) == 128 + number
        finally:
            run.kill()
    wait_until(lambda: not any(map(is_running, family)))


def test_the_command_needs_neither_flask_nor_sqlalchemy():
    without = "import sys; sys.modules.update(flask=None, sqlalchemy=None)"
    script = f"{without}; import webapp.cli.bot_runs"
    assert subprocess.run([sys.executable, "-c", script], cwd=ROOT).returncode == 0
