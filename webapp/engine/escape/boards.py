"""Where Escape's layouts come from: a deal or a drawing."""

from collections.abc import Mapping

from webapp.engine.errors import BadBoard, NoFairBoard
from webapp.engine.grid import Cell, Layout, Size, beside
from webapp.engine.protocol import Deal
from webapp.engine.random_stream import RandomStream
from webapp.engine.text import check_at_most_one_start, check_sides, line_with_too_many, read_grid
from webapp.sentences import msg
from webapp.solver import logic_v1

SAFE, UNSAFE, LIFE, START, EXIT = ".", "#", "+", "T", "X"
PRESETS: Mapping[str, Size] = {"classic": Size(30, 15, 90), "small": Size(10, 10, 20)}
DEALT_LIVES = 3
MAX_DRAWN_LIVES = 9
_MAX_DEALS = 200


def check_size(size: Size) -> None:
    if size not in PRESETS.values():
        raise BadBoard(msg("Escape deals only its presets."))


def deal(size: Size, kind: Deal, opening: Cell | None, stream: RandomStream) -> Layout:
    if kind == "logic":
        return _logic(size, stream)
    symbols = START + EXIT + LIFE * DEALT_LIVES + UNSAFE * size.hazards
    for _ in range(_MAX_DEALS):
        cells = [SAFE] * (size.width * size.height)
        places = stream.sample(range(len(cells)), len(symbols))
        for index, symbol in zip(places, symbols, strict=True):
            cells[index] = symbol
        layout = Layout(size.width, size.height, "".join(cells), dealt=True)
        if kind == "classic" or has_safe_route(layout):
            return layout
    raise NoFairBoard(msg("No board with a safe route was found. Choose the classic deal."))


def _logic(size: Size, stream: RandomStream) -> Layout:
    places = logic_v1.deal(*size, stream.sample)
    if places is None:
        raise NoFairBoard(msg("No board of that level was found. Choose the fair deal."))
    symbols = {places.start: START, places.exit: EXIT} | dict.fromkeys(places.unsafe, UNSAFE)
    zones = range(size.width * size.height)
    lives = stream.sample([zone for zone in zones if zone not in symbols], DEALT_LIVES)
    symbols |= dict.fromkeys(lives, LIFE)
    cells = "".join(symbols.get(zone, SAFE) for zone in zones)
    return Layout(size.width, size.height, cells, dealt=True, by_logic=True)


def has_safe_route(layout: Layout) -> bool:
    waiting = [layout.cells.index(START)]
    reached = set(waiting)
    while waiting:
        for other in beside(waiting.pop(), layout.width, layout.height).values():
            if other not in reached and layout.cells[other] != UNSAFE:
                reached.add(other)
                waiting.append(other)
    return layout.cells.index(EXIT) in reached


def read_layout(text: str) -> Layout:
    lines = read_grid(text, SAFE + UNSAFE + LIFE + START + EXIT)
    check_sides(lines, range(3, 31), range(3, 21))
    if line := line_with_too_many(lines, LIFE, MAX_DRAWN_LIVES):
        raise BadBoard(
            msg(
                "Line {line} has one extra life ({symbol}) too many. "
                "A board may have at most {most}.",
                line=line,
                symbol=LIFE,
                most=MAX_DRAWN_LIVES,
            )
        )
    cells = "".join(line.cells for line in lines)
    check_at_most_one_start(lines, START)
    if START not in cells:
        raise BadBoard(msg("No line has the start. Mark it with {symbol}.", symbol=START))
    if line := line_with_too_many(lines, EXIT, 1):
        raise BadBoard(
            msg(
                "Line {line} has one exit ({symbol}) too many. A board may have at most 1.",
                line=line,
                symbol=EXIT,
            )
        )
    if EXIT not in cells:
        raise BadBoard(msg("No line has the exit. Mark it with {symbol}.", symbol=EXIT))
    return Layout(len(lines[0].cells), len(lines), cells)
