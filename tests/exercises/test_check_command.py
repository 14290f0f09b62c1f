"""`burrow check` with real processes."""

import json
import os
import pty
import shutil
import signal
import subprocess
import sys
import time
from pathlib import Path

import psutil
import pytest
from click.testing import CliRunner

from webapp.cli import main
from webapp.exercises.checks import marking
from webapp.exercises.checks.catalog import CHECKS

ROOT = Path(__file__).parents[2]
BURROW = [sys.executable, "-m", "webapp"]
# It passes the first check, and no other.
FIRST_MAP = """import sys
for row in open(sys.argv[1]).read().split():
    print("|" + "+" * len(row) + "|", flush=True)
"""


@pytest.fixture
def check(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def run(source, *options, shrinking=False):
        monkeypatch.setattr(marking, "SHRINK_SECONDS", 600 if shrinking else 0)
        Path("my game.py").write_text(source)
        command = [sys.executable, "-S", "my game.py"]
        arguments = ["check", "gopher", "--json", "out.json", *options, "--", *command]
        result = CliRunner().invoke(main, arguments, catch_exceptions=False)
        return result, json.loads(Path("out.json").read_text())

    return run


def test_one_cause_is_shown_and_its_command_repeats_it(check):
    result, saved = check(FIRST_MAP * 2, shrinking=True)
    assert result.exit_code == 1
    assert [test["name"] for test in saved["tests"]] == [str(c.name) for c in CHECKS["gopher"]]
    first, second, *others = saved["tests"]
    assert (first["score"], first["max_score"], second["score"], saved["score"]) == (1, 1, 0, 1)
    assert all(not one["score"] and second["name"] in one["output"] for one in others)
    assert "Layout, 2 × 2" in second["output"] and "same as the map before" in second["output"]
    assert result.output.count("FAIL") == 1
    assert not {"\x1b", "\r"} & set(result.output + second["output"])
    command = second["output"].splitlines()[-1]
    assert command.strip() in result.output
    assert subprocess.check_output(command, shell=True, text=True) == "|++|\n" * 4


@pytest.mark.parametrize(
    ("source", "words"),
    [
        ("1 / 0", "ZeroDivisionError"),
        ("import os; os.kill(os.getpid(), 9)", "killed by a signal"),
        ("while True: print('spam ' * 99)", "printed over 2,000,000 bytes"),
        (r"import os; os.write(1, bytes(range(256)) + b'\x1b[2J\x1b')", "not text"),
    ],
)
def test_a_broken_program_gets_a_clear_result(check, source, words):
    result, saved = check(source, "--timeout", "60")
    assert (result.exit_code, saved["score"]) == (1, 0)
    assert words in " ".join(result.output.split())
    assert result.output.replace("\n", "").isprintable()


def test_a_hang_is_stopped(check):
    result, _ = check("import time; time.sleep(99)", "--timeout", "1")
    assert result.exit_code == 1 and "ran out of time" in result.output


def test_what_follows_the_last_needed_map_is_not_judged(check):
    source = FIRST_MAP + "import time\nif len(sys.stdin.readlines()) == 1: time.sleep(99)"
    _, saved = check(source, "--timeout", "60")
    assert saved["score"] == 1


def test_a_child_left_behind_is_told_of(check):
    result, saved = check(FIRST_MAP + "import subprocess; subprocess.Popen(['sleep', '99'])")
    assert saved["score"] == 1
    assert "child process" in result.output and "child process" in saved["output"]


@pytest.mark.parametrize("command", [["./nothing"], [sys.executable, "nothing.py"]])
def test_a_program_that_cannot_start_still_gets_results(tmp_path, command):
    file = tmp_path / "out.json"
    result = CliRunner().invoke(main, ["check", "escape", "--json", str(file), "--", *command])
    assert result.exit_code == 2 and "nothing" in result.stderr
    tests = json.loads(file.read_text())["tests"]
    assert len(tests) == len(CHECKS["escape"])
    assert all(test["score"] == 0 and "nothing" in test["output"] for test in tests)


def test_a_bad_results_file_is_refused_before_any_check(tmp_path):
    result = CliRunner().invoke(main, ["check", "gopher", "--json", str(tmp_path), "--", "true"])
    assert (result.exit_code, result.stdout) == (2, "")
    assert "cannot be written" in result.stderr


def test_the_help_says_that_it_is_no_sandbox():
    assert "not a sandbox" in CliRunner().invoke(main, ["check", "--help"]).output


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_a_stopped_check_leaves_nothing_running(tmp_path, number):
    os.mkfifo(pipe := tmp_path / "pids")
    source = f"""import os, subprocess
child = subprocess.Popen(["sleep", "99"], start_new_session=True)
with open({str(pipe)!r}, "w") as pipe: print(os.getpid(), child.pid, file=pipe)
child.wait()"""
    with subprocess.Popen(
        [*BURROW, "check", "gopher", "--timeout", "99", "--", sys.executable, "-S", "-c", source],
        cwd=ROOT,
        # A test run in the background would pass on its deafness to Ctrl-C.
        preexec_fn=lambda: signal.signal(number, signal.SIG_DFL),
    ) as checker:
        started = [psutil.Process(int(pid)) for pid in pipe.read_text().split()]
        checker.send_signal(number)
        assert checker.wait(60) == 128 + number

    def alive(process):
        try:
            return process.status() != psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return False

    deadline = time.monotonic() + 30
    while any(map(alive, started)) and time.monotonic() < deadline:
        time.sleep(0.01)
    assert not any(map(alive, started))


@pytest.mark.parametrize("no_color", ["", "1"])
def test_a_terminal_gets_progress_and_colour(no_color):
    ours, theirs = pty.openpty()
    command = [*BURROW, "check", "gopher", "--", "true"]
    environment = os.environ | {"NO_COLOR": no_color}
    with subprocess.Popen(command, cwd=ROOT, env=environment, stdout=theirs):
        shown = b""
        while b"Start with" not in shown:
            shown += os.read(ours, 65536)
    os.close(ours)
    os.close(theirs)
    assert b"Running check 1 of" in shown
    assert (b"\x1b[" in shown) != bool(no_color)


def test_the_autograder_marks_a_submission_without_the_site(tmp_path):
    for folder in ("submission", "results", "venv/bin"):
        (tmp_path / folder).mkdir(parents=True)
    burrow = tmp_path / "venv/bin/burrow"
    burrow.write_text(
        f"#!{sys.executable}\nimport sys\nsys.path.insert(0, {str(ROOT)!r})\n"
        "sys.modules['flask'] = sys.modules['sqlalchemy'] = None\n"
        "from webapp.cli import main\nmain()"
    )
    burrow.chmod(0o755)
    shutil.copy(ROOT / "docs/examples/autograder/run_autograder", tmp_path)
    (tmp_path / "submission/gopher.py").write_text(FIRST_MAP)
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    subprocess.run(tmp_path / "run_autograder", check=True, env=os.environ | {"PATH": path})
    assert json.loads((tmp_path / "results/results.json").read_text())["score"] == 1
