"""The commands speak the language of the environment."""

import pytest
from click.testing import CliRunner

from tests.support.languages import in_spanish
from tests.support.programs import burrow
from webapp.cli import main

UNSET = dict.fromkeys(("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"))


@pytest.mark.parametrize(
    ("variables", "spanish"),
    [
        ({}, False),
        ({"LANG": "es_MX.UTF-8"}, True),
        ({"LANG": "es@euro", "LANGUAGE": ""}, True),
        ({"LANG": "es_ES", "LC_MESSAGES": "C"}, False),
        ({"LC_MESSAGES": "en_US", "LC_ALL": "es_AR"}, True),
        ({"LC_ALL": "en_GB.UTF-8", "LANGUAGE": "tlh:es:en"}, True),
        ({"LC_ALL": "es_ES", "LANGUAGE": "en:es"}, False),
        ({"LANG": "tlh"}, False),
    ],
)
def test_the_first_variable_that_is_set_decides(variables, spanish):
    output = CliRunner().invoke(main, ["play", "gopher"], input="", env=UNSET | variables).output
    assert output.splitlines()[-1] == (in_spanish("Goodbye.") if spanish else "Goodbye.")


def test_moves_and_maps_stay_the_same(tmp_path):
    def play(language):
        command, moves = ["play", "escape", "--layout", str(board)], "check\nup\ndown\nright\n"
        output = CliRunner().invoke(main, command, input=moves, env={"LANGUAGE": language}).output
        return [line for line in output.splitlines() if line.endswith("|")], output

    board = tmp_path / "board.txt"
    board.write_text("...\n.TX\n...")
    (maps, english), (mapas, spanish) = play("en"), play("es")
    assert maps == mapas and len(maps) == 15
    assert "You win!" in english and "You win!" not in spanish


def test_help_and_errors_are_translated_too(tmp_path):
    shown = " ".join(burrow("deal", "--help", LANGUAGE="es").stdout.split())
    assert in_spanish("How many layouts.") in shown
    english, spanish = (
        burrow("backup", tmp_path / "copy", "--data", tmp_path, LANGUAGE=tag)
        for tag in ("en", "es")
    )
    assert spanish.returncode == 1 and "Traceback" not in spanish.stderr
    assert english.stderr != spanish.stderr


@pytest.mark.parametrize("encoding", ["ascii", "cp437"])
@pytest.mark.parametrize("command", ["--help", "serve --help", "play chess"])
def test_a_terminal_with_few_letters_still_gets_an_answer(command, encoding):
    done = burrow(*command.split(), LANGUAGE="es", PYTHONIOENCODING=encoding)
    assert done.stdout + done.stderr and "Traceback" not in done.stderr
