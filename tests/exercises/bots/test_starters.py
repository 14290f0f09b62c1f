import subprocess

import pytest

from tests.exercises.bots.players import STARTERS, starter
from tests.support.programs import find_program
from webapp.cli.board_options import different_boards
from webapp.exercises.bots.bot import Bot
from webapp.exercises.bots.offline import play_board, unplayed


def games(command, game, deal, count):
    fields = {"game": game, "preset": "small", "deal": deal, "seed": "yew"}
    ends = [play_board(Bot(command, 60), one) for one in unplayed(different_boards(fields), count)]
    assert [fault for _, fault in ends] == [None] * count
    return [(play.status, play.log) for play, _ in ends]


@pytest.mark.parametrize(("game", "deal"), [("gopher", "tricky"), ("escape", "fair")])
def test_both_starters_make_the_same_moves_and_leave_room_to_improve(game, deal, tmp_path):
    flags = ["-std=c99", "-Wall", "-Wextra", "-Werror", "-o", tmp_path / "bot"]
    subprocess.run([find_program("cc"), *flags, STARTERS / f"{game}_bot.c"], check=True)
    in_c = games([str(tmp_path / "bot")], game, deal, 6)
    assert in_c == games(starter(game), game, deal, 6)
    assert {status for status, _ in in_c} == {"won", "lost"}


def test_the_gopher_starter_wins_every_easy_board():
    assert {status for status, _ in games(starter("gopher"), "gopher", "easy", 8)} == {"won"}
