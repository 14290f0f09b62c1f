"""The trail's stops: how fast they are dealt, and the stars that simulated players earn there.

`kept` is the share of boards that an independent learner finds to fit their recipe. `random` is
the share of games that a random clicker wins. The rest are shares of games with no needless gamble
or blunder, won by a player who has the stop's idea (`knowing`), or who lacks it and when stuck:

- `guesser`: picks at random, anywhere or beside a number. The luckier way is shown.
- `hunch`: picks the cell that looks least risky. For the first two lessons, that is their idea.
- `bomber`: uses Escape's bombs first. This is why a bomb costs the third star.

Run `python -m benchmarks.trail [--boards N] [STOP or LESSON ...]`.
"""

import argparse
import sys
import time
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from random import Random
from statistics import median, quantiles

from benchmarks.trail_checker import Cell, Learner, lessons_up_to, survey, wins_within
from webapp.coach.review import review
from webapp.course.trail.dealing import deal_stop
from webapp.course.trail.stops import STOPS, Stop
from webapp.engine import grid
from webapp.engine.board import Board, layout_of
from webapp.engine.playthrough import Playthrough, advance, begin
from webapp.engine.protocol import Move

MOST_SECONDS, MOST_LACKING, MOST_RANDOM = 1, 0.2, 0.03
TRIES = 4
"""On each board, by each player who lacks the idea. The random clicker has five times as many."""

Guess = Callable[[Learner, Random], Cell]


def keeps_its_promise(stop: Stop, board: Board) -> bool:
    layout, lessons, times = layout_of(board), lessons_up_to(stop.lesson), stop.needs[stop.lesson]
    learner, uses = survey(layout, lessons)
    # One round of the survey can take several steps that are each needed.
    if 0 < uses[stop.lesson] < times and stop.lesson.startswith(("one-", "suppose")):
        uses[stop.lesson] = times - wins_within(
            Learner(layout, lessons[:-1]), stop.lesson, times - 1
        )
    return learner.won and uses >= Counter(stop.needs)


def anywhere(learner: Learner, chance: Random) -> Cell:
    return beside_a_number(learner, chance) if learner.escape else _any(learner.unknown, chance)


def beside_a_number(learner: Learner, chance: Random) -> Cell:
    return _any({cell for clue in learner.clues() for cell in clue.open} or learner.unknown, chance)


def by_a_hunch(learner: Learner, chance: Random) -> Cell:
    """The cell whose worst number makes it look least risky."""
    risks: dict[Cell, float] = {}
    for clue in learner.clues():
        for cell in clue.open:
            risks[cell] = max(risks.get(cell, 0), clue.lacks / len(clue.open))
    least = min(risks.values(), default=0)
    return _any([cell for cell in risks if risks[cell] == least] or learner.unknown, chance)


def _any(cells: Iterable[Cell], chance: Random) -> Cell:
    return chance.choice(sorted(cells))


def digs(learner: Learner, guess: Guess, chance: Random, *, hasty: bool) -> Iterator[Move]:
    """In any order. A `hasty` learner finds gophers, but takes what might be safe for safe."""
    while not learner.won:
        if learner.think() and hasty:
            learner.unknown |= learner.waiting
            learner.waiting.clear()
        cell = _any(learner.waiting, chance) if learner.waiting else guess(learner, chance)
        yield Move("dig", grid.Cell(*cell))
        if not learner.open(cell):
            return


def steps(learner: Learner, guess: Guess, chance: Random, *, bombs: int) -> Iterator[Move]:
    """Walks to any nearest proved zone, and checks each new one. It gives up once it is hurt."""
    here, thorough = learner.start, chance.random() < 0.5
    while not learner.won:
        yield Move("check")
        bombing = not learner.think(thoroughly=thorough) and bombs > 0
        route = _route(learner, here, learner.waiting or {guess(learner, chance)}, chance)
        for zone in route[:-1] if bombing else route:
            yield _step(here, zone)
            here = zone
        if bombing:
            yield Move("bomb")
            learner.bomb(here)
            yield _step(here, route[-1])
            here, bombs = route[-1], bombs - 1
        if not learner.open(here):
            return


def _route(learner: Learner, here: Cell, goals: set[Cell], chance: Random) -> list[Cell]:
    routes: dict[Cell, list[Cell]] = {here: []}
    while goals.isdisjoint(routes):
        for zone in sorted(routes.keys() & learner.shown.keys()):
            for other in learner.near[zone]:
                routes.setdefault(other, [*routes[zone], other])
    return routes[_any(goals.intersection(routes), chance)]


def _step(here: Cell, zone: Cell) -> Move:
    gaps = (new - old for new, old in zip(zone, here, strict=True))
    way = tuple(gap if abs(gap) < 2 else -gap // abs(gap) for gap in gaps)
    return Move(next(name for name, one in grid.DIRECTIONS.items() if one == way))


def played(
    board: Board,
    lessons: Sequence[str],
    chance: Random,
    guess: Guess = beside_a_number,
    *,
    hasty: bool = False,
    bombs: int = 0,
) -> Playthrough:
    learner, play = Learner(layout_of(board), lessons), begin(board)
    if learner.escape:
        moves = list(steps(learner, guess, chance, bombs=bombs))
    else:
        moves = list(digs(learner, guess, chance, hasty=hasty))
    for move in moves if learner.won else ():
        play = advance(play, move, now=0) if play.status == "playing" else play
    return play


def has_three_stars(play: Playthrough) -> bool:
    return play.status == "won" and not review(play).needless_gambles


def knowing_earns_three(stop: Stop, board: Board, chance: Random) -> bool:
    """With no life spent on energy, either."""
    play = played(board, lessons_up_to(stop.lesson), chance)
    return has_three_stars(play) and play.turn <= len(play.layout.cells)


def lacking_earns_three(
    stop: Stop, board: Board, chance: Random, guess: Guess = beside_a_number, bombs: int = 0
) -> bool:
    earlier, hasty = lessons_up_to(stop.lesson)[:-1], stop.lesson == "cannot-tell"
    return has_three_stars(played(board, earlier, chance, guess, hasty=hasty, bombs=bombs))


def clicker_wins(board: Board, chance: Random) -> bool:
    """It digs any unexplored cell, or takes any action that Escape would accept."""
    play = begin(board)
    while play.status == "playing":
        if board.game == "escape":
            move = Move(chance.choice([*grid.DIRECTIONS, "check", *["bomb"][: play.state.bombs]]))
        else:
            covered = [index for index, shown in enumerate(play.state) if shown == "+"]
            move = Move("dig", grid.cell_at(chance.choice(covered), play.layout.width))
        play = advance(play, move, now=0)
    return play.status == "won"


def report(stop: Stop, count: int) -> bool:
    boards, seconds, chance = [], [], Random(stop.id)
    for seed in range(count):
        started = time.process_time()
        boards.append(deal_stop(stop.id, b"benchmark %d" % seed))
        seconds.append(time.process_time() - started)

    def share(succeeds: Callable[[Board], bool], tries: int = 1) -> float:
        return sum(map(succeeds, boards * tries)) / (count * tries)

    def lacking(guess: Guess, bombs: int = 0) -> float:
        return share(lambda board: lacking_earns_three(stop, board, chance, guess, bombs), TRIES)

    slow = quantiles(seconds, n=100, method="inclusive")[-1]
    kept = share(lambda board: keeps_its_promise(stop, board))
    knowing = share(lambda board: knowing_earns_three(stop, board, chance))
    guessing = max(lacking(anywhere), lacking(beside_a_number))
    clicking = share(lambda board: clicker_wins(board, chance), 5 * TRIES)
    shares = [kept, knowing, clicking, guessing, lacking(by_a_hunch)]
    shares += [lacking(beside_a_number, bombs=3)] if stop.game == "escape" else []
    met = slow < MOST_SECONDS and kept == knowing == 1
    met &= guessing <= MOST_LACKING and clicking <= MOST_RANDOM
    print(
        f"{'ok' if met else 'MISSED':7}{stop.id:17}{stop.lesson:18}"
        f"{1000 * median(seconds):6.0f}{1000 * slow:5.0f}"
        + "".join(f"{one:8.1%}" for one in shares),
        flush=True,
    )
    return met


def main() -> int:
    parser = argparse.ArgumentParser(description="Measures the trail's stops.")
    parser.add_argument("--boards", type=int, default=12, help="for each stop")
    parser.add_argument("names", nargs="*", help="of the stops or lessons to measure")
    options = parser.parse_args()
    stops = [s for s in STOPS.values() if {s.id, s.lesson} & set(options.names or STOPS)]
    if options.boards < 2 or not stops:
        parser.error("it takes at least 2 boards, of at least one stop")
    print(f"{'':42}median  p99    kept knowing  random guesser   hunch  bomber")
    met = [report(stop, options.boards) for stop in stops]
    return int(not all(met))


if __name__ == "__main__":
    sys.exit(main())
