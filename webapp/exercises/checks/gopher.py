"""Gopher Hunt's checks, from the simplest up.

A case uses no rule but its check's own and those that the check needs. So the early ones keep away
from the edges, dig no 0, and leave several cells covered.
"""

from webapp.exercises.checks.models import Case, Check
from webapp.sentences import msg


def _case(rows: str, moves: str = "") -> Case:
    return Case(tuple(rows.split()), tuple(moves.split(", ")) if moves else ())


def _field(width: int, height: int, gophers: str, moves: str) -> Case:
    places = gophers.split(", ")
    rows = ["".join(".*"[f"{x} {y}" in places] for x in range(width)) for y in range(height)]
    return _case(" ".join(rows), moves)


_RINGED = "*.*.* ..... *...* ..... *.*.*"
_WALLED = ".....*... .....*... .....*... .....*... .....*... ******... ........."

CHECKS = (
    Check(
        "first_map",
        msg("The first map, at the board’s size"),
        msg(
            "Before the first move, print a map as wide and high as the layout, with every cell +."
        ),
        (),
        (_case("... .*. ..."), _case("*.... ...*. ....."), _case(".* .. .. *.")),
    ),
    Check(
        "dig",
        msg("Digging at column x and row y"),
        msg("The move x y opens the cell in column x and row y, counted from 0 at the top left."),
        ("first_map",),
        (_case("***** **..* *.*.* *..** ****.", "2 1, 3 2"),),
        alike="012345678",
    ),
    Check(
        "sides",
        msg("Counting gophers at the sides"),
        msg("A dug cell shows how many gophers touch it: above, below, left and right."),
        ("dig",),
        (
            _case("..... ..*.. .*.*. ..*.. .....", "2 2"),
            _case("..... ..... ..*.. ..... .....", "2 1, 1 2, 3 2, 2 3"),
        ),
    ),
    Check(
        "diagonals",
        msg("Counting gophers on the diagonals"),
        msg("A gopher that touches a cell at a corner counts too, so a cell has 8 neighbours."),
        ("sides",),
        (
            _case("....... .****.. .*.*... .****.. .*.*... ..*.*.. .......", "2 2, 2 4, 4 2, 4 4"),
            _case("..... ..... ..*.. ..... .....", "1 1, 3 1, 1 3, 3 3"),
        ),
    ),
    Check(
        "edges",
        msg("Counting at edges and corners"),
        msg("The board stops at its edges: count every neighbour on it, and none beyond it."),
        ("diagonals",),
        (
            _case(".*.*. *...* ..... *...* .*.*.", "0 0, 4 0, 0 4, 4 4, 2 0, 0 2, 4 2, 2 4"),
            _case("*..* .... .... *..*", "1 0, 0 1, 3 2, 2 3, 1 1, 2 2"),
        ),
    ),
    Check(
        "shape",
        msg("Boards that are not square"),
        msg("x runs up to the width and y up to the height, and the two may differ."),
        ("edges",),
        (
            _case(".*..*. ...*.*", "0 0, 5 0, 4 1, 2 1"),
            _case(".. *. .. .* *. .*", "0 0, 0 5, 1 4, 1 2"),
        ),
    ),
    Check(
        "flood",
        msg("The flood: a 0 opens the numbers beside it"),
        msg("Digging a 0 also opens its neighbours, which show their own numbers."),
        ("shape",),
        (_case(_RINGED, "1 1, 3 1, 1 3, 3 3, 2 2"),),
    ),
    Check(
        "flood_diagonals",
        msg("The flood opens diagonal neighbours"),
        msg("A 0 opens all 8 of its neighbours, including the 4 at its corners."),
        ("flood",),
        (_case(_RINGED, "2 2"),),
    ),
    Check(
        "flood_spreads",
        msg("The flood spreads through further 0s"),
        msg("Each 0 that the flood opens, at a side or a corner, opens its own neighbours too."),
        ("flood_diagonals",),
        (
            _case(
                "*********. *.......*. *.......*. *.......*. *.......*. *.......*. *********.",
                "4 3",
            ),
            _case("******. *...**. *....*. *....*. **...*. ******.", "2 2"),
        ),
    ),
    Check(
        "flood_edges",
        msg("The flood stops at the edges"),
        msg("The flood reaches the edges of the board, and never comes in at the other side."),
        ("flood_spreads",),
        (_case(_WALLED, "2 2"), _case(_WALLED[::-1], "8 6")),
    ),
    Check(
        "second_flood",
        msg("A second flood in one game"),
        msg("Every 0 that is dug starts a flood of its own, whatever is open already."),
        ("flood_edges",),
        (_case("...*.*... ...*.*... ...*.*...", "0 1, 8 1"),),
    ),
    Check(
        "lose",
        msg("Losing on a gopher"),
        msg("Digging a gopher loses, even on move 1: print a line with lose or lost, and exit."),
        ("shape",),
        (_case(".*. .*.", "0 0, 1 1, 2 0, 0 1, 2 1"), _case(".* ..", "1 0, 0 0, 0 1, 1 1")),
    ),
    Check(
        "early_win",
        msg("No win while an empty cell is covered"),
        msg("The game goes on until the very last empty cell is open."),
        ("lose",),
        (_case(".* ..", "0 0, 0 1, 1 0"), _case(".*. .*.", "2 1, 0 1, 2 0, 1 0")),
    ),
    Check(
        "win",
        msg("Winning when every empty cell is open"),
        msg("Opening the last empty cell ends the game: print a line with win or won, and exit."),
        ("early_win",),
        (_case(".* ..", "0 0, 0 1, 1 1"), _case("*.* .*.", "1 0, 0 1, 2 1, 0 0")),
    ),
    Check(
        "flood_win",
        msg("Winning with a flood"),
        msg("Each cell that a flood opens counts once towards the win."),
        ("second_flood", "win"),
        (
            _case("*... .... ....", "1 0, 3 2"),
            _case(".*... .*... .*...", "4 1, 0 0, 0 1, 0 2"),
            _case(".*... .*... .*...", "2 0, 4 1, 0 0, 0 1, 1 1"),
        ),
    ),
    Check(
        "repeat",
        msg("Digging an open cell again is refused"),
        msg("A move on a cell that is already open changes nothing, and the game goes on."),
        ("flood_win",),
        (
            _case(".*. .*.", "0 0, 0 0, 0 0, 0 0, 2 0, 0 1, 1 0"),
            _case(".*... .*... .*...", "4 1, 4 1, 2 0, 0 0, 0 1, 0 2"),
        ),
    ),
    Check(
        "off_board",
        msg("A move off the board is refused"),
        msg("A move past the right or bottom edge changes nothing, and the game goes on."),
        ("win",),
        (
            _case(".*. .*.", "3 0, 0 2, 0 0, 3 2, 9 9, 2 1, 2 0, 0 1"),
            _case(".. ** ..", "2 0, 0 3, 1 2, 0 1"),
        ),
    ),
    Check(
        "negative",
        msg("A negative move is off the board"),
        msg("A move with a negative x or y changes nothing, and the game goes on."),
        ("off_board",),
        (_case(".*. .*.", "-1 0, 0 -1, 0 0, -1 -1, -1 1, 2 1, 1 0"),),
    ),
    Check(
        "letter_g",
        msg("G in a layout is a gopher"),
        msg("A layout marks a gopher with * or G, and both count alike."),
        ("win",),
        (_case(".G. .*.", "0 0, 2 1, 1 0"), _case("G. .G", "1 0, 0 1")),
    ),
    Check(
        "two_digits",
        msg("Coordinates with two digits"),
        msg("x and y are whole numbers, and may have more than one digit."),
        ("shape",),
        (_field(13, 12, "11 1, 1 10, 11 10", "10 1, 1 11, 12 11"),),
    ),
    Check(
        "large",
        msg("The widest and tallest boards"),
        msg("Each side of a board is 2 to 100 cells."),
        ("two_digits",),
        (_field(100, 2, "98 0, 1 1", "99 1, 0 0"), _field(2, 100, "0 98, 1 1", "1 99, 0 0")),
    ),
    Check(
        "large_flood",
        msg("A flood across a large board"),
        msg("One flood may open thousands of cells, which is too deep for recursion in Python."),
        ("large", "flood_win"),
        (_field(60, 50, "1 0, 1 1, 0 1, 30 20", "59 49, 0 0"),),
    ),
)
