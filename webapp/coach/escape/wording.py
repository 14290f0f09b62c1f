"""Escape's deductions in plain words. A digit counts safe zones; a clue counts unsafe ones."""

from collections.abc import Collection, Iterable

from webapp.coach.escape.knowledge import Knowledge
from webapp.coach.phrases import capital, listed
from webapp.coach.protocol import Reason
from webapp.engine.escape import EscapeView
from webapp.engine.text import counted
from webapp.solver.clues import Clue
from webapp.solver.deduce import Deduction, Proof, Technique

MOST_STEPS_TOLD = 4


def digits(known: Knowledge, clues: Iterable[Clue]) -> str:
    zones = known.view.zones
    return listed(
        [f"the {zones[c.source].safe_neighbours} at {known.cell(c.source)}" for c in clues]
    )


def places(known: Knowledge, zones: Iterable[int]) -> str:
    return listed([str(known.cell(zone)) for zone in sorted(zones)])


def describe(view: EscapeView) -> str:
    return (
        f"At {view.position}, with {counted(view.lives, 'life', 'lives')}, "
        f"{counted(view.bombs, 'bomb')} and {view.energy} energy."
    )


def reason_for(known: Knowledge, proof: Proof) -> Reason:
    used = [(clue, step) for step in reversed(proof.steps) for clue in step.clues]
    hazards = {zone for clue, step in used for zone in _found_unsafe(known, clue, step)}
    return Reason(
        _tell(known, proof),
        clues=tuple(dict.fromkeys(known.cell(clue.source) for clue, _ in used)),
        hazards=tuple(map(known.cell, sorted(hazards))),
    )


def _found_unsafe(known: Knowledge, clue: Clue, step: Deduction) -> set[int]:
    """The digit's unsafe neighbours that were stepped on, or proved before this step."""
    around = known.neighbours[clue.source]
    return {z for z in around if known.view.zones[z].unsafe or z in step.known_hazards}


def _tell(known: Knowledge, proof: Proof) -> str:
    told = [_step(known, step) for step in proof.steps[-MOST_STEPS_TOLD:]]
    if earlier := proof.steps[:-MOST_STEPS_TOLD]:
        facts = [
            _are(known, zones, hazard)
            for hazard in (True, False)
            if (zones := {z for step in earlier if step.hazard == hazard for z in step.cells})
        ]
        told.insert(0, f"Other digits show that {', and that '.join(facts)}.")
    return " ".join(told)


def _step(known: Knowledge, step: Deduction) -> str:
    result = _are(known, step.cells, step.hazard)
    if step.uses_total:
        return (
            f"The board was dealt with {counted(known.view.unsafe_dealt or 0, 'unsafe zone')}. "
            f"However you fit that many around the digits and what you have explored, {result}."
        )
    if step.technique is Technique.ONE_NUMBER:
        return _one_digit(known, step)
    needs = " ".join(_needs(known, clue, step) for clue in step.clues)
    if step.technique is Technique.TWO_NUMBERS:
        first, second = step.clues
        shared = (first.cells & second.cells) - step.known_safe - step.known_hazards
        name, other = digits(known, [first]), digits(known, [second])
        need = counted(step.still_needs(second), "unsafe zone")
        if step.hazard:
            why = f"{other} allows only {need} there, which is too few for {name}"
        else:
            why = f"{name} needs at least {need} there, which is all that {other} allows"
        return f"{needs} They share {places(known, shared)}, and {why}. So {result}."
    return (
        f"{needs} Suppose that {places(known, step.cells)} were "
        f"{'safe' if step.hazard else 'unsafe'}: however you place the rest, "
        f"one of those digits comes out wrong. So {result}."
    )


def _one_digit(known: Knowledge, step: Deduction) -> str:
    (clue,) = step.clues
    found = _found_unsafe(known, clue, step)
    unsafe = len(found) + step.still_needs(clue)
    name = capital(digits(known, [clue]))
    if not unsafe:
        return f"{name} says that all four of its neighbours are safe."
    meaning = f"{name} means that {unsafe} of its 4 neighbours {_is(unsafe)} unsafe."
    if unsafe == len(known.neighbours[clue.source]):
        return f"{name} says that none of its neighbours is safe."
    if step.hazard:
        safe = set(known.neighbours[clue.source]) - found - step.cells
        return (
            f"{meaning} You know that {_are(known, safe, False)}, "
            f"so {_are(known, step.cells, True)}."
        )
    return (
        f"{meaning} {'That is' if unsafe == 1 else 'Those are'} {places(known, found)}, "
        f"so {_are(known, step.cells, False)}."
    )


def _needs(known: Knowledge, clue: Clue, step: Deduction) -> str:
    open_zones = clue.cells - step.known_safe - step.known_hazards
    return (
        f"{capital(digits(known, [clue]))} leaves "
        f"{counted(step.still_needs(clue), 'unsafe zone')} among {places(known, open_zones)}."
    )


def _are(known: Knowledge, zones: Collection[int], hazard: bool) -> str:
    return f"{places(known, zones)} {_is(len(zones))} {'unsafe' if hazard else 'safe'}"


def _is(count: int) -> str:
    return "is" if count == 1 else "are"
