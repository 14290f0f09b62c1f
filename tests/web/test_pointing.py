"""Explanations that point: each letter stands on the cell that the JSON gives as coordinates."""

import random
import re
from copy import copy

import pytest
from bs4 import BeautifulSoup
from flask import get_template_attribute

from tests.classroom.school import LESSON, LOSING, WINNING
from tests.support.boards import TUNNEL
from tests.support.coaching import RIDGE, hint_url, open_round, seen
from webapp.engine import escape, gopher
from webapp.engine.board import Drawn
from webapp.engine.grid import Cell
from webapp.engine.playthrough import begin
from webapp.sentences import Listed, msg, paragraph
from webapp.web.boards.drawing import render_board
from webapp.web.boards.pointing import ALPHABET, MOST_STEPS, explain, letters_for

COORDINATES = re.compile(r"\b\d+ \d+\b")


def place_of(cell):
    return cell.select_one("[aria-label]")["aria-label"].partition(",")[0]


def letters_on(board, mark="td"):
    cells = [cell for cell in board.select(mark) if cell.select(".letter")]
    found = {cell.select_one(".letter").text: place_of(cell) for cell in cells}
    assert len(found) == len(cells), "two cells share a letter"
    return found


def spelt_out(words, letters):
    words = copy(words)
    for letter in words.select(".letter"):
        letter.replace_with(letters[letter.text])
    return seen(words)


def read_off_the_board(scope):
    """The steps, with each letter looked up among those that the board shows at that step."""
    board, told = scope.select_one(".board-frame"), []
    for number, step in enumerate(scope.select(".step"), start=1):
        letters = letters_on(board, f".mark-step-{number}")
        assert not COORDINATES.search(seen(step))
        if pieces := step.select(".close-ups table"):
            in_pieces = {pair for piece in pieces for pair in letters_on(piece).items()}
            assert set(letters.items()) <= in_pieces <= set(letters_on(board).items())
        told.append(spelt_out(step.p, letters))
    return " ".join(told)


def random_move(view, chance):
    if view["game"] == "escape":
        return chance.choice(["up", "down", "left", "right"])
    rows = enumerate(view["rows"])
    return chance.choice([f"{x} {y}" for y, row in rows for x, at in enumerate(row) if at == "+"])


@pytest.mark.parametrize(
    ("game", "board", "positions"),
    [
        ("gopher", {"width": 12, "height": 5, "gophers": 13, "deal": "classic"}, 12),
        ("escape", {"preset": "small"}, 8),
    ],
)
def test_a_hints_letters_are_its_coordinates_at_every_stage(player, game, board, positions):
    view, techniques = {"status": "new"}, set()
    for seed in range(positions):
        if view["status"] != "playing":
            view = player.start(game, seed=f"seed {seed}", **board)
        hint, earlier = player.post(hint_url(view)).json, {}
        techniques.add(hint["technique"])
        for stage in (1, 2, 3):
            page = player.visit(f"/games/{view['id']}?hint={stage}&turn={view['turn']}")
            told, letters = read_off_the_board(page), letters_on(page.find(id="board"))
            said = [hint[name] for name in ("look", "reason", "action")[:stage]]
            titles = [title.text for title in page.select("#hint li > b")]
            assert told == " ".join(map(" ".join, zip(titles, said, strict=True)))
            assert set(letters.values()) == set(COORDINATES.findall(" ".join(said)))
            assert earlier.items() <= letters.items()
            assert seen(page.select_one("[checked] + .step")).startswith(titles[-1])
            earlier = letters
        view = player.play(view, hint["move"])
    assert len(techniques) > 1


@pytest.mark.parametrize(
    ("game", "layout", "blunders"),
    [("gopher", RIDGE, ["5 0", "5 2"]), ("escape", TUNNEL, ["down", "up", "down", "up", "down"])],
    ids=["gopher", "escape"],
)
def test_a_reviews_letters_are_its_coordinates(player, game, layout, blunders):
    chance, proofs = random.Random(3), 0
    dealt = [player.start(game, preset="small", seed=f"seed {seed}") for seed in range(2)]
    for view in (player.play(player.start(game, layout=layout), *blunders), *dealt):
        while view["status"] == "playing":
            careful = chance.random() < 0.4
            hinted = player.post(hint_url(view)).json["move"] if careful else None
            view = player.play(view, hinted or random_move(view, chance))
        for number in range(max(view["turn"] - 2, 1), view["turn"] + 2):
            url = f"/games/{view['id']}/review?move={number}"
            review, replay = player.get(url).json, player.visit(url).find(id="replay")
            assert not COORDINATES.search(seen(replay))
            verdict = spelt_out(replay.find(id="verdict"), letters_on(replay, ".mark-named"))
            told = f"{verdict} {read_off_the_board(replay)}"
            if why := review["shown"]["why_unsafe"]:
                assert why["text"] in told
                proofs += 1
            for entry in review["moves"][number - 1 : number]:
                assert entry["move"] in verdict
                for sentence in entry["explanation"].split(". "):
                    assert sentence in told or sentence.startswith("The lesson “")
    assert proofs


def test_a_debriefs_tempting_cell_is_a_in_the_question_and_in_the_answer(player, friend):
    host_url, view = open_round(friend, player, layout=LESSON)
    player.play(view, *WINNING[:2], LOSING)
    friend.post(f"{host_url}/rounds/end")
    (question,) = friend.get(f"{host_url}/rounds/1").json["questions"]
    debrief = friend.visit(f"{host_url}/rounds/1").select_one(".question")
    asked = friend.follow("#questions a").select_one(".question")
    answered = friend.follow(".primary").select_one(".question")
    assert letters_on(asked) == {"A": LOSING} and "Would you risk A?" in seen(asked)
    for card in (debrief, answered):
        told = read_off_the_board(card)
        # The better way goes on from the gopher that has just been proved.
        assert told.count(question["why_unsafe"]) == 1
        assert question["reason"].removeprefix(question["why_unsafe"]).strip() in told
        assert letters_on(card)["A"] == LOSING and not COORDINATES.search(seen(card))


def test_an_analysis_letters_a_few_cells_at_a_time(player):
    fields = {
        "map": "\n".join(["+" * 30, "0" * 30, "0" * 28 + "11", "0" * 28 + "1+"]),
        "gophers": 1,
    }
    odds = player.post("/analyse", **fields).json["odds"]
    player.visit("/analyse")
    result = player.submit("Analyse", **fields).find(id="result")
    safe, certain = read_off_the_board(result).split("Certain gophers.")
    for told, risk, count in ((safe, 0, 20), (certain, 1, 1)):
        cells = [map(int, cell.split()) for cell in COORDINATES.findall(told)]
        assert [odds[y][x] for x, y in cells] == [risk] * count
    assert "10 more" in safe
    assert max(len(step.select("p .letter")) for step in result.select(".step")) == 7


def drawn_with(app, rules, layout, text, **options):
    view = begin(Drawn(rules.NAME, rules.read_layout(layout))).view()
    with app.test_request_context():
        told = explain(rules.NAME, view, text, **options)
        steps = get_template_attribute("boards/pointing.html", "steps")(told)
        return BeautifulSoup(render_board(rules.NAME, view, told.marks) + steps, "html.parser")


def test_a_very_long_proof_has_enough_letters_and_a_rule_for_each_step(app):
    cells = [Cell(x, y) for y in range(3) for x in range(30)]
    text = paragraph(*(msg("Dig {cell}.", cell=cell) for cell in cells))
    page = drawn_with(app, gopher, "\n".join(["*" + "." * 29] * 3), text)
    assert read_off_the_board(page) == str(text)
    assert len(page.select(".step")) <= MOST_STEPS
    styles = app.test_client().get("/static/css/pointing.css").text
    rules = re.findall(
        r'data-step="(\d+)"\]:checked\) :is\(\.mark-step-\1, ?\[data-in~="\1"', styles
    )
    assert list(map(int, rules)) == list(range(1, MOST_STEPS + 1))


def test_fixed_letters_are_kept_and_typed_text_stays_text(app):
    asked, other = [Cell(2, 0), Cell(1, 0)], Cell(0, 1)
    text = msg("{name}: {cells}.", name="<i>", cells=Listed((other, asked[1])))
    page = drawn_with(app, gopher, "*..\n...", text, letters=letters_for(asked))
    assert letters_on(page, ".mark-named") == {"A": "2 0", "B": "1 0"}
    assert seen(page.select_one(".step")) == "<i>: C and B."
    assert not set(ALPHABET) & set("EFGSTX" + "IOQZ")


def test_a_close_up_joins_the_edges_of_a_board_that_wraps(app):
    text = msg("{cells}.", cells=Listed((Cell(0, 0), Cell(29, 0), Cell(0, 14))))
    field = "\n".join(["T" + "." * 29, *["." * 30] * 13, "." * 15 + "X" + "." * 14])
    (piece,) = drawn_with(app, escape, field, text).select(".close-ups table")
    rows = [list(map(place_of, row.select("td"))) for row in piece.select("tr")]
    assert rows == [[f"{x} {y}" for x in (28, 29, 0, 1)] for y in (13, 14, 0, 1)]
    lawn = field.replace("T", "S").replace("X", "*")
    assert len(drawn_with(app, gopher, lawn, text).select(".close-ups table")) == 3


def test_with_no_board_every_step_shows_the_same_piece_with_its_own_letters(app):
    text = paragraph(*(msg("Dig {cell}.", cell=Cell(x, 0)) for x in (0, 4)))
    page = drawn_with(app, gopher, "*.......\n........", text, boardless=True)
    first, second = page.select(".step.apart .close-ups table")
    assert letters_on(first) == {"A": "0 0"} and letters_on(second)["B"] == "4 0"
    assert len(first.select("td")) == len(second.select("td")) == 12
    assert not page.select("[data-step]")
