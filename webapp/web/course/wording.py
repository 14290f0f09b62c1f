"""The sentences of the course's pages that name cells."""

from webapp.course.answers import Answer
from webapp.course.puzzles import Puzzle
from webapp.engine import gopher
from webapp.engine.grid import Cell
from webapp.sentences import Listed, Text, msg, paragraph, plural


def example_question(puzzle: Puzzle) -> Text:
    if puzzle.question == "safest":
        return msg("Which is the safest: {cells}?", cells=Listed(puzzle.ask, "or"))
    return msg("What can you tell about {cells}?", cells=Listed(puzzle.ask))


def answer(puzzle: Puzzle, right: Answer) -> Text:
    """One sentence, so that it stays together as the last step."""
    if puzzle.question == "safest":
        return msg("The answer is {cell}.", cell=right.safe[0])
    return msg("The board now shows the answer for {cells}.", cells=Listed(puzzle.ask))


def counterexample(puzzle: Puzzle, refuted: Answer) -> Text:
    """`refuted` holds the claims that are false in the layout."""
    fits = (
        msg("The gophers could lie like this, and every number would still be right.")
        if puzzle.game == gopher.NAME
        else msg("The unsafe zones could lie like this, and every digit would still be right.")
    )
    return paragraph(fits, _hazards_here(puzzle.game, refuted.safe), _safe_here(refuted.hazard))


def _hazards_here(game: str, cells: tuple[Cell, ...]) -> Text | None:
    if not cells:
        return None
    count, listed = len(cells), Listed(cells)
    if game == gopher.NAME:
        return plural(
            "Here {cells} hides a gopher.", "Here {cells} hide gophers.", count, cells=listed
        )
    return plural("Here {cells} is unsafe.", "Here {cells} are unsafe.", count, cells=listed)


def _safe_here(cells: tuple[Cell, ...]) -> Text | None:
    if not cells:
        return None
    count, listed = len(cells), Listed(cells)
    return plural("Here {cells} is safe.", "Here {cells} are safe.", count, cells=listed)
