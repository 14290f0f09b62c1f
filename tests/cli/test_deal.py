import pytest
from click.testing import CliRunner

from webapp.cli.deal import deal
from webapp.engine.board import layout_of
from webapp.engine.catalog import GAMES
from webapp.engine.fields import read_board


def run(command):
    return CliRunner().invoke(deal, command)


def layouts(command):
    result = run(command)
    assert result.exit_code == 0, result.output
    return result.stdout.removesuffix("\n").split("\n\n")


@pytest.mark.parametrize("game", GAMES)
def test_layouts_differ_and_paste_as_layouts(game):
    texts = layouts(f"{game} --count 5")
    assert len(set(texts)) == 5
    assert [GAMES[game].read_layout(text).text for text in texts] == texts


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("kind", ["fair", "classic"])
def test_a_seed_repeats_and_its_board_comes_first(game, kind):
    command = f"{game} --deal {kind} --seed Owls --count 3"
    board = read_board({"game": game, "deal": kind, "seed": "owls"}, b"")
    assert layouts(command) == layouts(command)
    assert layouts(command)[0] == layout_of(board).text


def test_without_a_seed_each_run_is_new():
    assert layouts("gopher --preset medium") != layouts("gopher --preset medium")


def test_a_custom_size():
    (text,) = layouts("gopher --width 7 --height 5 --gophers 4")
    assert [len(row) for row in text.split("\n")] == [7] * 5
    assert (text.count("*"), text.count("S")) == (4, 1)


def test_asking_for_more_layouts_than_exist_ends_with_an_error():
    result = run("gopher --width 5 --height 5 --gophers 16 --deal classic --count 10")
    assert result.exit_code == 1
    assert "only 9 different layouts" in result.stderr


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("chess", "gopher or escape"),
        ("gopher --preset huge", "small, medium, expert"),
        ("gopher --deal kind", "fair or classic"),
        ("gopher --width 5", "height is missing"),
        ("gopher --width 5 --height 5 --gophers 17", "1 to 16 gophers"),
        ("gopher --count 0", "--count"),
    ],
)
def test_bad_options_name_the_cause(command, cause):
    result = run(command)
    assert result.exit_code != 0
    assert cause in result.stderr
    assert not result.stdout
