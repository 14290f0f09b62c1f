"""The report on a class's checks: its figures, and what it dares to say."""

import math
from random import Random
from statistics import fmean

import pytest

from benchmarks.checks import guesser, learner, said_to_rise, score
from tests.classroom.checks.sitting import first_right, set_check, sit
from tests.support import learning
from webapp.classroom.checks import paper
from webapp.classroom.checks.intervals import around_mean
from webapp.classroom.checks.report import compare
from webapp.course.puzzles import solve

BEST_BLIND = [chance for idea in paper.IDEAS for chance in idea.lessons.values()]
AT_RANDOM = [1 / 81] * 9 + [1 / 8] * 2


def take(teacher, name, *results):
    student = teacher.admit(name)
    for number, one in enumerate(results, start=1):
        sit(student, number, one)
    return student


@pytest.fixture
def both(teacher):
    return set_check(teacher, "before"), set_check(teacher, "after")


def test_only_those_who_finished_both_are_compared(teacher, both):
    right = [(2, 7), (0, 4), (5, 11), (3, 3), (4, 9), (6, 5), (1, 8)]
    for number, pair in enumerate(right):
        take(teacher, f"Student {number}", *map(first_right, pair))
    take(teacher, "Absent")
    take(teacher, "Quitter", first_right(11), "00")
    backwards = take(teacher, "Backwards", "", first_right(11))
    sit(backwards, 1, first_right(0))

    report = teacher.see("/checks")
    assert (report["compared"], report["left_out"]) == (7, 3)
    # The changes add up to 26 and their squares to 152. For 6 degrees of freedom, t is 2.4469.
    margin = 2.4469 * math.sqrt((152 - 26**2 / 7) / 6 / 7)
    overall = report["overall"]
    assert overall["interval"] == pytest.approx([26 / 7 - margin, 26 / 7 + margin], abs=1e-3)
    assert (overall["before"], overall["after"]) == pytest.approx((3, 47 / 7))
    assert [one["before"] * 7 for one in report["ideas"]] == pytest.approx([15, 5, 1, 0, 0])
    assert [one["after"] * 7 for one in report["ideas"]] == pytest.approx([21, 11, 8, 5, 2])

    teacher.visit(f"{teacher.host}/markbook")
    teacher.follow("a[href$='/checks']")
    teacher.submit("Page to print")
    assert teacher.host not in teacher.url
    for words in (
        "7 students got 3.0 right before and 6.7 after. That rise is unlikely to be chance.",
        "Higher: 5. The same: 1. Lower: 1.",
        "3 students of 10 did not finish both checks in order, and are left out. Opening",
        "The whole check (out of 11) 3.0 6.7 +3.7 +0.9 to +6.5 Rose 1.0",
        "Student 0 2 7 +5 2 → 3 0 → 2 0 → 2 0 → 0 0 → 0",
        "Quitter 11 – Left out",
        "what changed, and not why",
    ):
        assert words in teacher.text


@pytest.mark.both_databases
def test_with_more_checks_it_takes_the_first_and_the_latest_unless_told(teacher, pass_time):
    ada = teacher.admit("Ada")
    learning.work(ada, "1111")
    for kind, right in (("before", 1), ("before", 2), ("after", 9), ("after", 8)):
        pass_time(1)
        sit(ada, set_check(teacher, kind), first_right(right))

    def compared(query):
        overall = teacher.see(f"/checks{query}")["overall"]
        return overall["before"], overall["after"], overall["finding"]

    assert compared("") == (1, 8, "too_few")
    assert compared("?before=2&after=3") == (2, 9, "too_few")
    assert teacher.get(f"{teacher.host}/checks?before=3").status_code == 422
    teacher.visit(f"{teacher.host}/checks")
    teacher.submit("Show", after="3")
    teacher.submit("Page to print")
    assert "1.0 right before and 9.0 after. With fewer than 6 students" in teacher.text
    assert "1 had mastered a lesson before" in teacher.text


@pytest.mark.parametrize(
    ("right", "finding"),
    [
        ([(0, 11)] * 5, "too_few"),
        ([(0, 11)] * 6, "rose"),
        ([(4, 4)] * 30, "chance"),
        ([(2, 5), (5, 3)] * 5, "chance"),
        ([(0, 1), (0, 2), (0, 1), (1, 0)] * 8, "guessing"),
        ([(8, 5), (7, 6)] * 4, "fell"),
    ],
)
def test_what_it_finds(right, finding):
    change = compare(right, paper.BLIND, 0.95)
    assert change.finding == finding
    assert (change.interval is None) == (len(set(right)) == 1)


@pytest.mark.parametrize("count", [2, 3, 6, 7, 30, 35, 500])
@pytest.mark.parametrize("confidence", [0.95, 0.99])
def test_an_interval_holds_its_share_of_the_t_density(count, confidence):
    dice = Random(count)
    values = [0, 11, *(dice.randrange(12) for _ in range(count - 2))]
    mean, freedom = fmean(values), count - 1
    error = math.sqrt(sum((one - mean) ** 2 for one in values) / freedom / count)
    low, high = around_mean(values, confidence)
    step = (high - low) / error / 2000
    points = ((low - mean) / error + step * (at + 0.5) for at in range(2000))
    height = math.exp(math.lgamma(count / 2) - math.lgamma(freedom / 2))
    area = step * sum((1 + t * t / freedom) ** (-count / 2) for t in points)
    assert area * height / math.sqrt(freedom * math.pi) == pytest.approx(confidence, abs=1e-4)


@pytest.mark.parametrize("size", [6, 30])
def test_classes_that_learned_nothing_are_seldom_said_to_rise(size):
    for student in (guesser(AT_RANDOM, AT_RANDOM), guesser(AT_RANDOM, BEST_BLIND), learner(0)):
        assert said_to_rise(student, size, 400) <= 0.05


def test_classes_that_learned_are_said_to_rise():
    assert said_to_rise(learner(0.25), 30, 100) >= 0.98


def test_blind_guessers_get_what_the_report_says_and_score_about_nothing():
    def answer_to(puzzle):
        right = solve(puzzle)
        return tuple((cell in right.safe, cell in right.hazard) for cell in puzzle.ask)

    checks = [list(map(answer_to, paper.deal(b"%d" % seed))) for seed in range(60)]
    # `benchmarks.checks` finds these the commonest, on other deals.
    best = ["hhh??", "sss?", "hsh?", "hh?s", "hh?h", "ss?s", "h??s", "??h?", "??sss"]
    best += ["???s????"] * 2
    habits = [best, *([letter * len(one) for one in best] for letter in "sh?")]
    right = [
        [
            sum(
                answer == tuple((letter == "s", letter == "h") for letter in said)
                for answer, said in zip(check, habit, strict=True)
            )
            for check in checks
        ]
        for habit in habits
    ]
    assert fmean(right[0]) == pytest.approx(paper.BLIND, abs=0.3)
    assert fmean(map(score, right[0])) < 6
    assert not any(map(any, right[1:]))
