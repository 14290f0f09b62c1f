"""The sentences of the course's pages that name cells."""

from webapp.course.answers import Answer
from webapp.course.puzzles import Puzzle
from webapp.engine import gopher
from webapp.sentences import Listed, Text, msg, plural


def example_question(puzzle: Puzzle) -> Text:
    if puzzle.question == "safest":
        return msg("An example: which is safer, {cells}?", cells=Listed(puzzle.ask, "or"))
    return msg("An example: what can you tell about {cells}?", cells=Listed(puzzle.ask))


def counterexample(puzzle: Puzzle, refuted: Answer) -> Text:
    """`refuted` holds the claims that are false in the layout. One message, so one step."""
    wrongly_safe, cells = bool(refuted.safe), refuted.safe or refuted.hazard
    if puzzle.question == "safest":
        return msg(
            "The board could be like this, and {cell} would go wrong. "
            "No guess is sure, so compare the risks.",
            cell=cells[0],
        )
    if puzzle.game == gopher.NAME and wrongly_safe:
        return plural(
            "The gophers could lie like this. Every number is right, yet {cells} is not safe.",
            "The gophers could lie like this. Every number is right, yet {cells} are not safe.",
            len(cells),
            cells=Listed(cells),
        )
    if puzzle.game == gopher.NAME:
        return plural(
            "The gophers could lie like this. Every number is right, yet {cells} has no gopher.",
            "The gophers could lie like this. Every number is right, yet {cells} have no gopher.",
            len(cells),
            cells=Listed(cells),
        )
    if wrongly_safe:
        return plural(
            "The board could be like this. Every digit is right, yet {cells} is unsafe.",
            "The board could be like this. Every digit is right, yet {cells} are unsafe.",
            len(cells),
            cells=Listed(cells),
        )
    return plural(
        "The board could be like this. Every digit is right, yet {cells} is safe.",
        "The board could be like this. Every digit is right, yet {cells} are safe.",
        len(cells),
        cells=Listed(cells),
    )
