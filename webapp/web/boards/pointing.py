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

The eye gets one short step at a time, with that step's letters and its proof's picture on the
board. A screen reader gets a list of the same steps, with coordinates.

To fix letters in advance, pass `letters=letters_for(cells)`: those stay on the board at every step.
With no steps, `letter_marks(letters)` puts them on a board, and `lettered(text, letters)` in a
sentence. With `boardless=True` the page draws no board: each step shows its own piece of one.
"""

from collections.abc import Iterable, Iterator, Mapping
from itertools import chain, count, product
from math import ceil
from typing import NamedTuple

from markupsafe import Markup, escape

from webapp.coach.proofs.lines import findings_in
from webapp.engine.grid import Cell
from webapp.engine.protocol import View
from webapp.sentences import Text, paragraph
from webapp.web.boards.close_ups import close_ups, fit_one_piece, needs_close_ups
from webapp.web.boards.marks import Mark, Marks, layered
from webapp.web.boards.pictures import (
    Finding,
    faces_by_step,
    picture_of,
    stepped_marks,
    still_marks,
    supposed_in,
)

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


class Slide(NamedTuple):
    """One step of an explanation."""

    number: int
    part: int
    """Like `number`, it counts from 1."""
    title: Text | None
    text: Text
    words: Markup
    """The text, with letters for its cells."""
    supposes: bool
    close_ups: list[Markup]
    """Pieces of a large board, for a screen that cannot show the step's cells together."""


class Explanation(NamedTuple):
    steps: list[Slide]
    opening: int
    """The number of the step to show first."""
    marks: Marks
    boardless: bool


def explain(
    game: str,
    view: View,
    *parts: Text | Part | None,
    letters: Letters | None = None,
    marks: Marks | None = None,
    findings: Mapping[Cell, Finding] | None = None,
    open_at_last_part: bool = False,
    boardless: bool = False,
) -> Explanation:
    """The letters and pictures are laid over `marks`. Parts with no text are left out."""
    titled = (part if isinstance(part, Part) else Part(None, part) for part in parts)
    told, fixed = [part for part in titled if part.text], letters or {}
    by_part = _short_steps([text for _, text in told])
    texts = [text for own in by_part for text in own]
    named = letters_for((cell for text in texts for cell in cells_in(text)), fixed)
    pointed = [cells for own in by_part for cells in _cells_by_step(game, view, own)]
    faces = list(faces_by_step(texts, findings or {}))
    under = layered(marks or {}, letter_marks(fixed))
    # A picture that stands in for the board keeps still, if it can.
    everything = list(dict.fromkeys(chain(named, *faces)))
    still = boardless and everything and fit_one_piece(game, view, everything)

    def pieces(at: int) -> list[Markup]:
        if not (boardless or needs_close_ups(view)):
            return []
        tags = letter_marks({cell: named[cell] for cell in pointed[at]})
        drawn = chain(picture_of(texts[at]).lit, supposed_in(texts[at]), findings_in(texts[at]))
        cells = everything if still else _with_those_near(game, view, pointed[at], drawn)
        return close_ups(game, view, cells, layered(under, still_marks(faces[at]), tags))

    steps: list[Slide] = []
    for part, ((title, _), own) in enumerate(zip(told, by_part, strict=True), start=1):
        for text in own:
            at, words, supposes = len(steps), _for_the_eye(text, named), bool(supposed_in(text))
            steps.append(Slide(at + 1, part, title, text, words, supposes, pieces(at)))
            title = None
    tags = (
        {cell: Mark(f"step-{number}", letter=named[cell]) for cell in cells}
        for number, cells in enumerate(pointed, start=1)
    )
    opening = 1 + sum(map(len, by_part[:-1])) * open_at_last_part
    return Explanation(steps, opening, layered(under, stepped_marks(faces), *tags), boardless)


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


def _short_steps(texts: list[Text | None]) -> list[list[Text]]:
    """Each text's steps. Only in a very long proof does a step hold several thoughts."""
    thoughts = list(map(_thoughts, texts))
    size = next(
        size for size in count(1) if sum(ceil(len(own) / size) for own in thoughts) <= MOST_STEPS
    )
    return [
        [paragraph(*own[at : at + size]) for at in range(0, len(own), size)] for own in thoughts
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
    if supposed_in(before) or supposed_in(sentence):
        return False
    known = set(cells_in(before))
    short = len(str(paragraph(before, sentence))) <= _SHORT_STEP
    return short and (not known or known.issuperset(cells_in(sentence)))


def _cells_by_step(game: str, view: View, steps: list[Text]) -> list[list[Cell]]:
    """Words such as "those cells" look back, so letters stay while the same numbers are in use."""
    pointed: list[list[Cell]] = []
    last: list[Cell] = []
    was_lit: set[Cell] = set()
    for text in steps:
        lit = set(picture_of(text).lit)
        # With no numbers to go by, "it" is the last step's subject.
        kept = last if lit & was_lit else [] if lit or was_lit else last[:1]
        last, was_lit = _with_those_near(game, view, cells_in(text) or last, kept), lit
        pointed.append(last)
    return pointed


def _with_those_near(game: str, view: View, cells: list[Cell], more: Iterable[Cell]) -> list[Cell]:
    for cell in more:
        if cell not in cells and fit_one_piece(game, view, [*cells, cell]):
            cells = [*cells, cell]
    return cells
