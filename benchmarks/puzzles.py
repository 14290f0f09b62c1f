"""How fast puzzles are made, how many differ, and how blind players fare.

Run `python -m benchmarks.puzzles [PUZZLES]`, for so many in each lesson.
"""

import statistics
import sys
import time
from collections import Counter
from collections.abc import Sequence

from webapp.course.lessons import LESSONS
from webapp.course.mastery import Progress
from webapp.course.puzzles import Puzzle, make_puzzle, mark

PUZZLES = 1000
TRIES = 15
MOST_MILLISECONDS = 50
MOST_MASTERED = 0.03


def answer_of(puzzle: Puzzle) -> str:
    """A letter for each place in `ask`: s for safe, h for a hazard, and - for neither."""
    right = mark(puzzle, (), ())
    return "".join(
        "s" if c in right.safe else "h" if c in right.hazard else "-" for c in puzzle.ask
    )


def blind_chances(puzzles: Sequence[Puzzle]) -> dict[str, float]:
    """How often each blind player is right. None can beat always giving the commonest answer."""
    answers, asked = Counter(map(answer_of, puzzles)), len(puzzles[0].ask)
    right = {
        "all safe": answers["s" * asked],
        "all hazard": answers["h" * asked],
        "nothing": answers["-" * asked],
        "first": answers["s".ljust(asked, "-")],
        "commonest": max(answers.values()),
    }
    at_random = 1 / asked if puzzles[0].question == "safest" else 1 / 3**asked
    return {"random": at_random} | {name: count / len(puzzles) for name, count in right.items()}


def chance_of_mastery(right: float) -> float:
    """Exactly, within `TRIES` puzzles, by the course's own rule."""
    mastered, learning = 0.0, {"": 1.0}
    for _ in range(TRIES):
        before, learning = learning, {}
        for tries, chance in before.items():
            for correct, odds in ((True, right), (False, 1 - right)):
                after = Progress("", latest_tries=tries).after(correct, now=0)
                if after.mastered_by:
                    mastered += chance * odds
                else:
                    learning[after.latest_tries] = (
                        learning.get(after.latest_tries, 0) + chance * odds
                    )
    return mastered


def report(lesson_id: str, count: int) -> bool:
    puzzles, times = [], []
    for seed in range(count):
        start = time.process_time()
        puzzles.append(make_puzzle(lesson_id, b"benchmark %d" % seed))
        times.append(1000 * (time.process_time() - start))
    slow, chances = statistics.quantiles(times, n=20)[-1], blind_chances(puzzles)
    mastered = chance_of_mastery(max(chances.values()))
    print(
        f"{lesson_id:18}{statistics.median(times):7.1f}{slow:6.1f}{max(times):6.0f}"
        f"{len(set(puzzles)):8}{len({puzzle.rows for puzzle in puzzles}):6}"
        + "".join(f"{chance:{len(name) + 2}.1%}" for name, chance in chances.items())
        + f"{mastered:10.2%}"
    )
    return slow < MOST_MILLISECONDS and mastered < MOST_MASTERED


def main() -> int:
    count = int(sys.argv[1]) if sys.argv[1:] else PUZZLES
    print(f"{count} puzzles a lesson: milliseconds to make one, how many differ, how often blind")
    print(f"players are right, and how often the best of them masters the lesson in {TRIES}.")
    print(f"Targets: p95 under {MOST_MILLISECONDS} ms, and mastery under {MOST_MASTERED:.0%}.")
    print(
        f"{'':18} median   p95  most  differ  maps"
        "  random  all safe  all hazard  nothing  first  commonest  mastered"
    )
    met = [report(lesson_id, count) for lesson_id in LESSONS]
    return int(not all(met))


if __name__ == "__main__":
    sys.exit(main())
