"""Mastery, what comes next, and mixed practice."""

from itertools import product
from random import Random

import pytest

from tests.support.learning import FIRST, SECOND, THIRD, answer, start, state_of, work
from webapp.course.lessons import LESSONS
from webapp.course.mastery import Progress, lesson_to_continue, lesson_to_refresh, next_lesson
from webapp.infra.clock import DAY, MINUTE


def after(results, lesson=FIRST, now=1):
    progress = Progress(lesson)
    for result in results:
        progress = progress.after(result == "1", now)
    return progress


def test_mastery_is_four_right_within_any_five_in_a_row():
    def masters(results):
        return any(results[at : at + 5].count("1") >= 4 for at in range(len(results)))

    for length in range(1, 10):
        for results in map("".join, product("01", repeat=length)):
            progress = after(results)
            assert (progress.state == "mastered") == masters(results), results
            assert progress.still_needed == min(n for n in range(5) if masters(results + "1" * n))


def test_a_lesson_is_started_then_mastered_for_good(player):
    start(player)
    assert (state_of(player), state_of(player, SECOND)) == ("started", "new")
    assert work(player, "1001111000") == ["started"] * 6 + ["mastered"] * 4
    assert state_of(player) == "mastered"
    assert player.get("/learn").json["next"] == SECOND


def test_continue_follows_the_learner_and_ends_with_the_course():
    course = {lesson: Progress(lesson) for lesson in LESSONS}
    course |= {FIRST: after("1", now=1), THIRD: after("0", THIRD, now=2)}
    assert lesson_to_continue(course) == THIRD
    course[THIRD] = after("1111", THIRD, now=3)
    assert lesson_to_continue(course) == next_lesson(course, after=SECOND) == list(LESSONS)[3]
    course["escape-risk"] = after("1111", "escape-risk", now=4)
    assert lesson_to_continue(course) == FIRST
    assert lesson_to_continue({lesson: after("1111", lesson) for lesson in LESSONS}) is None


def test_next_is_where_the_next_lesson_button_leads(player):
    assert player.get("/learn").json["next"] == FIRST
    for lesson, following in ((FIRST, SECOND), ("escape-digit", "escape-wrap")):
        work(player, "1111", lesson)
        assert player.get("/learn").json["next"] == following
        button = player.visit(f"/learn/{lesson}").select_one("#next-lesson")
        assert button["href"] == f"/learn/{following}"


def test_the_weakest_and_the_longest_unseen_come_first():
    def due(*lessons):
        ages = (after(results, name, 99 * DAY - age) for name, results, age in lessons)
        return lesson_to_refresh([*ages, after("111100000", "just seen", 99 * DAY)], 99 * DAY)

    assert due(("sound", "1111", DAY), ("weak", "111100", DAY)) == "weak"
    assert due(("recent", "1111", DAY), ("old", "1111", 2 * DAY)) == "old"
    assert due(("weak", "111100", DAY), ("forgotten", "1111", 30 * DAY)) == "forgotten"
    assert due(("sound", "1111", DAY), ("unmastered", "0000", 30 * DAY)) == "sound"


def test_mixed_practice_takes_turns_and_names_the_lesson_only_afterwards(player, pass_time):
    work(player, "0", THIRD)
    refused = player.post("/practice/puzzles")
    assert (refused.status_code, refused.json["code"]) == (409, "nothing_mastered")
    for lesson in (FIRST, SECOND):
        pass_time(MINUTE)
        work(player, "1111", lesson)
    for lesson in (FIRST, SECOND, FIRST):
        pass_time(MINUTE)
        puzzle = start(player, None)
        assert puzzle["lesson"] is None and start(player, None) == puzzle
        html = str(player.visit(f"/puzzles/{puzzle['id']}"))
        assert lesson not in html and str(LESSONS[lesson].title) not in html
        result = answer(player, puzzle).json
        assert (result["lesson"], result["state"]) == (lesson, "mastered")
    player.visit(f"/puzzles/{puzzle['id']}")
    assert str(LESSONS[FIRST].title) in player.text


@pytest.mark.parametrize("seed", range(50))
def test_mastery_is_confirmed_within_twenty_puzzles_or_by_six_in_a_row(seed):
    chance, progress, results = Random(seed), Progress("any"), ""
    for now in range(1, 60):
        results += "01"[chance.random() < seed / 70]
        progress = progress.after(results[-1] == "1", now)
        soon = any(results[:20][at : at + 5].count("1") >= 4 for at in range(20))
        assert bool(progress.confirmed_at) == (soon or "111111" in results)
        assert progress.still_needed <= progress.still_to_confirm <= 6
