"""Escape's deductions in plain words. A digit counts safe zones; a clue counts unsafe ones."""

from collections.abc import Collection, Iterable

from webapp.coach.escape.knowledge import Knowledge
from webapp.coach.phrases import listed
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


def found_unsafe(known: Knowledge, clue: Clue, step: Deduction) -> set[int]:
    """The digit's unsafe neighbours that were stepped on, or proved before this step."""
    around = known.neighbours[clue.source]
    return {z for z in around if known.view.zones[z].unsafe or z in step.known_hazards}


def tell(known: Knowledge, proof: Proof) -> str:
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
        need = counted(_still_needs(second, step), "unsafe zone")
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
    found = found_unsafe(known, clue, step)
    unsafe = len(found) + _still_needs(clue, step)
    name = _capital(digits(known, [clue]))
    if not unsafe:
        return f"{name} says that all four of its neighbours are safe."
    meaning = f"{name} means that {unsafe} of its 4 neighbours {_is(unsafe)} unsafe."
    if step.hazard:
        return f"{meaning} The others are known to be safe, so {_are(known, step.cells, True)}."
    return (
        f"{meaning} {'That is' if unsafe == 1 else 'Those are'} {places(known, found)}, "
        f"so {_are(known, step.cells, False)}."
    )


def _needs(known: Knowledge, clue: Clue, step: Deduction) -> str:
    open_zones = clue.cells - step.known_safe - step.known_hazards
    return (
        f"{_capital(digits(known, [clue]))} leaves "
        f"{counted(_still_needs(clue, step), 'unsafe zone')} among {places(known, open_zones)}."
    )


def _still_needs(clue: Clue, step: Deduction) -> int:
    return clue.hazards - len(clue.cells & step.known_hazards)


def _are(known: Knowledge, zones: Collection[int], hazard: bool) -> str:
    return f"{places(known, zones)} {_is(len(zones))} {'unsafe' if hazard else 'safe'}"


def _is(count: int) -> str:
    return "is" if count == 1 else "are"


def _capital(text: str) -> str:
    return text[0].upper() + text[1:]
