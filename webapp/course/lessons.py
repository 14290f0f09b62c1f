"""The lessons, in order of need. Progress is stored by id, so an id never changes."""

from dataclasses import dataclass

from webapp.coach.protocol import Judgement, Technique, Verdict
from webapp.engine.protocol import Deal
from webapp.engine.text import quoted
from webapp.errors import Refusal
from webapp.sentences import Text, msg, paragraph


@dataclass(frozen=True)
class Lesson:
    id: str
    game: str
    technique: Technique | None
    """The kind of proof that it teaches. None if it teaches guessing."""
    title: Text
    idea: Text
    deal: Deal
    """With `preset`, the whole board that the lesson ends by offering."""
    preset: str = "small"


_IN_ORDER = (
    Lesson(
        "full-number",
        "gopher",
        Technique.ONE_NUMBER,
        msg("A full number"),
        paragraph(
            msg("A number says how many gophers touch it, at a side or a corner."),
            msg("If a 2 touches only two unexplored cells, it is full: both hide gophers."),
            msg("If you cannot be sure of a cell, answer “Can’t tell”."),
        ),
        "easy",
    ),
    Lesson(
        "satisfied-number",
        "gopher",
        Technique.ONE_NUMBER,
        msg("A satisfied number"),
        paragraph(
            msg("First use full numbers to find some gophers."),
            msg("If a 2 touches two gophers that you have found, it is satisfied."),
            msg("It needs no more, so every other cell that it touches is safe."),
            msg("The gopher counter is satisfied too, once you have found them all."),
        ),
        "easy",
    ),
    Lesson(
        "chaining",
        "gopher",
        Technique.ONE_NUMBER,
        msg("One step leads to the next"),
        paragraph(
            msg("Once you know that a cell is safe, leave it out when you count."),
            msg("That can make another number full, which shows you more gophers."),
            msg("Those can satisfy another number, so keep going."),
        ),
        "easy",
    ),
    Lesson(
        "cannot-tell",
        "gopher",
        Technique.ONE_NUMBER,
        msg("When you cannot tell"),
        paragraph(
            msg("Sometimes the gophers can fit the numbers in more than one way."),
            msg("If one way puts a gopher in a cell and another does not, you cannot tell yet."),
            msg("Then “Can’t tell” is the right answer."),
        ),
        "easy",
    ),
    Lesson(
        "one-one",
        "gopher",
        Technique.TWO_NUMBERS,
        msg("The 1-1 pattern"),
        paragraph(
            msg("Find a 1, and a second 1 that touches all the first one’s unexplored cells."),
            msg("Wherever the first 1’s gopher is, the second 1 touches it too."),
            msg("So the second 1’s other cells are safe."),
        ),
        "tricky",
    ),
    Lesson(
        "one-two",
        "gopher",
        Technique.TWO_NUMBERS,
        msg("The 1-2 pattern"),
        paragraph(
            msg("Find a 1, and a 2 that touches all the 1’s unexplored cells."),
            msg("Those cells hide just one gopher, but the 2 needs two."),
            msg("If the 2 touches only one more unexplored cell, a gopher is there."),
        ),
        "tricky",
    ),
    Lesson(
        "one-two-one",
        "gopher",
        Technique.TWO_NUMBERS,
        msg("1-2-1 and 1-2-2-1"),
        paragraph(
            msg("Beside a straight wall of unexplored cells, a 2 touches three of them."),
            msg("A 1 next to it allows only one gopher in two of those, so the third has one."),
            msg("In 1-2-1 the gophers line up with the 1s, and in 1-2-2-1 with the 2s."),
        ),
        "tricky",
    ),
    Lesson(
        "subtracting",
        "gopher",
        Technique.TWO_NUMBERS,
        msg("Subtract what you know"),
        paragraph(
            msg("When you find a gopher, subtract 1 from each number that touches it."),
            msg("A 3 that touches two known gophers needs one more, so it works like a 1."),
            msg("Then look again for the 1-1 and 1-2 patterns."),
            msg("You can compare any two numbers in that way, by the cells that they share."),
        ),
        "tricky",
    ),
    Lesson(
        "suppose",
        "gopher",
        Technique.CASES,
        msg("Suppose, and see what breaks"),
        paragraph(
            msg("When no pattern helps, suppose that a cell hides a gopher, or that it is safe."),
            msg("Work out what the numbers near it would then need."),
            msg("If one gets too many gophers or too few, you were wrong: the opposite is true."),
        ),
        "hard",
    ),
    Lesson(
        "total",
        "gopher",
        Technique.TOTAL_COUNT,
        msg("Count the total"),
        paragraph(
            msg("The total is a clue too: say that the board hides 5 gophers."),
            msg("If all 5 must touch numbers, the cells that touch no number are safe."),
            msg("If only 4 can, and just one cell touches no number, it hides the fifth."),
        ),
        "hard",
    ),
    Lesson(
        "safest-guess",
        "gopher",
        None,
        msg("The safest guess"),
        paragraph(
            msg("When no cell is sure to be safe, pick the one with the least risk."),
            msg("If all you know is that 3 cells hide 1 gopher, each risk is 1 in 3."),
            msg("Cells that touch no number share the gophers that are left over."),
        ),
        "classic",
    ),
    Lesson(
        "escape-digit",
        "escape",
        Technique.ONE_NUMBER,
        msg("What a digit counts"),
        paragraph(
            msg("A digit counts the safe zones among its four neighbours: up, down, left, right."),
            msg("If you know two safe neighbours of a 2, its other two are unsafe."),
            msg("If you know one unsafe neighbour of a 3, its other three are safe."),
        ),
        "logic",
    ),
    Lesson(
        "escape-wrap",
        "escape",
        Technique.ONE_NUMBER,
        msg("Across the edge"),
        paragraph(
            msg("If you step off one edge of the board, you come back at the opposite edge."),
            msg("So a digit at an edge still has four neighbours: look on the far side too."),
        ),
        "logic",
    ),
    Lesson(
        "escape-two-digits",
        "escape",
        Technique.TWO_NUMBERS,
        msg("Two digits together"),
        paragraph(
            msg("Two digits that touch at a corner share two neighbours."),
            msg("Use one digit to work out how many of those two are unsafe."),
            msg("That tells you about the second digit’s other two neighbours."),
        ),
        "logic",
        # A small board never needs two digits.
        "classic",
    ),
    Lesson(
        "escape-risk",
        "escape",
        None,
        msg("The smallest risk"),
        paragraph(
            msg("When no zone is sure to be safe, pick the one with the least risk."),
            msg("If all you know is that 1 of 3 zones is unsafe, each risk is 1 in 3."),
            msg("Zones with no digit beside them share the unsafe zones that are left over."),
        ),
        "fair",
    ),
)

LESSONS = {lesson.id: lesson for lesson in _IN_ORDER}


GUESSING = {lesson.game: lesson for lesson in _IN_ORDER if lesson.technique is None}
"""Each game's lesson on risk."""


def lesson_to_learn(game: str, judgement: Judgement) -> Lesson | None:
    """The one that a move's proof needs, or where it had to be a guess, the one on risk."""
    if judgement.lesson:
        return LESSONS[judgement.lesson]
    return GUESSING[game] if judgement.verdict is Verdict.FORCED else None


def check_lesson(name: str) -> str:
    if name not in LESSONS:
        raise Refusal(msg("There is no lesson called {name}.", name=quoted(name)))
    return name
