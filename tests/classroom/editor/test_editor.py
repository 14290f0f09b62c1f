import pytest

from tests.classroom.school import LESSON, Teacher
from webapp.engine.catalog import GAMES

pytestmark = pytest.mark.both_databases


def cell(x, y):
    return f"button[value='{x} {y}']"


def test_a_board_is_drawn_and_played_with_scripts_off(teacher, ada):
    teacher.visit(f"{teacher.host}/editor?game=gopher")
    teacher.submit("Clear")
    assert "not a whole board yet" in teacher.text
    teacher.submit("Resize", columns="4", rows="4")
    for x, y in ((2, 0), (1, 1), (1, 1), (0, 3), (3, 3)):
        teacher.submit(cell(x, y))
    assert "needs a guess" in teacher.text
    teacher.submit(cell(3, 1), brush="S")
    page = teacher.submit(cell(0, 0))
    assert page.textarea.text.strip() == LESSON
    assert "Logic alone can solve" in teacher.text
    teacher.submit("Open the round")
    teacher.submit("Start the round")
    assert ada.begin()["rows"] == ["01++", "01++", "11++", "++++"]


def drawing_on(page):
    grid = ["".join(one.text for one in row("button")) for row in page.select("#canvas tbody tr")]
    assert grid == page.textarea.text.split()
    sides = [int(page.find(id=side)["value"]) for side in ("columns", "rows")]
    assert sides == [len(grid[0]), len(grid)]
    return grid


@pytest.mark.parametrize(
    ("button", "drawing"),
    [
        ("Resize", ["S.*..", "....."]),
        ("Check this text", ["S.*..", "....."]),
        ("Clear", [".....", "....."]),
        (cell(1, 1), ["S.*..", ".*..."]),
    ],
)
def test_every_button_heeds_a_typed_size(teacher, button, drawing):
    teacher.visit(f"{teacher.host}/editor")
    assert drawing_on(teacher.submit(button, layout=LESSON, columns="5", rows="2")) == drawing


def test_pasted_text_keeps_its_own_size_unless_another_is_typed(teacher):
    teacher.visit(f"{teacher.host}/editor")
    assert drawing_on(teacher.submit("Resize", layout=LESSON)) == LESSON.split()
    taller = teacher.submit("Resize", layout="S.*\n...", rows="3")
    assert drawing_on(taller) == ["S.*", "...", "..."]


def test_a_bad_size_is_explained_and_kept(teacher):
    teacher.visit(f"{teacher.host}/editor")
    for width, cause in (("wide", "“wide”"), ("101", "1 to 100"), ("", "whole number")):
        page = teacher.submit("Check this text", layout=LESSON, columns=width)
        assert cause in page.find(role="alert").text
        assert (page.find(id="columns")["value"], page.textarea.text.strip()) == (width, LESSON)


def test_a_drawing_is_kept_when_its_check_is_over_the_limit(make_app):
    teacher = Teacher(make_app(analyses_per_minute=1))
    teacher.visit(f"{teacher.host}/editor")
    teacher.submit("Check this text", layout=LESSON)
    assert drawing_on(teacher.submit(cell(3, 0)))[0] == "S.**"
    assert teacher.response.status_code == 429


def test_the_editor_says_whether_logic_is_enough(teacher):
    for game, layout, solvable in (
        ("gopher", "s,.,g,.\r\n.,.,.,.\r\n.,.,.,.\r\ng,.,.,g", True),
        ("gopher", "S.*\n...", False),
        ("escape", "TX.\n...\n...", True),
        (
            "escape",
            "\n".join(["T" + "#" * 11, *["#" * 12] * 5, "#" * 6 + "X" + "#" * 5] + ["#" * 12] * 5),
            False,
        ),
    ):
        assert teacher.do("/editor", game=game, layout=layout)["solvable"] is solvable, layout
    for game in GAMES:
        assert teacher.see(f"/editor?game={game}")["solvable"]


def test_bad_drawings_are_explained_and_kept(teacher):
    teacher.visit(f"{teacher.host}/editor")
    for button in ("Check this text", "Open the round", "Print as a worksheet"):
        page = teacher.submit(button, layout="..*\n.?.")
        assert "Line 2" in teacher.text and page.textarea.text.strip() == "..*\n.?."
    for fields in (
        {"paint": "9 9", "brush": "*"},
        {"paint": "x"},
        {"resize": 1, "columns": 10**9, "rows": 1},
    ):
        assert teacher.post(f"{teacher.host}/editor", layout=LESSON, **fields).status_code == 422


def test_every_way_to_have_a_board_checked_counts_as_an_analysis(make_app):
    teacher = Teacher(make_app(analyses_per_minute=1))
    fields = {"game": "gopher", "layout": LESSON, "host": teacher.host.rpartition("/")[2]}
    teacher.do("/editor", **fields)
    for path in (f"{teacher.host}/editor", f"{teacher.host}/rounds", "/print/worksheet"):
        assert teacher.client.post(path, data=fields | {"minutes": "soon"}).status_code == 429


def test_an_escape_board_that_better_bombs_solve_is_not_said_to_need_a_guess(teacher, ada):
    rows = [["#"] * 12 for _ in range(12)]
    rows[5][5], rows[3][6] = "T", "X"
    layout = "\n".join(map("".join, rows))
    assert "may need a guess" in teacher.do("/editor", game="escape", layout=layout)["message"]
    teacher.open(game="escape", layout=layout)
    won = ada.begin("bomb", "up", "bomb", "up", "bomb", "right")
    assert (won["status"], won["lives"]) == ("won", 3)
