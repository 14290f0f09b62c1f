"""Where the main button leads, and the trail as a page."""

import random
from itertools import count
from pathlib import Path
from xml.etree import ElementTree

import pytest

from tests.course.test_course_pages import check
from tests.course.trail.walker import FIRST, LAST, SECOND, begin, earn, finish
from tests.support.learning import right_answer, work, wrong_answer
from webapp.course.guides import GUIDES
from webapp.course.lessons import LESSONS, Lesson
from webapp.course.mastery import Progress
from webapp.course.trail.journey import PLACES, Journey
from webapp.course.trail.models import Record
from webapp.course.trail.stops import STOPS, Stop

NEWCOMER = Journey({lesson: Progress(lesson) for lesson in LESSONS}, {})
_time = count(1)


def after(journey, place, stars):
    """One game at a stop, or four puzzles of a lesson, which are right if there are `stars`."""
    if isinstance(place, Stop):
        old = journey.record(place)
        new = Record(place.id, max(old.stars, stars), 0, old.tries + 1, next(_time))
        return journey._replace(records={**journey.records, place.id: new})
    lesson = place.id if isinstance(place, Lesson) else place.lesson
    progress = journey.course[lesson]._replace(seen_at=next(_time))
    for _ in range(4 * isinstance(place, Lesson)):
        progress = progress.after(bool(stars), next(_time))
    return journey._replace(course={**journey.course, lesson: progress})


def walk(journey, stars, steps=1000):
    visited = []
    while (place := journey.here) and len(visited) < steps:
        visited.append(place)
        journey = after(journey, place, stars())
    return visited, journey


def test_a_flawless_learner_meets_each_place_once_in_order():
    visited, end = walk(NEWCOMER, lambda: 3)
    assert visited == list(PLACES) and end.next_stop is None
    assert [place for place in PLACES if isinstance(place, Stop)] == list(STOPS.values())


def test_a_learner_who_always_fails_is_led_through_every_place():
    visited, _ = walk(NEWCOMER, lambda: 0, steps=3 * len(PLACES))
    assert list(dict.fromkeys(visited)) == list(PLACES)


@pytest.mark.parametrize("seed", range(5))
def test_after_any_wandering_the_button_leads_to_every_star(seed):
    chance, journey = random.Random(seed), NEWCOMER
    for place in chance.choices(PLACES, k=30):
        journey = after(journey, place, chance.randrange(4))
    _, end = walk(journey, lambda: chance.randrange(4))
    assert end.stars == 3 * len(STOPS) and all(map(end.is_done, PLACES))


def test_a_player_who_skips_ahead_is_not_sent_back():
    stops = list(STOPS.values())
    journey = after(NEWCOMER, stops[21], 3)
    assert journey.here == PLACES[PLACES.index(stops[21]) + 1]
    assert after(journey, stops[0], 3).here == journey.here
    # A loss is no reason to stay so deep.
    assert after(after(NEWCOMER, stops[0], 1), stops[21], 0).here == stops[1]


def test_practice_is_due_after_three_stops_or_one_given_up_and_then_lapses():
    journey, due = NEWCOMER._replace(mistakes=1), []
    for stop in list(STOPS.values())[:6]:
        journey = after(journey, stop, 2)
        due.append(journey.practice_is_due)
    assert due == [False, False, True] * 2
    assert not journey._replace(mistakes=0).practice_is_due
    journey = journey._replace(practised_at=next(_time))
    for _ in range(3):
        assert not journey.practice_is_due
        journey = after(journey, STOPS[LAST], 0)
    assert journey.practice_is_due


@pytest.mark.usefixtures("small_boards")
def test_the_result_offers_the_stop_again_and_after_three_losses_something_else(player):
    led_to = []
    for _ in range(3):
        player.visit(f"/games/{earn(player, 0)['id']}")
        led_to.append(player.page.select_one(".primary").text)
    assert led_to == ["Try again", "Try again", "Next lesson"]
    assert player.get("/trail").json["next"] == SECOND


@pytest.mark.usefixtures("small_boards")
def test_the_page_is_one_ordered_list_that_shows_the_stars_and_the_learners_place(player):
    work(player, "1111")
    earn(player, 2)
    waiting = begin(player, SECOND)
    page = player.visit("/learn")
    rows = [" ".join(row.text.split()) for row in page.select("main ol > li")]
    assert len(rows) == len(GUIDES) + len(LESSONS) + len(STOPS)
    assert rows[:4] == [
        "First steps Gopher Hunt",
        "Lesson mastered A full number",
        f"1. {STOPS[FIRST].title}",
        f"You are here 2. {STOPS[SECOND].title} Game in progress",
    ]
    assert page.select_one("ol .stars")["aria-label"] == "2 of 3 stars"
    for button in (".primary", "ol [aria-current]"):
        player.visit("/learn")
        player.submit(button)
        assert player.url.endswith(waiting["id"])


def test_each_stop_has_its_own_picture():
    sheet = ElementTree.parse(Path(__file__).parents[3] / "static/art/stops.svg")
    pictures = [one.get("id") for one in sheet.getroot().findall("{*}g")]
    assert pictures[1 : len(STOPS) + 1] == list(STOPS)


def press_the_main_button(player):
    (button,) = player.page.select("main .primary")
    return player.visit(button["href"]) if button.name == "a" else player.submit(button)


def test_the_main_button_alone_leads_through_a_dozen_stops_and_to_an_own_mistake(player):
    played, own_mistakes = [], 0
    player.visit("/")
    press_the_main_button(player)
    for step in GUIDES["gopher"].steps:
        player.visit(f"?move={step.move}")
    for _ in range(150):
        press_the_main_button(player)
        if "/puzzles/" in player.url:
            puzzle = player.get(player.url).json
            own_mistakes += bool(puzzle.get("from_game"))
            check(player, right_answer)
        elif "/games/" in player.url:
            view = player.get(player.url).json
            played.append(player.page.select_one("#stop b").text)
            finish(player, view, "lose" if len(played) in (2, 6) else "reason")
            player.visit(player.url)
            if len(set(played)) == 12:
                break
    wanted = [f"Stop {at}: {stop.title}" for at, stop in enumerate(STOPS.values(), 1)]
    assert list(dict.fromkeys(played)) == wanted[:12] and len(played) == 14
    assert own_mistakes


def test_the_main_button_leads_past_a_lesson_that_will_not_go_in(player):
    work(player, "0" * 9)
    player.visit("/learn")
    press_the_main_button(player)
    check(player, wrong_answer)
    press_the_main_button(player)
    assert str(STOPS[FIRST].title) in player.page.select_one("#stop").text
