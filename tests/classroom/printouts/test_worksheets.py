from itertools import product

import pytest
from bs4 import BeautifulSoup

from tests.classroom.school import LESSON
from webapp.classroom.printouts import MAX_PART_SIDE, parts_of
from webapp.engine.gopher.boards import DRAWN_SIDES


def printed(page, board):
    """Each cell of a board's parts, at the place that its headings give."""
    return {
        (int(heading.text), int(row.th.text)): cell.text
        for table in page.select(f"table[id^={board}]")
        for row in table.tbody("tr")
        for heading, cell in zip(table.thead("th"), row("td"), strict=True)
    }


def worksheet(teacher, **fields):
    fields["host"] = teacher.host.rpartition("/")[2]
    teacher.page = BeautifulSoup(
        teacher.client.post("/print/worksheet", data=fields).text, "html.parser"
    )
    return teacher.page


def test_every_cell_is_printed_with_all_its_neighbours():
    for side in DRAWN_SIDES:
        stretches = [part.columns for part in parts_of(side, 2)]
        assert [part.rows for part in parts_of(2, side)] == stretches
        assert (len(stretches) == 1) == (side <= MAX_PART_SIDE)
        assert all(len(one) <= MAX_PART_SIDE and one[-1] < side for one in stretches)
        for at in range(side):
            near = set(range(max(at - 1, 0), min(at + 2, side)))
            assert any(near <= set(one) for one in stretches), (side, at)


def test_the_parts_of_a_large_board_make_up_the_board(teacher):
    fields = {"game": "gopher", "seed": "paper", "width": 61, "height": 33, "gophers": 200}
    host = teacher.host.rpartition("/")[2]
    sheet = teacher.post("/print/worksheet", host=host, **fields).json
    puzzle = printed(worksheet(teacher, **fields), "puzzle")
    answers = teacher.submit("Answer key")
    proved, key = printed(answers, "proved"), printed(answers, "key")
    for x, y in product(range(61), range(33)):
        assert puzzle[x, y] == sheet["rows"][y][x].replace("+", "")
        assert (key[x, y] == "*") == (sheet["layout"][y][x] == "*")
    marks = {cell: symbol == "✓" for cell, symbol in proved.items() if symbol in ("✓", "✗")}
    assert marks == {(cell["x"], cell["y"]): cell["safe"] for cell in sheet["proved"]} != {}


@pytest.mark.parametrize(
    "fields",
    [
        {"game": "gopher", "preset": "small"},
        {"game": "gopher", "preset": "medium", "deal": "classic"},
        {"game": "escape", "preset": "small"},
        {"game": "gopher", "layout": LESSON},
    ],
)
def test_the_key_is_apart_and_stays_with_its_board_even_if_that_had_no_seed(teacher, fields):
    sheet = worksheet(teacher, **fields).find(id="worksheet")
    assert not teacher.page.find(id="answers") and not {"✓", "✗"} & set(sheet.text)
    key = teacher.submit("Answer key").find(id="answers")
    assert not teacher.page.find(id="worksheet")
    assert teacher.submit("Students’ sheet").find(id="worksheet") == sheet
    assert teacher.submit("Answer key").find(id="answers") == key
