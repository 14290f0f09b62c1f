"""Working through the course as a bot."""

from webapp.course.puzzles import Puzzle, mark
from webapp.engine.grid import Cell

FIRST, SECOND, THIRD, SAFEST = "full-number", "satisfied-number", "chaining", "safest-guess"
LAWN = ".....\n.....\n.....\n..*..\n*...*"


def start(player, lesson=FIRST):
    """With no lesson, mixed practice."""
    response = player.post(f"/learn/{lesson}/puzzles" if lesson else "/practice/puzzles")
    assert response.status_code == 201, response.text
    return response.json


def asked(puzzle):
    return [Cell(*cell) for cell in puzzle["ask"]]


def right_answer(puzzle):
    data = puzzle["game"], puzzle["question"], tuple(puzzle["rows"]), puzzle["total"]
    marked = mark(Puzzle(*data, tuple(asked(puzzle))), (), ())
    return {"safe": list(map(str, marked.safe)), "hazard": list(map(str, marked.hazard))}


def wrong_answer(puzzle):
    """It makes one claim, and that is false."""
    right = right_answer(puzzle)
    cells = list(map(str, asked(puzzle)))
    return next({claim: [cell]} for claim in right for cell in cells if cell not in right[claim])


def answer(player, puzzle, **fields):
    return player.post(f"/puzzles/{puzzle['id']}/answer", **fields)


def work(player, results, lesson=FIRST):
    """A puzzle for each of `results`, 1 for right and 0 for wrong. Gives the state after each."""
    states = []
    for result in results:
        puzzle = start(player, lesson)
        fields = right_answer(puzzle) if result == "1" else wrong_answer(puzzle)
        marked = answer(player, puzzle, **fields).json
        assert marked["correct"] == (result == "1")
        states.append(marked["state"])
    return states


def blunder(player, mirrored=False):
    """Loses a game at move 2, on a gopher that a full number shows. Gives the game's id."""
    opening, gopher = ("0 4", "2 1") if mirrored else ("0 0", "2 3")
    layout = LAWN[::-1] if mirrored else LAWN
    return player.play(player.start(layout=layout), opening, gopher)["id"]


def state_of(player, lesson=FIRST):
    return {one["id"]: one["state"] for one in player.get("/learn").json["lessons"]}[lesson]
