"""Escape's deductions in plain words. A digit counts safe zones; a clue counts unsafe ones."""

from collections.abc import Iterable
from dataclasses import replace

from webapp.coach.escape.knowledge import Knowledge
from webapp.coach.lists import listed_cells, listed_numbers
from webapp.coach.protocol import Reason
from webapp.sentences import Listed, Message, Text, msg, paragraph, plural
from webapp.solver.clues import Clue
from webapp.solver.deduce import Deduction, Proof, Technique


def reason_for(known: Knowledge, proof: Proof) -> Reason:
    used = [(clue, step) for step in reversed(proof.steps) for clue in step.clues]
    hazards = {zone for clue, step in used for zone in _found_unsafe(known, clue, step)}
    return Reason(
        paragraph(*(_step(known, step) for step in proof.steps)),
        clues=tuple(dict.fromkeys(known.cell(clue.source) for clue, _ in used)),
        hazards=tuple(map(known.cell, sorted(hazards))),
    )


def listed_digits(known: Knowledge, clues: Iterable[Clue]) -> Listed:
    return listed_numbers((_digit(known, clue), known.cell(clue.source)) for clue in clues)


def listed_zones(known: Knowledge, zones: Iterable[int]) -> Listed:
    return listed_cells(zones, known.view.width)


def _step(known: Knowledge, step: Deduction) -> Text:
    if step.uses_total:
        return _total_count(known, step)
    if step.technique is Technique.ONE_NUMBER:
        return _one_digit(known, step)
    needs = [_needs(known, clue, step) for clue in step.clues]
    argument = _overlap if step.technique is Technique.TWO_NUMBERS else _supposition
    return paragraph(*needs, argument(known, step), _conclusion(known, step))


def _total_count(known: Knowledge, step: Deduction) -> Text:
    total = plural(
        "The board was dealt with {count} unsafe zone.",
        "The board was dealt with {count} unsafe zones.",
        known.view.unsafe_dealt or 0,
    )
    if step.hazard:
        result = plural(
            "However you fit that many around the digits and what you have explored, "
            "{zones} is unsafe.",
            "However you fit that many around the digits and what you have explored, "
            "{zones} are unsafe.",
            len(step.cells),
            zones=listed_zones(known, step.cells),
        )
    else:
        result = plural(
            "However you fit that many around the digits and what you have explored, "
            "{zones} is safe.",
            "However you fit that many around the digits and what you have explored, "
            "{zones} are safe.",
            len(step.cells),
            zones=listed_zones(known, step.cells),
        )
    return paragraph(total, result)


def _one_digit(known: Knowledge, step: Deduction) -> Text:
    (clue,) = step.clues
    around, found = known.neighbours[clue.source], _found_unsafe(known, clue, step)
    unsafe, digit = len(found) + step.still_needs(clue), _number_and_cell(known, clue)
    if not unsafe:
        return msg("The {number} at {cell} says that all four of its neighbours are safe.", **digit)
    if unsafe == len(around):
        return msg("The {number} at {cell} says that none of its neighbours is safe.", **digit)
    meaning = plural(
        "The {number} at {cell} means that {count} of its 4 neighbours is unsafe.",
        "The {number} at {cell} means that {count} of its 4 neighbours are unsafe.",
        unsafe,
        **digit,
    )
    if step.hazard:
        # The step's own cells lack any unsafe zone that was stepped on, or proved before it.
        step = replace(step, cells=frozenset(found) | (clue.cells - step.known_safe))
        safe = set(around) - step.cells
        settled = plural(
            "You know that {zones} is safe.",
            "You know that {zones} are safe.",
            len(safe),
            zones=listed_zones(known, safe),
        )
    else:
        settled = plural(
            "That is {zones}.", "Those are {zones}.", unsafe, zones=listed_zones(known, found)
        )
    return paragraph(meaning, settled, _conclusion(known, step))


def _needs(known: Knowledge, clue: Clue, step: Deduction) -> Text:
    found, digit = _found_unsafe(known, clue, step), _number_and_cell(known, clue)
    already = plural(
        "The {number} at {cell} already has an unsafe neighbour at {zones}.",
        "The {number} at {cell} already has unsafe neighbours at {zones}.",
        len(found),
        zones=listed_zones(known, found),
        **digit,
    )
    left = plural(
        "The {number} at {cell} leaves {count} unsafe zone among {zones}.",
        "The {number} at {cell} leaves {count} unsafe zones among {zones}.",
        step.still_needs(clue),
        zones=listed_zones(known, _open_zones(clue, step)),
        **digit,
    )
    return paragraph(already if found else None, left)


def _overlap(known: Knowledge, step: Deduction) -> Text:
    first, second = step.clues
    shared, own = _open_zones(first, step) & second.cells, _open_zones(first, step) - second.cells
    both = msg("Both digits touch {zones}.", zones=listed_zones(known, shared))
    if step.hazard:
        most = plural(
            "The {number} at {cell} allows only {count} unsafe zone among {zones}.",
            "The {number} at {cell} allows only {count} unsafe zones among {zones}.",
            step.still_needs(second),
            zones=listed_zones(known, shared),
            **_number_and_cell(known, second),
        )
        more = plural(
            "The {number} at {cell} needs {count} more, and has only {zones} left.",
            "The {number} at {cell} needs {count} more, and has only {zones} left.",
            len(own),
            zones=listed_zones(known, own),
            **_number_and_cell(known, first),
        )
        return paragraph(both, most, more)
    elsewhere = msg(
        "Apart from those, the {number} at {cell} has only {zones} left.",
        zones=listed_zones(known, own),
        **_number_and_cell(known, first),
    )
    least = plural(
        "The {number} at {cell} needs at least {count} unsafe zone among {zones}.",
        "The {number} at {cell} needs at least {count} unsafe zones among {zones}.",
        step.still_needs(second),
        zones=listed_zones(known, shared),
        **_number_and_cell(known, first),
    )
    full = msg("That is all that the {number} at {cell} allows.", **_number_and_cell(known, second))
    return paragraph(both, elsewhere if own else None, least, full)


def _supposition(known: Knowledge, step: Deduction) -> Message:
    (zone,) = step.cells
    if step.hazard:
        return msg(
            "Suppose that {zone} were safe: "
            "however you place the rest, one of those digits comes out wrong.",
            zone=known.cell(zone),
        )
    return msg(
        "Suppose that {zone} were unsafe: "
        "however you place the rest, one of those digits comes out wrong.",
        zone=known.cell(zone),
    )


def _conclusion(known: Knowledge, step: Deduction) -> Message:
    count, zones = len(step.cells), listed_zones(known, step.cells)
    if step.hazard:
        return plural("So {zones} is unsafe.", "So {zones} are unsafe.", count, zones=zones)
    return plural("So {zones} is safe.", "So {zones} are safe.", count, zones=zones)


def _found_unsafe(known: Knowledge, clue: Clue, step: Deduction) -> set[int]:
    """The digit's unsafe neighbours that were stepped on, or proved before this step."""
    around = known.neighbours[clue.source]
    return {z for z in around if known.view.zones[z].unsafe or z in step.known_hazards}


def _open_zones(clue: Clue, step: Deduction) -> frozenset[int]:
    return clue.cells - step.known_safe - step.known_hazards


def _digit(known: Knowledge, clue: Clue) -> int:
    digit = known.view.zones[clue.source].safe_neighbours
    assert digit is not None
    return digit


def _number_and_cell(known: Knowledge, clue: Clue) -> dict[str, object]:
    return {"number": _digit(known, clue), "cell": known.cell(clue.source)}
