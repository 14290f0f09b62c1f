"""What blind, careless and careful students score on the unit's boards and lessons.

Run `python -m benchmarks.scores [--students N]`. Boards are played without a server, and their
wins are judged by the site's own rule. The lessons' chances are exact.
"""

import argparse
from collections import Counter, defaultdict
from collections.abc import Iterator
from random import Random
from statistics import mean

from benchmarks.puzzles import blind_chances
from webapp.classroom.assignments import scores
from webapp.classroom.assignments.deals import is_short
from webapp.classroom.unit.weeks import WEEKS, Boards
from webapp.coach.catalog import COACHES
from webapp.coach.review import review
from webapp.course.lessons import LESSONS
from webapp.course.mastery import Progress
from webapp.course.puzzles import make_puzzle
from webapp.engine.board import SEED_BYTES, seeded
from webapp.engine.catalog import GAMES
from webapp.engine.playthrough import Playthrough, advance, begin, read_move
from webapp.games.marks import Mark

BOARDS = dict.fromkeys(one for week in WEEKS for one in week.work if isinstance(one, Boards))
DEALT = {"easy": 2000, "tricky": 1000, "hard": 300, "logic": 200}
"""Students draw their boards from so many, since dealing takes far longer than blind play."""
CAREFUL_STUDENTS = 20
PUZZLES, PUZZLES_DEALT = (100, 1000), 500


def deals(kind: Boards, chance: Random) -> Iterator[Playthrough]:
    size = GAMES[kind.game].PRESETS[kind.preset]
    for _ in range(DEALT[kind.deal]):
        play = begin(seeded(kind.game, size, kind.deal, chance.randbytes(SEED_BYTES)))
        if play.status == "playing":
            yield play


def finish(play: Playthrough, slips: float, chance: Random) -> Playthrough:
    """That share of the moves is blind, and the rest are the coach's."""
    while play.status == "playing":
        view = play.view(reveal=False)
        if chance.random() >= slips:
            move = str(COACHES[play.board.game].hint(view).move)
        elif play.board.game == "escape":
            move = chance.choice("wasdc")
        else:
            covered = [at for at, symbol in enumerate("".join(view.rows)) if symbol == "+"]
            move = "{1} {0}".format(*divmod(chance.choice(covered), view.width))
        play = advance(play, read_move(play, move), 0)
    return play


def student(kind: Boards, pool: list[Playthrough], slips: float, chance: Random) -> Counter[str]:
    """Their wins of each kind. They use every try that could raise their score."""
    wins = Counter[str]()
    for start in chance.sample(pool, kind.tries):
        if wins["unaided"] < kind.wins and (play := finish(start, slips, chance)).status == "won":
            found = review(play)
            mark = Mark(found.accuracy, found.needless_gambles, (), ())
            wins[scores.kind_of_win(mark, assisted=False)] += 1
    return wins


def on_boards(kind: Boards, students: int) -> None:
    chance = Random(str(kind.label))
    shared = list(deals(kind, chance))
    own = [play for play in shared if not is_short(play)]
    print(f"{kind.label}, in up to {kind.tries} tries")
    for name, pool in (("their own boards", own), ("shared boards", shared)):
        blind = [student(kind, pool, 1, chance) for _ in range(students)]
        print(
            f"  {students} blind students on {name}: {sum(map(bool, blind))} won a board, "
            f"{sum(one['unaided'] > 0 for one in blind)} scored above 0"
        )
    for slips in (0.5, 0.25, 0.1, 0):
        wins = [student(kind, own, slips, chance)["unaided"] for _ in range(CAREFUL_STUDENTS)]
        print(
            f"  {slips:.0%} of moves blind: mean score {scores.FULL * mean(wins) / kind.wins:.0f}"
        )


def chance_of_scoring(right: float, puzzles: int) -> float:
    unconfirmed = {"": 1.0}
    for tried in range(puzzles):
        before, unconfirmed = unconfirmed, defaultdict(float)
        for latest, share in before.items():
            for correct, likely in ((True, right), (False, 1 - right)):
                after = Progress("", tried, latest_tries=latest).after(correct, 1)
                if not after.confirmed_at:
                    unconfirmed[after.latest_tries] += share * likely
    return 1 - sum(unconfirmed.values())


def in_lessons() -> None:
    print(f"The chance of scoring within {PUZZLES} puzzles, at random and by the commonest answer")
    for lesson in LESSONS:
        dealt = [make_puzzle(lesson, b"%d" % seed) for seed in range(PUZZLES_DEALT)]
        blind = blind_chances(dealt)
        for name in ("random", "commonest"):
            chances = (f"{chance_of_scoring(blind[name], most):.2%}" for most in PUZZLES)
            print(f"  {lesson}, {name}, right {blind[name]:.1%} of the time:", *chances)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--students", type=int, default=2000)
    students = parser.parse_args().students
    for kind in BOARDS:
        on_boards(kind, students)
    in_lessons()


if __name__ == "__main__":
    main()
