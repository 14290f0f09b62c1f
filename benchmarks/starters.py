"""How often the starter bots win boards of each level, beside the coach's hints.

Run `python -m benchmarks.starters [--games N]`.
"""

import argparse
import random
import runpy
from collections.abc import Callable
from pathlib import Path

from webapp.coach.catalog import COACHES
from webapp.engine.board import Dealt
from webapp.engine.catalog import GAMES
from webapp.engine.grid import Cell
from webapp.engine.playthrough import Playthrough, advance, begin, read_move
from webapp.engine.protocol import Deal, Move, View

EXAMPLES = Path(__file__).parents[1] / "docs" / "examples"
BOARDS: list[tuple[str, str, tuple[Deal, ...]]] = [
    ("gopher", "small", ("easy", "tricky", "hard", "fair", "classic")),
    ("gopher", "medium", ("easy", "tricky", "hard", "fair", "classic")),
    ("escape", "small", ("logic", "fair", "classic")),
]
Player = Callable[[Playthrough], Move]


def starter(game: str) -> Player:
    """It is given no more than the site would send it."""
    file = "bot.py" if game == "gopher" else "escape_bot.py"
    choose_move = runpy.run_path(str(EXAMPLES / file))["choose_move"]

    def seen(view: View) -> object:
        if game == "gopher":
            return list(view.rows)
        return {"rows": list(view.rows), "width": view.width, "height": view.height, **view.facts}

    return lambda play: read_move(play, choose_move(seen(play.view())))


def hints(game: str) -> Player:
    return lambda play: COACHES[game].hint(play.view()).move


def wins(player: Player, game: str, preset: str, level: Deal, games: int) -> int:
    size, won = GAMES[game].PRESETS[preset], 0
    for seed in range(games):
        random.seed(seed)
        play = begin(Dealt(game, size, level, seed.to_bytes(8, "big")))
        if game == "gopher":
            # The first dig fixes the board, so both players must make the same one.
            opening = Cell(random.randrange(size.width), random.randrange(size.height))
            play = advance(play, Move("dig", opening), 0)
        while play.status == "playing":
            play = advance(play, player(play), 0)
        won += play.status == "won"
    return won


def main() -> None:
    parser = argparse.ArgumentParser(description="Plays the starter bots and the coach's hints.")
    parser.add_argument("--games", type=int, default=300)
    games = parser.parse_args().games
    if games < 1:
        parser.error("it takes at least 1 game")
    for game, preset, levels in BOARDS:
        for level in levels:
            bot, coach = (wins(make(game), game, preset, level, games) for make in (starter, hints))
            print(
                f"{game} {preset} {level}, of {games}: the starter won {bot} ({bot / games:.0%}), "
                f"hints won {coach} ({coach / games:.0%})",
                flush=True,
            )


if __name__ == "__main__":
    main()
