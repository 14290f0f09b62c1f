"""The lessons, in order of need. Progress is stored by id, so an id never changes."""

from dataclasses import dataclass

from webapp.engine.protocol import Deal
from webapp.sentences import Text, msg, paragraph


@dataclass(frozen=True)
class Lesson:
    id: str
    game: str
    title: Text
    idea: Text
    deal: Deal
    """With `preset`, the whole board that the lesson ends by offering."""
    preset: str = "small"


_IN_ORDER = (
    Lesson(
        "full-number",
        "gopher",
        msg("A full number"),
        paragraph(
            msg("A number says how many gophers touch it, at a side or a corner."),
            msg("If it touches just that many unexplored cells, it is full: each hides a gopher."),
            msg("When nothing proves a cell, the right answer is that you cannot tell."),
        ),
        "easy",
    ),
    Lesson(
        "satisfied-number",
        "gopher",
        msg("A satisfied number"),
        paragraph(
            msg("First find gophers with full numbers."),
            msg("A number that already touches all its gophers is satisfied."),
            msg("Every other cell that it touches is safe."),
        ),
        "easy",
    ),
    Lesson(
        "chaining",
        "gopher",
        msg("One step leads to the next"),
        paragraph(
            msg("Once you know that a cell is safe, leave it out when you count."),
            msg("That can make another number full, and its gophers can satisfy the next."),
            msg("Follow the chain as far as it goes."),
        ),
        "easy",
    ),
    Lesson(
        "cannot-tell",
        "gopher",
        msg("When you cannot tell"),
        paragraph(
            msg("Sometimes the gophers can fit the numbers in more than one way."),
            msg("If a cell has a gopher in one way and none in another, you cannot tell yet."),
            msg("Knowing that is a right answer, and it saves you from a guess."),
        ),
        "easy",
    ),
    Lesson(
        "one-one",
        "gopher",
        msg("The 1-1 pattern"),
        paragraph(
            msg("Look for a 1 whose unexplored cells all touch a second 1."),
            msg("Wherever the first 1’s gopher is, it satisfies the second 1 too."),
            msg("So the second 1’s other cells are safe."),
        ),
        "tricky",
    ),
    Lesson(
        "one-two",
        "gopher",
        msg("The 1-2 pattern"),
        paragraph(
            msg("Look for a 1 whose unexplored cells all touch a 2."),
            msg("Those cells hold only one of the 2’s gophers."),
            msg("If the 2 has just one other cell, that cell hides its second gopher."),
        ),
        "tricky",
    ),
    Lesson(
        "one-two-one",
        "gopher",
        msg("1-2-1 and 1-2-2-1"),
        paragraph(
            msg("Along a flat wall of unexplored cells, a 1 and the 2 beside it share two cells."),
            msg("The 1 allows only one gopher there, so the 2’s third cell hides the other."),
            msg("In 1-2-1 the gophers face the 1s, and in 1-2-2-1 they face the 2s."),
        ),
        "tricky",
    ),
    Lesson(
        "subtracting",
        "gopher",
        msg("Subtract what you know"),
        paragraph(
            msg("Take the gophers that you have found away from each number that they touch."),
            msg("A 3 that touches two of them needs one more, so it works like a 1."),
            msg("Then look again for 1-1 and 1-2."),
        ),
        "tricky",
    ),
    Lesson(
        "suppose",
        "gopher",
        msg("Suppose, and see what breaks"),
        paragraph(
            msg("When no pattern helps, suppose that a cell hides a gopher, or that it is safe."),
            msg("Follow what the numbers would then need."),
            msg("If a number ends up with too many gophers or too few, the opposite must be true."),
        ),
        "hard",
    ),
    Lesson(
        "total",
        "gopher",
        msg("Count the total"),
        paragraph(
            msg("The total number of gophers is a clue too."),
            msg("Take away those you have found, and those the numbers still need, each once."),
            msg("If none is left, all other cells are safe; if one is left for each, none is."),
        ),
        "hard",
    ),
    Lesson(
        "safest-guess",
        "gopher",
        msg("The safest guess"),
        paragraph(
            msg("When no cell is sure to be safe, pick the one with the least risk."),
            msg("If a number needs 1 gopher from 3 cells of its own, each has a risk of 1 in 3."),
            msg("The cells that touch no number share the gophers that are left over."),
        ),
        "classic",
    ),
    Lesson(
        "escape-digit",
        "escape",
        msg("What a digit counts"),
        paragraph(
            msg("A digit counts the safe zones among its four neighbours: up, down, left, right."),
            msg("If you already know that many safe ones, the rest are unsafe."),
            msg("A 3 has one unsafe neighbour, so once you know which, the rest are safe."),
        ),
        "logic",
    ),
    Lesson(
        "escape-wrap",
        "escape",
        msg("Across the edge"),
        paragraph(
            msg("The board wraps: past one edge lies the opposite edge."),
            msg("So a digit at an edge still has four neighbours: look on the far side too."),
        ),
        "logic",
    ),
    Lesson(
        "escape-two-digits",
        "escape",
        msg("Two digits together"),
        paragraph(
            msg("Two digits that meet at a corner share two zones."),
            msg("Work out from one digit how many of those two are unsafe."),
            msg("Then see what that leaves for the other digit’s own zones."),
        ),
        "logic",
        # A small board never needs two digits.
        "classic",
    ),
    Lesson(
        "escape-risk",
        "escape",
        msg("The smallest risk"),
        paragraph(
            msg("When no zone is sure to be safe, pick the one with the least risk."),
            msg("If a digit leaves 1 unsafe zone among 3 of its own, each has a risk of 1 in 3."),
            msg("The zones next to no digit share the unsafe zones that are left over."),
        ),
        "fair",
    ),
)

LESSONS = {lesson.id: lesson for lesson in _IN_ORDER}
