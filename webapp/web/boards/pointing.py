"""Explanations that point: a text's cells get letters, in its sentences and on the board.

A presenter explains any texts whose arguments hold `Cell`s:

    explanation = explain(game, view, reason, Part(msg("The move."), action))

Its template draws the board with the explanation's marks, and the steps, inside one `.pointing`:

    {% import "boards/pointing.html" as pointing %}
    {% block head %}{{ ui.board_styles(game) }}{{ pointing.assets() }}{% endblock %}
    <div class="pointing">
      {{ render_board(game, view, explanation.marks) }}
      {{ pointing.steps(explanation, id="reason") }}
    </div>

The eye gets one short step at a time, with that step's letters on the board. A screen reader gets
all of it, with coordinates.

To fix letters in advance, pass `letters=letters_for(cells)`: those stay on the board at every step.
With no steps, `letter_marks(letters)` puts them on a board, and `lettered(text, letters)` in a
sentence. With `boardless=True` the page draws no board: each step shows its own piece of one.
"""

from collections.abc import Iterable, Iterator, Mapping
from itertools import count, product
from math import ceil
from typing import NamedTuple

from markupsafe import Markup, escape

from webapp.engine.grid import Cell
from webapp.engine.protocol import View
from webapp.sentences import Text, paragraph
from webapp.web.boards.close_ups import close_ups, fit_one_piece, needs_close_ups
from webapp.web.boards.marks import Mark, Marks, layered

ALPHABET = "ABCDHJKLMNPRUVWY"
"""E, F, G, S, T and X are symbols of a map. I, O, Q and Z look like digits."""
MOST_STEPS = 32
"""pointing.css has a rule for each."""
_SHORT_STEP = 110
"""The characters that fill about three lines of a phone."""

Letters = Mapping[Cell, str]


class Part(NamedTuple):
    """A text under a title of its own."""

    title: Text | None
    text: Text | None


class Step(NamedTuple):
    title: Text | None
    words: Markup
    close_ups: list[Markup]
    """Pieces of a large board, for a screen that cannot show the step's cells together."""
    text: Text | None


class Explanation(NamedTuple):
    steps: list[Step]
    opening: int
    """The number of the step to show first, from 1."""
    spoken: list[Part]
    marks: Marks
    boardless: bool


def explain(
    game: str,
    view: View,
    *parts: Text | Part | None,
    letters: Letters | None = None,
    marks: Marks | None = None,
    open_at_last_part: bool = False,
    boardless: bool = False,
) -> Explanation:
    """The letters are laid over `marks`. Parts with no text are left out."""
    titled = (part if isinstance(part, Part) else Part(None, part) for part in parts)
    spoken, fixed = [part for part in titled if part.text], letters or {}
    named = letters_for((cell for _, text in spoken for cell in cells_in(text)), fixed)
    by_part = _short_steps(spoken)
    told = [step for steps in by_part for step in steps]
    pointed = [cells for steps in by_part for cells in _cells_by_step(game, view, steps)]
    under = layered(marks or {}, letter_marks(fixed))

    def pieces(cells: list[Cell]) -> list[Markup]:
        if not (boardless or needs_close_ups(view)):
            return []
        # A picture that stands in for the board keeps still, if it can.
        still = boardless and named and fit_one_piece(game, view, list(named))
        tags = letter_marks({cell: named[cell] for cell in cells})
        return close_ups(game, view, named if still else cells, layered(under, tags))

    steps = [
        Step(title, _for_the_eye(text, named), pieces(cells), text)
        for (title, text), cells in zip(told, pointed, strict=True)
    ]
    by_step = (
        {cell: Mark(f"step-{number}", letter=named[cell]) for cell in cells}
        for number, cells in enumerate(pointed, start=1)
    )
    opening = 1 + sum(map(len, by_part[:-1])) * open_at_last_part
    return Explanation(steps, opening, spoken, layered(under, *by_step), boardless)


def letters_for(cells: Iterable[Cell], fixed: Letters | None = None) -> dict[Cell, str]:
    """A, B, C and so on, in order. After the last come AA, AB and so on."""
    letters = dict(fixed or {})
    taken = set(letters.values())
    unused = (name for name in _all_letters() if name not in taken)
    for cell in cells:
        if cell not in letters:
            letters[cell] = next(unused)
    return letters


def letter_marks(letters: Letters) -> Marks:
    return {cell: Mark("named", letter=letter) for cell, letter in letters.items()}


def lettered(text: Text, letters: Letters) -> Markup:
    """A text that needs no steps: letters for the eye, and coordinates for a screen reader."""
    if not cells_in(text):
        return _for_the_eye(text, letters)
    both = Markup('<span aria-hidden="true">{}</span><span class="visually-hidden">{}</span>')
    return both.format(_for_the_eye(text, letters), text)


def cells_in(text: Text | None) -> list[Cell]:
    """Those that a reader is told of, each once, in the order of the words."""
    found: list[Cell] = []

    def note(value: object) -> str:
        if not isinstance(value, Cell):
            return ""
        found.append(value)
        return f"\0{len(found) - 1}\0"

    places = text.render(note).split("\0")[1::2] if text else []
    return list(dict.fromkeys(found[int(place)] for place in places))


def _all_letters() -> Iterator[str]:
    for length in count(1):
        yield from map("".join, product(ALPHABET, repeat=length))


def _for_the_eye(text: Text | None, letters: Letters) -> Markup:
    def show(value: object) -> str:
        if isinstance(value, Cell):
            return f'<b class="letter" translate="no">{letters[value]}</b>'
        return escape(value)

    return Markup(text.render(show) if text else "")


def _short_steps(parts: list[Part]) -> list[list[Part]]:
    """Each part's steps. Only in a very long proof does a step hold several thoughts."""
    thoughts = [_thoughts(text) for _, text in parts]
    size = next(
        size for size in count(1) if sum(ceil(len(own) / size) for own in thoughts) <= MOST_STEPS
    )
    return [
        [
            Part(None if at else title, paragraph(*own[at : at + size]))
            for at in range(0, len(own), size)
        ]
        for (title, _), own in zip(parts, thoughts, strict=True)
    ]


def _thoughts(text: Text | None) -> list[Text]:
    """A sentence stays with the one before if both are short, and it turns to no other cell."""
    thoughts: list[Text] = []
    for sentence in paragraph(text).sentences:
        if thoughts and _belong_together(thoughts[-1], sentence):
            thoughts[-1] = paragraph(thoughts[-1], sentence)
        else:
            thoughts.append(sentence)
    return thoughts


def _belong_together(before: Text, sentence: Text) -> bool:
    known = set(cells_in(before))
    short = len(str(paragraph(before, sentence))) <= _SHORT_STEP
    return short and (not known or known.issuperset(cells_in(sentence)))


def _cells_by_step(game: str, view: View, steps: list[Part]) -> list[list[Cell]]:
    """Words such as "its" and "they" look back, so the last two subjects stay if they are near."""
    pointed: list[list[Cell]] = []
    for _, text in steps:
        cells = cells_in(text) or list(pointed[-1] if pointed else [])
        for subject in (earlier[0] for earlier in pointed[-2:] if earlier):
            if subject not in cells and fit_one_piece(game, view, [*cells, subject]):
                cells.append(subject)
        pointed.append(cells)
    return pointed
