"""The picture in a chat's preview of a link: a covered board of the right game and size.

Chat programs take no SVG. Each byte of a line of pixels is an index into the palette.
"""

import io
from functools import lru_cache
from itertools import product
from typing import NamedTuple

import png

WIDTH, HEIGHT = 1200, 630
_BOARD_LEFT, _BOARD_WIDTH, _BOARD_HEIGHT = 400, 740, 520
_FRAME, _HORIZON, _MASCOT_DOT = 16, 470, 20


class _Scene(NamedTuple):
    colours: dict[str, str]
    """By symbol: sky ~, ground _, frame #, covered cells 1 and 2, and the mascot's own."""
    mascot: str


_GARDEN = _Scene(
    {"~": "a9def2", "_": "b2dd8f", "#": "6a4323", "1": "86c84f", "2": "6cb33f"}
    | {"f": "b9793f", "m": "f6dcb0", "k": "33230f", "w": "ffffff", "p": "f09a8c"},
    """
    ..ff......ff..
    .fpffffffffpf.
    .ffffffffffff.
    ..ffffffffff..
    ..ffkffffkff..
    ..ffkffffkff..
    .ffffmkkmffff.
    .fpfmmmmmmfpf.
    .fffmmwwmmfff.
    ..ffffwwffff..
    ..ffffffffff..
    ..mmfmmmmfmm..
    .#mm######mm#.
    ##############
    """,
)
_TUNNEL = _Scene(
    {"~": "33243a", "_": "221a2e", "#": "6b4426", "1": "2b2539", "2": "453a5c"}
    | {"k": "c99a58", "y": "ffc845", "w": "fff3d9", "o": "ff8f2e"},
    """
    .....kkkk.....
    ....k....k....
    ....k....k....
    .....kkkk.....
    ...kkkkkkkk...
    ..kkkkkkkkkk..
    ...kyyyyyyk...
    ...kyyywyyk...
    ...kyywwyyk...
    ...kywwwwyk...
    ...kywoowyk...
    ...kyyooyyk...
    ..kkkkkkkkkk..
    ..kkkkkkkkkk..
    """,
)
_SCENES = {"escape": _TUNNEL}


@lru_cache(maxsize=32)
def covered_board(game: str, columns: int, rows: int) -> bytes:
    """It is given nothing that a board hides, so it can show nothing."""
    scene = _SCENES.get(game, _GARDEN)
    symbols, lines = list(scene.colours), [bytearray(WIDTH) for _ in range(HEIGHT)]

    def fill(symbol: str, left: int, top: int, width: int, height: int) -> None:
        run = bytes([symbols.index(symbol)]) * width
        for line in lines[top : top + height]:
            line[left : left + width] = run

    fill("~", 0, 0, WIDTH, _HORIZON)
    fill("_", 0, _HORIZON, WIDTH, HEIGHT - _HORIZON)
    side = min(_BOARD_WIDTH // columns, _BOARD_HEIGHT // rows)
    left, top = _BOARD_LEFT + (_BOARD_WIDTH - side * columns) // 2, (HEIGHT - side * rows) // 2
    fill("#", left - _FRAME, top - _FRAME, side * columns + 2 * _FRAME, side * rows + 2 * _FRAME)
    for x, y in product(range(columns), range(rows)):
        fill("12"[(x + y) % 2], left + x * side, top + y * side, side, side)
    dots, dot = scene.mascot.split(), _MASCOT_DOT
    left, top = (left - _FRAME - len(dots[0]) * dot) // 2, _HORIZON - (len(dots) - 2) * dot
    for y, row in enumerate(dots):
        for x, symbol in enumerate(row):
            if symbol in symbols:
                fill(symbol, left + x * dot, top + y * dot, dot, dot)
    palette = [tuple(bytes.fromhex(colour)) for colour in scene.colours.values()]
    file = io.BytesIO()
    png.Writer(WIDTH, HEIGHT, palette=palette).write(file, lines)
    return file.getvalue()
