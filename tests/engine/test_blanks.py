"""Blanks that may stand for cells are never dropped in silence."""

from random import Random

import pytest

from webapp.engine import escape, gopher
from webapp.engine.errors import BadBoard
from webapp.engine.grid import around


@pytest.mark.parametrize(
    ("text", "line"),
    [
        ("   /111/+++/+++", 1),
        ("+++/111/   ", 3),
        ("+++/111/   /111/+++", 3),
        ("+++/111//111/+++", 3),
        ("\u3000\u3000\u3000/111/+++", 1),
        ("     /1 1 1/+ + +", 1),
        ("     /  111/  +++", 1),
        (",,/1,1,1/+,+,+", 1),
        ("1\t1\t1/\t\t/+\t+\t+", 2),
        ("|   |/|011|/|01+|", 1),
        (" 1+/ 1+", 1),
        ("+1 /+1 ", 1),
        ("| 1+|/| 1+|", 1),
        (",1,+/,1,+", 1),
        ("  1 +/  1 +", 1),
        ("+1 1+/+1 1+", 1),
        ("+ 1   1 +/+ 1   1 +", 1),
        ("+1/11 1/  1+", 2),
        ("000/   /111/+++/+++", 2),
        ("0 0 0/     /1 1 1/+ + +", 2),
        ("0,0,0/1,1,1/,,/+,+,+", 3),
    ],
)
def test_a_map_whose_blanks_may_be_zeros_names_the_line(text, line):
    with pytest.raises(BadBoard, match=f"Line {line} has blanks .* “0”"):
        gopher.read_map(text.replace("/", "\n"), 1)


@pytest.mark.parametrize(
    "text",
    [
        "/111/+++/",
        "111//+++",
        " /111/+++/\t",
        "/    111/    +++/    ",
        "111/    +++",
        " 111/+++ ",
        "1 1 1/+ + +",
        "| 1 | 1 | 1 |/| + | + | + |",
        ";1;1;1;/;+;+;+;",
    ],
)
def test_blanks_that_cannot_be_zeros_are_only_spacing(text):
    assert gopher.read_map(text.replace("/", "\n"), 1).rows == ("111", "+++")


@pytest.mark.parametrize(
    "text",
    ["   / 00/,,,/ 11/ +1", "00 /11 /+1 ", "00//11/+1", "00/  /11/  /+1", "  00/  /  11/  +1"],
)
def test_a_map_that_writes_its_zeros_may_have_other_blanks(text):
    assert gopher.read_map(text.replace("/", "\n"), 1).rows == ("00", "11", "+1")


@pytest.mark.parametrize(
    ("game", "text"),
    [
        (gopher, "S  */    /*  *"),
        (gopher, "S../   /..*"),
        (gopher, "|S.*|/|   |/|*..|"),
        (escape, "T ##/## #/# +X"),
    ],
)
def test_a_layout_whose_blanks_may_be_empty_cells_is_refused(game, text):
    with pytest.raises(BadBoard, match="blanks"):
        game.read_layout(text.replace("/", "\n"))


@pytest.mark.parametrize("separator", ["", " ", ",", "\t"])
def test_no_real_position_with_blanks_for_zeros_passes_for_another(separator):
    dice = Random(8)
    for _ in range(300):
        width, height = dice.randint(2, 6), dice.randint(2, 6)
        cells = range(width * height)
        gophers = set(dice.sample(cells, dice.randint(1, 3)))
        near = [set(around(cell, width, height)) for cell in cells]
        zeros = {cell for cell in cells if not gophers & {cell, *near[cell]}}
        symbols = [
            " " if cell in zeros else str(len(near[cell] & gophers)) if near[cell] & zeros else "+"
            for cell in cells
        ]
        rows = [separator.join(symbols[y * width : (y + 1) * width]) for y in range(height)]
        if zeros:
            with pytest.raises(BadBoard):
                gopher.read_map("\n".join(rows), len(gophers))
