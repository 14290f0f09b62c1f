"""Every word that the terminal games print comes from a message, so it can be translated."""

import re
from gettext import NullTranslations

import pytest
from click.testing import CliRunner

from webapp.cli.play import play
from webapp.engine.catalog import GAMES
from webapp.sentences import Language, speaking

FIELD = "..*/.../..*"
CAVE = "...../.T#X./....."
# A map's rows, the echo of what was typed, and the prefix that click gives an error.
NOT_PROSE = re.compile(r"^ *\d+ \|.*\|$|^> .*$|^Error: ", re.MULTILINE)
# The terminal has no walks.
OF_A_WALK = {"walked", "stopped_by_unsafe", "stopped_by_energy"}

GAMES_PLAYED = [
    ("gopher", FIELD, ["0 0", "flag 2 0", "chord 1 0", "2 1"], "You win!"),
    ("gopher", FIELD, ["flag 1 1", "unflag 1 1", "1 1", "2 0"], "You lose."),
    ("gopher", "S../.../..*", [], "You win!"),
    ("gopher", FIELD, ["help", "", "jump", "9 9", "1" * 300, "quit"], "Goodbye."),
    ("gopher", FIELD, ["chord 0 0", "unflag 0 0", "f 0 0", "f 0 0", "0 0"], "Unflag it"),
    ("gopher", FIELD, ["0 0", "0 0", "chord 1 1", "chord 0 0"], "nothing left"),
    ("escape", ".+./.TX/...", ["c", "b", "w", "s", "d"], "You win!"),
    ("escape", CAVE, ["d", "c", "a", "d", "a", "d"], "You lose."),
    ("escape", CAVE, ["c"] * 18, "last life"),
    ("escape", CAVE, ["help", "", "jump", "b", "b", "b", "b", "quit"], "no bombs"),
]


class Marking(NullTranslations):
    def gettext(self, message):
        return f"<<{message}>>"

    def ngettext(self, one, many, count):
        return self.gettext(one if count == 1 else many)


def run(arguments, moves=()):
    with speaking(Language("en_GB", Marking())):
        return CliRunner().invoke(play, arguments, input="".join(f"{m}\n" for m in moves)).output


def unmarked_words(output):
    text, removed = NOT_PROSE.sub("", output), 1
    while removed:
        text, removed = re.subn("<<[^<>]*>>", "", text)
    return re.findall(r"[^\W\d]+", text)


@pytest.fixture
def drawn(tmp_path):
    def arguments(game, rows):
        (tmp_path / "board.txt").write_text(rows.replace("/", "\n"))
        return [game, "--layout", str(tmp_path / "board.txt")]

    return arguments


def test_a_stray_word_is_found():
    assert unmarked_words("<<One <<two>>\nthree.>> 4 five\n0 |+F|\n> six") == ["five"]


@pytest.mark.parametrize(("game", "rows", "moves", "ending"), GAMES_PLAYED)
def test_a_game_prints_only_messages(drawn, game, rows, moves, ending):
    output = run(drawn(game, rows), moves)
    assert ending in output
    assert unmarked_words(output) == []


@pytest.mark.parametrize("game", GAMES)
def test_those_games_meet_every_event(drawn, monkeypatch, game):
    sentences, met = GAMES[game].EVENT_SENTENCES, set()

    class Watched(dict):
        def __getitem__(self, name):
            met.add(name)
            return sentences[name]

    monkeypatch.setattr(GAMES[game], "EVENT_SENTENCES", Watched(sentences))
    for name, rows, moves, _ in GAMES_PLAYED:
        run(drawn(name, rows), moves)
    assert met == sentences.keys() - OF_A_WALK


@pytest.mark.parametrize(
    "command",
    [
        "chess",
        "http://school.example/b/4000",
        "gopher --preset huge",
        "gopher --deal kind",
        "gopher --width 5",
        "gopher --width five --height 5 --gophers 1",
        "gopher --width 4 --height 5 --gophers 1",
        "gopher --width 5 --height 5 --gophers 17",
        "escape --width 5",
    ],
)
def test_a_refused_option_prints_only_messages(command):
    output = run(command)
    assert output.startswith("Error: ")
    assert unmarked_words(output) == []


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("rows", ["", ".", "...", ".../..", "?", ".../.../...", "TXX/.../..."])
def test_a_refused_layout_prints_only_messages(drawn, game, rows):
    output = run(drawn(game, rows))
    assert output.startswith("Error: ")
    assert unmarked_words(output) == []
