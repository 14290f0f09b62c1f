"""The course's pages, used as a browser with no scripts uses them."""

from tests.support.learning import (
    FIRST,
    SECOND,
    answer,
    asked,
    right_answer,
    start,
    work,
    wrong_answer,
)
from webapp.course.lessons import LESSONS


def check(player, choose):
    """Answers the puzzle on the page with its own form."""
    puzzle = player.get(player.url).json
    fields = choose(puzzle)
    if puzzle["question"] == "safest":
        return player.submit("Check", safe=fields["safe"][0])
    said = {cell: claim for claim, cells in fields.items() for cell in cells}
    typed = {f"at {cell}": said.get(str(cell), "unknown") for cell in asked(puzzle)}
    return player.submit("Check", **typed)


def cells_with(board, selector):
    return {
        " ".join(cell.span["aria-label"].replace(",", " ").split()[:2])
        for cell in board.select("td")
        if cell.select_one(selector)
    }


def test_each_lesson_has_an_example_puzzles_and_a_whole_board(player):
    for lesson in LESSONS.values():
        try_lesson(player, lesson)


def try_lesson(player, lesson):
    assert len(player.visit(f"/learn/{lesson.id}").select(".step")) > 1
    _, action, board = player.form_of("#whole-board")
    assert action.endswith("/games")
    assert (board["game"], board["deal"]) == (lesson.game, lesson.deal)
    player.submit("Try the puzzles")
    page = check(player, wrong_answer)
    assert "Not quite" in player.text and page.select(".checked-cells .slip")
    puzzle = player.get(player.url).json
    pictured = {
        f"{x} {y}"
        for y, row in enumerate(puzzle["result"]["counterexample"] or ())
        for x, symbol in enumerate(row)
        if symbol != "." and puzzle["rows"][y][x] != "#"
    }
    assert cells_with(page, "#picture .hazard") == pictured


def test_the_result_is_given_for_each_cell_and_on_the_board(player):
    puzzle = start(player)
    right = right_answer(puzzle)
    answer(player, puzzle)
    page = player.visit(f"/puzzles/{puzzle['id']}")
    provable = [str(cell) in right["safe"] + right["hazard"] for cell in asked(puzzle)]
    assert ["slip" in one["class"] for one in page.select(".checked-cells li")] == provable
    assert not page.select("#picture")
    for claim, cells in right.items():
        assert cells_with(page, f"#board .{claim}") & set(map(str, asked(puzzle))) == set(cells)


def test_the_latest_tries_are_drawn_with_blanks_for_the_rest(player):
    work(player, "101")
    tries = player.visit(f"/learn/{FIRST}").select_one(".tries")
    assert [one.get("class") for one in tries("i")] == [["right"], ["slip"], ["right"], None, None]
    assert tries["aria-label"] == "2 right in your last 3 tries"


def test_a_refused_answer_keeps_its_choices(player):
    puzzle = start(player)
    player.visit(f"/puzzles/{puzzle['id']}")
    one, two = (f"at {cell}" for cell in asked(puzzle)[:2])
    page = player.submit("Check", **{one: "hazard", two: "perhaps"})
    assert player.response.status_code == 422 and page.select("[role=alert]")
    assert [(kept["name"], kept["value"]) for kept in page.select("[checked]")] == [(one, "hazard")]
    assert player.visit(player.url).select("#answer")


def test_a_mastered_lesson_starts_its_whole_board(player):
    work(player, "1111")
    player.visit(f"/learn/{FIRST}")
    assert player.page.select_one("#next-lesson")["href"] == f"/learn/{SECOND}"
    player.submit("#whole-board")
    assert player.get("/history").json["games"][0]["deal"] == LESSONS[FIRST].deal
