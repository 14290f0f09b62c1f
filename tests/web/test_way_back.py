"""From a hint, a loss or a review to its lesson, and back to the same place."""

import pytest

from tests.support.coaching import RIDGE, hint_url, seen

COIN = "*S\n.."


def answer_a_puzzle(player, button):
    page = player.submit(button)
    player.submit("Check", **{one["name"]: "unknown" for one in page.select("#answer input")})
    assert player.page.select("#verdict")


def test_a_hint_names_its_lesson_which_leads_back_even_after_puzzles(player):
    view = player.start(layout=RIDGE)
    lesson = player.get(f"/learn/{player.post(hint_url(view)).json['lesson']}").json
    player.visit(f"/games/{view['id']}")
    player.submit("Hint")
    hint = seen(player.submit("Tell me why").find(id="hint-card"))
    assert f"Lesson: {lesson['title']}" in hint
    page = player.follow("#hint-lesson")
    assert page.h1.text == lesson["title"] and not page.select("header [href*='game=']")
    back = page.find(id="way-back")["href"]
    answer_a_puzzle(player, "Try the puzzles")
    answer_a_puzzle(player, "Next puzzle")
    assert player.page.select_one(".study-title a")["href"] == back
    assert seen(player.follow("#way-back").find(id="hint-card")) == hint


def test_a_guess_links_to_the_lesson_on_risk(player):
    player.visit(f"/games/{player.start(layout=COIN)['id']}")
    assert player.submit("Hint").find(id="hint-lesson").text == "Lesson: The safest guess"


@pytest.mark.parametrize(
    ("start", "link", "back"),
    [
        ("", "#loss-lesson", ""),
        ("/review", "#takeaway a.primary", "/review?move="),
        ("/review?move=1", "#move-lesson", "/review?move=1"),
        ("/review?move=1&frame", "#move-lesson", "/review?move=1"),
    ],
)
def test_a_loss_and_its_review_are_led_back_to(player, start, link, back):
    url = f"/games/{player.play(player.start(layout=RIDGE), '5 0', '5 2')['id']}"
    player.visit(url + start)
    player.follow(link)
    player.follow("#way-back")
    assert player.response.status_code == 200 and url + back in player.url
    assert ("review" in player.url) == bool(back)


def test_an_address_leads_back_only_to_the_visitors_own_game(player, friend):
    own, other = (one.start(layout=RIDGE)["id"] for one in (player, friend))
    for game in (other, "//example.org", "<b>", "%00", "a" * 500):
        page = player.visit(f"/learn/chaining?game={game}")
        assert page.select("#whole-board") and not page.select("#way-back")
    page = player.visit(f"/learn/chaining?game={own}&hint=//example.org&turn=-1&review=<b>")
    assert page.find(id="way-back")["href"] == f"/games/{own}"
