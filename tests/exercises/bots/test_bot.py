"""What a bot is sent, and each way in which it can fail."""

import psutil
import pytest

from tests.exercises.bots.players import QUITTER, python, shell
from tests.support.server import is_running
from webapp.engine.board import Drawn
from webapp.engine.catalog import GAMES
from webapp.engine.playthrough import advance, begin, read_move
from webapp.exercises.bots import bot as bots
from webapp.exercises.bots.bot import Bot
from webapp.exercises.bots.protocol import Sight

LAYOUTS = {"gopher": "S..*.\n.....\n*....", "escape": "T#..\n....\n..X."}
LONG = 60


@pytest.fixture(autouse=True)
def patience(monkeypatch):
    monkeypatch.setattr(bots, "_SECONDS_TO_LEAVE", LONG)


def play(bot, game="gopher", after_move=lambda: None):
    plays = [begin(Drawn(game, GAMES[game].read_layout(LAYOUTS[game])))]

    def move(text):
        plays.append(advance(plays[-1], read_move(plays[-1], text), now=0))
        after_move()
        return Sight.of_view(game, plays[-1].view())

    return bot.play(Sight.of_view(game, plays[0].view()), move), plays[-1]


def test_a_gopher_bot_is_sent_each_turn_and_then_the_end_of_its_input(tmp_path):
    script = f"printf '3 2\\r\\n4 0\\n'; cat > {tmp_path}/sent; echo closed >> {tmp_path}/sent"
    fault, end = play(Bot(shell(script), LONG))
    assert (fault, end.status) == (None, "won")
    assert (tmp_path / "sent").read_text() == (
        "5 3 2\n|001++|\n|111++|\n|+++++|\n5 3 2\n|001++|\n|11111|\n|+1000|\nclosed\n"
    )


def test_an_escape_bot_is_sent_its_place_and_its_counters(tmp_path):
    fault, end = play(Bot(shell(f"printf 'd\\nw\\nd\\n'; cat > {tmp_path}/sent"), LONG), "escape")
    assert (fault, end.status) == (None, "won")
    assert (tmp_path / "sent").read_text() == (
        "4 3 0 0 3 3 12\n|T? ?|\n|?   |\n|?   |\n"
        "4 3 1 0 2 3 11\n|E!? |\n| ?  |\n| ?  |\n"
        "4 3 1 2 2 3 10\n|E#  |\n| ?  |\n|?T? |\n"
    )


@pytest.mark.parametrize(
    ("command", "kind", "words"),
    [
        (shell("echo 0 0; cat"), "illegal_move", "0 0 is already explored"),
        (shell("echo 9 9; cat"), "illegal_move", "off the board"),
        (shell("echo thinking; cat"), "illegal_move", "Send debug prints to stderr"),
        (shell("printf '\\377\\007\\n'; cat"), "illegal_move", "“\ufffd\ufffd”"),
        (shell("echo 1 2; exit 3"), "crash", "exit status 3"),
        (shell("kill -SEGV $$"), "crash", "Segmentation fault"),
        (QUITTER, "exit", "before the game was over"),
        (["cat", "/dev/zero"], "flood", "without end"),
        (
            shell("yes 'flag 4 2\nunflag 4 2' | head -99"),
            "endless",
            "50 moves in a row with no dig",
        ),
    ],
)
def test_a_fault_ends_the_game_and_names_its_cause(command, kind, words):
    fault, end = play(Bot(command, LONG))
    assert (fault.kind, end.status) == (kind, "playing")
    assert words in str(fault.message)
    assert fault.sight.rows == end.view().rows


def test_an_escape_bot_that_only_checks_loses_by_the_rules():
    fault, end = play(Bot(shell("yes c | head -99"), LONG), "escape")
    assert (fault, end.status, end.turn) == (None, "lost", 12 + 3)


def test_a_move_that_was_not_flushed_is_told_from_silence():
    fault, _ = play(Bot(python("-c", "import sys; print('1 2'); sys.stdin.read()"), 0.01))
    assert fault.kind == "not_flushed" and "fflush(stdout)" in str(fault.message)


def test_a_move_with_no_newline_is_named():
    bot = Bot(shell("printf '1 2\\n3 2'; cat > /dev/null"), LONG)
    fault, _ = play(bot, after_move=lambda: setattr(bot, "seconds", 0.01))
    assert fault.kind == "no_newline" and "“3 2”" in str(fault.message)


def test_each_silence_halves_the_wait_unless_a_limit_was_given(monkeypatch):
    for name, seconds in {"SECONDS": 0.08, "_FEWEST_SECONDS": 0.02, "_SECONDS_TO_LEAVE": 0}.items():
        monkeypatch.setattr(bots, name, seconds)

    def waits(bot):
        return [str(play(bot)[0].message).split()[6] for _ in range(4)]

    assert waits(Bot(["sleep", "600"])) == ["0.08", "0.04", "0.02", "0.02"]
    assert waits(Bot(["sleep", "600"], 0.01)) == ["0.01"] * 4


def test_a_bot_that_stays_after_its_game_is_ended(tmp_path, monkeypatch):
    monkeypatch.setattr(bots, "_SECONDS_TO_LEAVE", 0)
    script, seen = f"echo $$ > {tmp_path}/pid; printf '3 2\\n4 0\\n'; exec sleep 600", []
    fault, _ = play(
        Bot(shell(script), LONG),
        after_move=lambda: seen.append(psutil.Process(int((tmp_path / "pid").read_text()))),
    )
    assert fault is None and not is_running(seen[0])
