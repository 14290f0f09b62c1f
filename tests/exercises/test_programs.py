"""`burrow check` on programs that were written from the handouts alone, and on bugs put in them."""

import io
import json
import shutil
import subprocess
import sys
import tomllib
import traceback
from contextlib import redirect_stdout
from functools import partial
from importlib import import_module
from pathlib import Path

import pytest
from click.testing import CliRunner

from webapp.cli import main
from webapp.exercises.checks import marking
from webapp.exercises.checks.runs import Run

PROGRAMS = Path(__file__).with_name("programs")
BUGS = tomllib.loads((PROGRAMS / "bugs.toml").read_text())


@pytest.fixture(autouse=True)
def scratch(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(marking, "SHRINK_SECONDS", 0)


def check(name, source):
    """The command's result, and the tests in its JSON."""
    Path(name).write_text(source)
    game, language = name.split(".")
    command = [sys.executable, "-S", name]
    if language == "c":
        if not shutil.which("cc"):
            pytest.skip("There is no C compiler.")
        subprocess.run(["cc", "-w", "-o", game, name], check=True)
        command = [f"./{game}"]
    arguments = ["check", game, "--json", "results.json", "--timeout", "60", "--", *command]
    result = CliRunner().invoke(main, arguments, catch_exceptions=False)
    return result, json.loads(Path("results.json").read_text())["tests"]


def run_here(code, command, script, seconds, enough):
    """Plays a Python program in this process, since thousands of new ones would take a minute."""
    Path("layout.txt").write_text("".join(f"{row}\n" for row in script.case.rows))
    errors = []
    with pytest.MonkeyPatch.context() as patch, redirect_stdout(io.StringIO()) as printed:
        patch.setattr(sys, "argv", [command[-1], "layout.txt"])
        patch.setattr(sys, "stdin", io.StringIO("".join(f"{line}\n" for line in script.input)))
        try:
            exec(code, {})
        except Exception as error:
            errors = traceback.format_exception_only(error)
    return Run(printed.getvalue().splitlines(), 1 if errors else 0, errors)


@pytest.mark.parametrize("name", ["gopher.py", "gopher.c", "escape.py", "escape.c"])
def test_a_right_program_passes(name):
    result, tests = check(name, (PROGRAMS / name).read_text())
    assert result.exit_code == 0, result.output
    assert {test["score"] for test in tests} == {1}


@pytest.mark.parametrize(("name", "bug"), [(name, bug) for name in BUGS for bug in BUGS[name]])
def test_a_bug_fails_only_the_check_that_names_it(name, bug, monkeypatch):
    right, wrong, expected = BUGS[name][bug]
    source = (PROGRAMS / name).read_text()
    assert source.count(right) == 1
    source = source.replace(right, wrong)
    if name.endswith(".py"):
        runner = partial(run_here, compile(source, name, "exec"))
        monkeypatch.setattr(import_module("webapp.cli.check"), "run_command", runner)
    result, tests = check(name, source)
    assert result.exit_code == 1
    assert result.output.count("FAIL") == 1, result.output
    cause, *waiting = (test for test in tests if not test["score"])
    assert cause["name"].replace("’", "'") == expected
    assert all(cause["name"] in test["output"] for test in waiting)
