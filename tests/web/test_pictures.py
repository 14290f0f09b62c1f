"""The picture of a proof, step by step, on the pages that show one."""

import re

import pytest

from tests.support.coaching import hint_url, seen
from tests.support.pictures import drawn
from webapp.course.lessons import GUESSING
from webapp.course.puzzles import worked_example
from webapp.sentences import compared

FACES = {
    "gophers": ".hazard:not(.supposed)",
    "safe": ".safe:not(.supposed)",
    "supposed gophers": ".hazard.supposed",
    "supposed safe": ".safe.supposed",
    "lit": ".lit:not(.broken)",
    "broken": ".broken",
}


def picture(scope, step=None):
    return {name: cells for name, face in FACES.items() if (cells := drawn(scope, face, step))}


def hint_page(player, view, stage):
    player.post(hint_url(view))
    return player.visit(f"/games/{view['id']}?hint={stage}&turn={view['turn']}")


@pytest.fixture
def hard(player):
    """A game whose next hint needs a supposition."""
    view = player.start(preset="small", deal="hard", seed="L8")
    for _ in range(7):
        view = player.play(view, player.post(hint_url(view)).json["move"])
    return view


def test_a_supposition_grows_link_by_link_and_then_goes(player, hard):
    page = hint_page(player, hard, 2)
    steps = [int(one["id"].rpartition("-")[2]) for one in page.select("#hint-2 li")]
    known, tried = {"gophers": {"5 7", "5 9"}}, {"supposed gophers": {"6 5", "6 6"}}
    whole, after = tried | {"supposed safe": {"6 7", "4 4", "5 4"}}, known["gophers"] | {"6 7"}
    assert [picture(page.find(id="board"), step) for step in steps] == [
        known | {"lit": {"4 8"}},
        known | {"supposed safe": {"6 7"}},
        known | tried | {"supposed safe": {"6 7"}, "lit": {"5 6"}},
        known | whole | {"lit": {"5 5"}},
        known | whole | {"broken": {"4 5"}},
        {"gophers": after},
        {"gophers": after, "safe": {"6 8", "6 9"}, "lit": {"5 8"}},
    ]


def test_a_screen_reader_hears_each_step_and_no_supposition_as_a_fact(player, hard):
    page = hint_page(player, hard, 2)
    said = [seen(page.find(id=one["aria-describedby"])) for one in page.select("#hint input")]
    assert "Suppose that 6 7 were safe." in said and len(set(said)) == len(page.select(".step"))
    assert page.find(id="c-6-5")["aria-label"] == "6 5, unexplored"
    assert page.find(id="c-6-7")["aria-label"] == "6 7, unexplored; proved dangerous"


def test_where_to_look_lights_its_numbers_and_gives_nothing_away(player, hard):
    page = hint_page(player, hard, 1)
    assert picture(page) == {"lit": {"4 5", "5 5", "5 6"}}
    assert not page.select("#board .turf[class*=mark-]")


def test_a_loss_and_its_review_draw_the_same_proof(player, hard):
    player.play(hard, "dig 6 7")
    lost = player.visit(f"/games/{hard['id']}").select("#loss-proof .step")
    review = player.visit(f"/games/{hard['id']}/review?move=8")
    steps = range(1, len(review.select("#proof-1 li")) + 1)
    on_board = [picture(review.find(id="board"), step) for step in steps]
    assert [picture(step) for step in lost[-len(steps) :]] == on_board
    assert any("broken" in one for one in on_board)


def test_a_large_boards_close_ups_hold_each_steps_number_and_findings(player):
    view, lit = player.start(preset="expert", seed="L8"), 0
    for _ in range(6):
        page = hint_page(player, view, 2)
        for number, step in enumerate(page.select(".step"), start=1):
            whole, close = picture(page.find(id="board"), number), picture(step)
            assert close.get("lit") == whole.get("lit")
            assert all(cells <= whole[name] for name, cells in close.items())
            lit += "lit" in close
        view = player.play(view, player.post(hint_url(view)).json["move"])
    assert lit


def test_a_lit_digit_shows_through_the_sign_that_covers_it(player):
    moves = (
        "check bomb up check bomb up check left check up check down left check up check right up "
        "check left check left check right"
    )
    view = player.start("escape", preset="small", deal="fair", seed="M14-872")
    page = hint_page(player, player.play(view, *moves.split()), 1)
    assert page.select_one("#c-3-9 b").text == "!" and page.select_one("#c-3-9 .lit").text == "4"


@pytest.mark.parametrize("lesson", [one.id for one in GUESSING.values()])
def test_a_lesson_on_risk_shows_risks_and_no_tick(player, lesson):
    board, (_, marked) = player.visit(f"/learn/{lesson}").find(id="board"), worked_example(lesson)
    percents = compared(marked.risks.values())
    shown = {re.match(r"\d+ \d+", f.parent["aria-label"])[0]: f.text for f in board.select(".risk")}
    assert shown == {str(cell): str(percents[risk]) for cell, risk in marked.risks.items()}
    assert drawn(board, ".least") == {str(marked.safe[0])}
    assert not drawn(board, ".risk", step=1) and not drawn(board, ".safe") & shown.keys()
    asking = player.submit("Try the puzzles")
    assert asking.select("#board .picked") and not asking.select(".face.safe")
