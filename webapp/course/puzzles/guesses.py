"""Why one guess is the safest, in the words of the lessons on risk."""

from collections.abc import Iterator, Mapping

from webapp.coach.escape.wording import EscapeWording
from webapp.coach.gopher.wording import GopherWording
from webapp.coach.proofs.position import Cells
from webapp.coach.proofs.prover import Prover
from webapp.coach.proofs.steps import Number
from webapp.coach.proofs.wording import Wording
from webapp.course.puzzles.shares import Risks, Share, shares
from webapp.sentences import Message, Percent, compared, msg, plural


def why_safest(
    words: Wording, known: Prover, risks: Mapping[int, float], picked: Cells
) -> Iterator[Message]:
    """Works out two risks only: the best cell's, and a wrong pick's or else one rival's."""
    best, shown = min(risks, key=risks.__getitem__), compared(risks.values())
    wrong, others = picked - {best}, risks.keys() - {best}
    # A risk away from every number takes longest to work out.
    numbered = others & known.exhaust().notes.touching.keys()
    rival = min(sorted(wrong or numbered or others), key=risks.__getitem__)
    if wrong:
        yield msg(
            "The risk at {cell} is {risk}, but at {best} it is only {least}.",
            cell=words.cell(rival),
            risk=shown[risks[rival]],
            best=words.cell(best),
            least=shown[risks[best]],
        )
    if found := shares(known):
        yield from _as_fractions(words, known, found, frozenset([best, rival]))
    else:
        yield msg(
            "Count every layout that fits the board, and see how many go wrong at each letter."
        )
        for cell, risk in risks.items():
            yield msg("The risk at {cell} is {risk}.", cell=words.cell(cell), risk=shown[risk])
    if not wrong:
        yield msg(
            "No other choice has so little risk: {cell} is the safest.", cell=words.cell(best)
        )


def _as_fractions(words: Wording, known: Prover, risks: Risks, cells: Cells) -> Iterator[Message]:
    told = [(share, cell) for share in risks.shares for cell in share.cells & cells]
    counted = (share.number.found if share.number else risks.sure for share, _ in told)
    yield from words.proof(known.steps_to((cells & risks.sure).union(*counted)), briefly=True)
    for share, cell in told:
        if isinstance(words, EscapeWording):
            yield from _escape_share(words, risks, share, cell)
        elif isinstance(words, GopherWording):
            yield from _gopher_share(words, risks, share, cell)
        yield msg(
            "So the risk at {cell} is {hazards} in {size}, or {risk}.",
            cell=words.cell(cell),
            hazards=share.hazards,
            size=len(share.cells),
            risk=Percent(float(share.risk)),
        )


def _gopher_share(words: GopherWording, risks: Risks, share: Share, cell: int) -> Iterator[Message]:
    if share.number:
        yield words.line(_needs_from(words, share.number, cell), share.number)
        return
    yield from words.gophers_left(risks.counter)
    if len(risks.numbers) == 1:
        yield words.needs(*risks.numbers)
    elif risks.numbers:
        between = msg(
            "Between them, {numbers} still need {need}.",
            numbers=words.numbers(risks.numbers),
            need=sum(number.lacks for number in risks.numbers),
        )
        yield words.line(between, *risks.numbers)
    yield msg(
        "That leaves {left} for the {size} cells that touch no number, such as {one}.",
        left=share.hazards,
        size=len(share.cells),
        one=words.cell(cell),
    )


def _needs_from(words: Wording, number: Number, cell: int) -> Message:
    values = {"size": len(number.open), "one": words.cell(cell), **words.named(number)}
    if number.found:
        return plural(
            "The {number} at {cell} needs {count} more gopher from {size} cells, such as {one}.",
            "The {number} at {cell} needs {count} more gophers from {size} cells, such as {one}.",
            number.lacks,
            **values,
        )
    return plural(
        "The {number} at {cell} needs {count} gopher from {size} cells, such as {one}.",
        "The {number} at {cell} needs {count} gophers from {size} cells, such as {one}.",
        number.lacks,
        **values,
    )


def _escape_share(words: EscapeWording, risks: Risks, share: Share, cell: int) -> Iterator[Message]:
    if share.number:
        yield words.leaves(share.number)
        return
    met = len(words.position.met)
    yield words.board_has(total := risks.counter.clue.hazards + met)
    if found := len(risks.sure) + met:
        yield words.have_found(found, total)
    if len(risks.numbers) == 1:
        yield words.leaves(*risks.numbers)
    elif risks.numbers:
        between = plural(
            "Between them, {numbers} have {count} unsafe neighbour still hidden.",
            "Between them, {numbers} have {count} unsafe neighbours still hidden.",
            sum(number.lacks for number in risks.numbers),
            numbers=words.numbers(risks.numbers),
        )
        yield words.line(between, *risks.numbers)
    yield msg(
        "That leaves {left} for the {size} hidden zones that no digit counts, such as {one}.",
        left=share.hazards,
        size=len(share.cells),
        one=words.cell(cell),
    )
