import subprocess
import sys

from tests.support.server import ROOT


def test_the_example_wins_a_game_with_only_the_standard_library(shared_server):
    bot = [sys.executable, "-I", "-S", ROOT / "docs/examples/http_bot.py", shared_server.url, "oak"]
    output = subprocess.run(bot, capture_output=True, text=True, check=True).stdout
    assert output.startswith("dig ")
    assert f"The bot won. Try its board: {shared_server.url}/b/" in output
