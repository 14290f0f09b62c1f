"""A Gopher Hunt bot. Run it with: burrow bot gopher -- python3 gopher_bot.py"""

import sys


def choose_move(rows: list[str]) -> tuple[int, int]:
    """Looks at one number at a time. Can you teach it to compare two?"""
    cells = {(x, y): symbol for y, row in enumerate(rows) for x, symbol in enumerate(row)}
    clues = []
    for (x, y), symbol in cells.items():
        if symbol in "12345678":
            around = [(x + dx, y + dy) for dx in (-1, 0, 1) for dy in (-1, 0, 1)]
            clues.append((int(symbol), {cell for cell in around if cells.get(cell) == "+"}))

    gophers = set()
    for number, unexplored in clues:
        if len(unexplored) == number:
            gophers |= unexplored
    safe = set()
    for number, unexplored in clues:
        if len(unexplored & gophers) == number:
            safe |= unexplored - gophers

    choices = [cell for cell in cells if cells[cell] == "+" and cell not in gophers]
    for cell in choices:
        if cell in safe:
            return cell
    return choices[0]  # Nothing is proved, so this is a guess.


while line := sys.stdin.readline():
    width, height, total_gophers = map(int, line.split())
    rows = [sys.stdin.readline()[1 : width + 1] for _ in range(height)]
    x, y = choose_move(rows)
    # Without the flush, the move would never arrive. To debug, print with file=sys.stderr.
    print(x, y, flush=True)
