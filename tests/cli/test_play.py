import os
import re
import shlex
import signal
import subprocess
import sys
from pathlib import Path

import pytest
from click.testing import CliRunner

from webapp.cli.play import play
from webapp.cli.terminal import GAME_LOOPS
from webapp.engine import gopher
from webapp.engine.catalog import GAMES
from webapp.engine.fields import read_board
from webapp.engine.playthrough import begin

ROOT = Path(__file__).parents[2]
COMMAND = [sys.executable, "-c", "from webapp.cli.play import play; play()"]
FIELD = "...\n...\n..*\n"


def run(command, *moves):
    result = CliRunner().invoke(play, command, input="".join(f"{move}\n" for move in moves))
    assert result.exit_code == 0, result.output
    return result.stdout


@pytest.fixture
def drawn(tmp_path):
    def arguments(game, text, encoding="utf-8"):
        (tmp_path / "board.txt").write_bytes(text.encode(encoding))
        return [game, "--layout", str(tmp_path / "board.txt")]

    return arguments


def test_every_game_has_a_loop():
    assert GAME_LOOPS.keys() == GAMES.keys()


def test_the_manual_shows_real_output(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    manual = (ROOT / "docs/terminal.md").read_text(encoding="utf-8")
    games = 0
    for command, shown in re.findall(r"```console\n\$ (.*?)\n(.*?)```", manual, re.DOTALL):
        words = shlex.split(command)
        if words[0] == "cat":
            Path(words[1]).write_text(shown)
        else:
            assert run(words[2:], *re.findall("^> (.*)", shown, re.MULTILINE)) == shown
            games += 1
    assert games == 4


def test_a_copied_map_reads_back_with_the_text_around_it():
    output = run("gopher --preset expert --seed owls")
    board = read_board({"game": "gopher", "preset": "expert", "seed": "owls"}, b"")
    assert gopher.read_map(output, 99).rows == begin(board).view().rows
    assert "\n              11111111112222222222\n    0123456789012" in output
    assert "\n15 |" in output


@pytest.mark.parametrize("form", ["{}", "http://school.example:8000/b/{}", " {} "])
def test_a_link_gives_its_board(form):
    code = begin(read_board({"game": "gopher", "seed": "owls"}, b"")).code
    assert run([form.format(code.upper())]) == run("gopher --seed owls")


def test_the_deal_can_be_chosen():
    expert = "gopher --preset expert --seed owls"
    assert run(f"{expert} --deal classic") != run(f"{expert} --deal fair") == run(expert)


def test_the_longest_escape_game_and_endless_mistyping_fit_the_stack(drawn):
    board = "\n".join(["T" + "+" * 9 + "." * 19 + "X", *["." * 30] * 19])
    output = run(drawn("escape", board), *["oops"] * 3000, *"d" * 9, *"c" * 700)
    assert "Turn 612 " in output
    assert "Turn 613 " not in output
    assert "You lose." in output


@pytest.mark.parametrize("game", GAMES)
def test_help_and_quit_cost_nothing(game):
    output = run([game], "help", "QUIT", "never read")
    assert "Map: " in output
    assert "Turn 1" not in output
    assert output.endswith("> QUIT\nGoodbye.\n")


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"]
)
def test_layout_files_as_windows_saves_them(drawn, encoding):
    clean = run(drawn("gopher", FIELD), "0 0")
    assert run(drawn("gopher", "...\r\n…\r\n..*\r\n", encoding), "0 0") == clean
    assert "You win!" in clean


@pytest.mark.parametrize(
    ("text", "cause"),
    [("..*\n..", "Line 2 has 2 cells"), ("\x89PNG\xff", "Line 1"), ("." * 999_999, "too long")],
    ids=["ragged", "binary", "huge"],
)
def test_a_bad_layout_file_names_the_cause(drawn, text, cause):
    result = CliRunner().invoke(play, drawn("gopher", text, "latin-1"))
    assert result.exit_code == 1
    assert cause in result.stderr


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("chess", "gopher or escape"),
        ("http://school.example/b/4000", "damaged or cut off"),
        ("http://school.example/b/4000 --seed 1", "Leave out --seed"),
        ("gopher --layout - --preset small", "Leave out --preset"),
        ("gopher --layout missing.txt", "missing.txt"),
    ],
)
def test_bad_arguments_name_the_cause(command, cause):
    result = CliRunner().invoke(play, command)
    assert result.exit_code != 0
    assert cause in result.stderr


@pytest.mark.parametrize("encoding", ["ascii", "utf-8"])
def test_undecodable_input_on_any_terminal(encoding):
    result = subprocess.run(
        [*COMMAND, "escape"],
        input=b"\xff\xfe\x00\n" + "上\ncheck\n".encode(),
        env=os.environ | {"PYTHONIOENCODING": encoding},
        capture_output=True,
        cwd=ROOT,
    )
    assert (result.returncode, result.stderr) == (0, b"")
    assert result.stdout.count(b"is not an action") == 2
    assert b"Turn 1 " in result.stdout


@pytest.mark.skipif(sys.platform == "win32", reason="sends a POSIX signal")
def test_ctrl_c_is_a_clean_exit():
    with subprocess.Popen(
        [*COMMAND, "escape"],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        cwd=ROOT,
        # A test run in the background would pass on its deafness to Ctrl-C.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as game:
        next(line for line in game.stdout if line.startswith(b"Actions"))
        game.send_signal(signal.SIGINT)
        assert game.wait(timeout=30) == 0
        assert game.stdout.read().endswith(b"Goodbye.\n")
