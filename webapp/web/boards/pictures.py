"""A proof's picture at each of its steps: what is proved by now, what is supposed, what is lit."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from webapp.coach.proofs.lines import Line, Picture, pictures_in
from webapp.engine.grid import Cell
from webapp.sentences import Message, Text, msg, paragraph
from webapp.web.boards.marks import Face, Mark, Marks

LIT, BROKEN = Face("lit", msg("clue")), Face("lit broken", msg("clue"))
PROVED = {
    "safe": Face("safe", msg("proved safe")),
    "hazard": Face("hazard", msg("proved dangerous")),
}
# These have no label, since a screen reader hears a cell's label at every step.
_SUPPOSED_SAFE, _SUPPOSED_HAZARD = Face("supposed safe"), Face("supposed hazard")

Faces = dict[Cell, Face]


class Finding(NamedTuple):
    """Something to show that no sentence proves, such as a risk."""

    face: Face
    since: Text | None = None
    """The sentence that it appears with. With none, it is there from the start."""


def picture_of(text: Text | None) -> Picture:
    """A step of several sentences shows how the last of them leaves things."""
    return (pictures_in(text) or [Picture()])[-1]


def supposed_in(text: Text | None) -> Faces:
    picture = picture_of(text)
    hazards = dict.fromkeys(picture.supposed_hazards, _SUPPOSED_HAZARD)
    return hazards | dict.fromkeys(picture.supposed_safe, _SUPPOSED_SAFE)


def lighting(text: Text, cells: Sequence[Cell]) -> Text:
    """The same words, with these numbers lit."""
    picture = Picture(lit=tuple(cells))
    sentences = [one for one in paragraph(text).sentences if isinstance(one, Message)]
    return paragraph(*(Line(s.id, s.arguments, s.plural_id, picture=picture) for s in sentences))


def faces_by_step(steps: Sequence[Text], findings: Mapping[Cell, Finding]) -> Iterator[Faces]:
    known: Faces = {}
    for text in steps:
        said = (None, *paragraph(text).sentences)
        known |= {cell: face for cell, (face, since) in findings.items() if since in said}
        for picture in pictures_in(text):
            known |= dict.fromkeys(picture.safe, PROVED["safe"])
            known |= dict.fromkeys(picture.hazards, PROVED["hazard"])
        now = picture_of(text)
        yield known | supposed_in(text) | dict.fromkeys(now.lit, BROKEN if now.broken else LIT)


def still_marks(faces: Faces) -> Marks:
    return {cell: Mark("drawn", label=face.label, faces=(face,)) for cell, face in faces.items()}


def stepped_marks(by_step: Sequence[Faces]) -> Marks:
    """Each cell holds all its faces, and each face lists the steps at which it shows."""
    found: dict[Cell, dict[Face, list[int]]] = defaultdict(lambda: defaultdict(list))
    for number, faces in enumerate(by_step, start=1):
        for cell, face in faces.items():
            found[cell][face].append(number)
    return {
        cell: Mark(
            "drawn",
            label=next((face.label for face in own if face.label), None),
            faces=tuple(face._replace(steps=tuple(steps)) for face, steps in own.items()),
        )
        for cell, own in found.items()
    }
