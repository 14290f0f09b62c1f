"""A bot's games on boards dealt here, beside the coach's games on the same boards."""

import math
import multiprocessing
import os
import signal
import sys
from collections.abc import Callable, Iterable, Sequence
from itertools import islice
from typing import NamedTuple

from webapp.coach.gambles import needless_gambles
from webapp.coach.protocol import AVOIDABLE, Judgement
from webapp.coach.review import Entry, review
from webapp.coach.self_play import coach_wins
from webapp.engine.board import Dealt
from webapp.engine.errors import BadBoard
from webapp.engine.playthrough import Playthrough, advance, begin, read_move
from webapp.exercises.bots.bot import Bot, Fault
from webapp.exercises.bots.protocol import Sight
from webapp.sentences import msg

_MOST_CLEARED = 200
_MOST_WORKERS = 8
_Z = 1.959964
"""95% of a normal distribution lies within this many standard deviations."""


class Game(NamedTuple):
    play: Playthrough
    """As the bot left it."""
    gambles: list[Judgement]
    coach_won: bool


def unplayed(boards: Iterable[Dealt], count: int) -> list[Playthrough]:
    """Leaves out a board that its opening clears, which even a bot that quits would win."""
    boards, starts = iter(boards), []
    for _ in range(count):
        tried = map(begin, islice(boards, _MOST_CLEARED))
        start = next((play for play in tried if play.status == "playing"), None)
        if start is None:
            raise BadBoard(msg("The opening clears these boards, so a bot has nothing to play."))
        starts.append(start)
    return starts


def play_boards(
    bot: Bot, starts: Sequence[Playthrough], tell: Callable[[int, Playthrough, Fault | None], None]
) -> list[Game]:
    """`tell` hears of each game as it ends. The coach plays and reviews on the spare cores."""
    workers = min(os.cpu_count() or 1, _MOST_WORKERS, len(starts))
    # The pool comes first, or its forked workers would hold a bot's pipes open.
    with multiprocessing.Pool(workers, _stand_back) as pool:
        coached = pool.map_async(coach_wins, starts, chunksize=1 + len(starts) // 100)
        played = []
        for number, start in enumerate(starts, start=1):
            play, fault = play_board(bot, start)
            played.append((play, pool.apply_async(needless_gambles, [play])))
            tell(number, play, fault)
        return [
            Game(play, judged.get(), coach_won)
            for (play, judged), coach_won in zip(played, coached.get(), strict=True)
        ]


def likely_rates(won: int, played: int) -> tuple[float, float]:
    """Wilson's 95% interval, which stays honest with few games and with no wins or no losses."""
    middle = (won + _Z**2 / 2) / (played + _Z**2)
    margin = _Z * math.sqrt(won * (played - won) / played + _Z**2 / 4) / (played + _Z**2)
    return middle - margin if won else 0.0, middle + margin if won < played else 1.0


def play_board(bot: Bot, play: Playthrough) -> tuple[Playthrough, Fault | None]:
    def sight() -> Sight:
        return Sight.of_view(play.board.game, play.view(reveal=False))

    def move(text: str) -> Sight:
        nonlocal play
        play = advance(play, read_move(play, text), now=0)
        return sight()

    fault = bot.play(sight(), move)
    return play, fault


def mistake(game: Game) -> Entry | None:
    """The move to blame, if the game is a loss that could have been avoided."""
    if game.play.status != "lost":
        return None
    if any(gamble.harmed for gamble in game.gambles):
        return next(filter(is_needless_harm, review(game.play).entries), None)
    # A last chance is seen with hindsight. The coach's win shows that none was needed.
    if game.coach_won and game.play.view().facts.get("energy") == 0:
        return next((entry for entry in review(game.play).entries if entry.last_chance), None)
    return None


def is_needless_harm(entry: Entry) -> bool:
    return bool(entry.judgement and entry.judgement.harmed and entry.judgement.verdict in AVOIDABLE)


def _stand_back() -> None:
    """A worker leaves signals to its parent, and the cores to a bot that is being timed."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    if sys.platform != "win32":
        os.nice(10)
        # `timeout` signals a whole group, and a pool whose idle worker was killed never closes.
        os.setpgid(0, 0)
