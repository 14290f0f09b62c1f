"""Where Gopher Hunt's layouts come from: a deal or a drawing."""

from webapp.engine.errors import BadBoard, NoFairBoard
from webapp.engine.grid import Cell, Layout, Size, around, index_of
from webapp.engine.protocol import Deal
from webapp.engine.random_stream import RandomStream
from webapp.engine.text import check_at_most_one_start, check_sides, read_grid
from webapp.sentences import msg, paragraph, plural
from webapp.solver import fair_v1, graded_v1

EMPTY, GOPHER, START = ".", "*", "S"
DEALT_SIDES = range(5, 101)
DRAWN_SIDES = range(2, 101)
OPENING_CELLS = 9
GRADES: tuple[Deal, ...] = ("easy", "tricky", "hard")
CELLS_PER_GOPHER = 5


def suggested_gophers(size: Size) -> int:
    """With this many, every size has boards of every grade."""
    return size.width * size.height // CELLS_PER_GOPHER


def check_size(size: Size) -> None:
    least, most = DEALT_SIDES[0], DEALT_SIDES[-1]
    if size.width not in DEALT_SIDES:
        raise BadBoard(
            msg(
                "The width must be {least} to {most}, not {width}.",
                least=least,
                most=most,
                width=size.width,
            )
        )
    if size.height not in DEALT_SIDES:
        raise BadBoard(
            msg(
                "The height must be {least} to {most}, not {height}.",
                least=least,
                most=most,
                height=size.height,
            )
        )
    room = size.width * size.height - OPENING_CELLS
    if not 1 <= size.hazards <= room:
        raise BadBoard(
            msg(
                "A {width} × {height} board takes 1 to {most} gophers, not {gophers}.",
                width=size.width,
                height=size.height,
                most=room,
                gophers=size.hazards,
            )
        )


def deal(size: Size, kind: Deal, opening: Cell | None, stream: RandomStream) -> Layout:
    width, height, gophers = size
    count = width * height
    if opening is None:
        # A stand-in that gives a covered board its size and count. The first dig replaces it.
        return Layout(width, height, (GOPHER * gophers).ljust(count, EMPTY), dealt=True)
    start = index_of(opening, width)
    if kind == "classic":
        cells = _classic(size, start, stream)
    else:
        mask = _fair(size, start, stream) if kind == "fair" else _graded(kind, size, start, stream)
        lowest_bit_first = f"{mask:0{count}b}"[::-1]
        cells = lowest_bit_first.replace("0", EMPTY).replace("1", GOPHER)
    return Layout(width, height, cells[:start] + START + cells[start + 1 :], dealt=True)


def read_layout(text: str) -> Layout:
    lines = read_grid(text, ".*GS")
    check_sides(lines, DRAWN_SIDES, DRAWN_SIDES)
    check_at_most_one_start(lines, START)
    cells = "".join(line.cells for line in lines).replace("G", GOPHER)
    if GOPHER not in cells:
        raise BadBoard(msg("No line has a gopher. Mark at least one with * or G."))
    if cells.count(GOPHER) == len(cells):
        raise BadBoard(msg("Every line is full of gophers. Leave at least one empty cell (.)."))
    return Layout(len(lines[0].cells), len(lines), cells)


def _classic(size: Size, start: int, stream: RandomStream) -> str:
    cells = [EMPTY] * (size.width * size.height)
    block = {start, *around(start, size.width, size.height)}
    outside = [index for index in range(len(cells)) if index not in block]
    for index in stream.sample(outside, size.hazards):
        cells[index] = GOPHER
    return "".join(cells)


def _fair(size: Size, start: int, stream: RandomStream) -> int:
    mask = fair_v1.deal(*size, start, stream.draw)
    if mask is None:
        problem = plural(
            "No fair board was found with {count} gopher on {width} × {height}.",
            "No fair board was found with {count} gophers on {width} × {height}.",
            size.hazards,
            width=size.width,
            height=size.height,
        )
        advice = msg("Use fewer gophers, or choose the classic deal, which may need a guess.")
        raise NoFairBoard(paragraph(problem, advice))
    return mask


def _graded(grade: Deal, size: Size, start: int, stream: RandomStream) -> int:
    mask = graded_v1.deal(grade, *size, start, stream.draw)
    if mask is None:
        problem = plural(
            "No board of that level was found with {count} gopher on {width} × {height}.",
            "No board of that level was found with {count} gophers on {width} × {height}.",
            size.hazards,
            width=size.width,
            height=size.height,
        )
        # Not the fair deal, which also fails on the most crowded boards.
        advice = msg("Try {gophers} gophers.", gophers=suggested_gophers(size))
        raise NoFairBoard(paragraph(problem, advice))
    return mask
