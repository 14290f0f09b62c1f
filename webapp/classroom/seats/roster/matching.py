"""Which of a roster's students have seats already: by id, and then by name."""

from collections.abc import Callable, Hashable, Mapping
from typing import NamedTuple

from webapp.classroom.seats.models import Seat
from webapp.classroom.seats.roster.entries import Entry
from webapp.players.names import MAX_TITLE, name_key, name_words
from webapp.sentences import msg

_SEATED = msg("This student already has a seat.")


class Matches(NamedTuple):
    entries: list[Entry]
    leavers: list[Seat]
    """Those whom the roster lacks."""


def match(entries: list[Entry], seats: list[Seat], said: Mapping[int, str]) -> Matches:
    """`said` has the seat that the teacher gave an entry, by the entry's index."""
    entries, free = list(entries), {seat.id: seat for seat in seats}
    # A name that needs mending may still have an id, or a suggestion that was seated last time.
    open_ = [n for n, entry in enumerate(entries) if entry.needs_mending or not entry.reason]
    open_.sort(key=lambda n: entries[n].needs_mending)

    def pairs(
        of_entry: Callable[[Entry], Hashable],
        of_seat: Callable[[Seat], Hashable],
        fits: Callable[[Entry, Seat], bool] = lambda *_: True,
    ) -> dict[int, Seat]:
        """Of those that are left, each entry and seat with one key."""
        by_key: dict[Hashable, list[Seat]] = {}
        for seat in free.values():
            by_key.setdefault(of_seat(seat), []).append(seat)
        found = {}
        for n in open_:
            alike = by_key.get(key, []) if (key := of_entry(entries[n])) else []
            if fitting := next((seat for seat in alike if fits(entries[n], seat)), None):
                alike.remove(found.setdefault(n, fitting))
        return found

    def settle(found: dict[int, Seat]) -> None:
        for n, seat in found.items():
            name = seat.name if entries[n].needs_mending else entries[n].name
            entries[n] = entries[n]._replace(
                name=name, seat=free.pop(seat.id), reason=_SEATED, needs_mending=False
            )
            open_.remove(n)

    by_id = pairs(lambda entry: entry.school_id, lambda seat: seat.school_id)
    settle(by_id)
    for n, seat_id in said.items():
        if n in open_ and seat_id in free and not entries[n].reason:
            settle({n: free[seat_id]})
    settle(pairs(lambda entry: name_key(entry.name), lambda seat: seat.name_key, _ids_agree))
    settle(pairs(lambda e: _spoken(e.best_name), lambda s: _spoken(s.name), _ids_agree))

    namesakes = pairs(lambda entry: _words(entry.best_name), lambda s: _words(s.name))
    renumbered = {n: seat for n, seat in namesakes.items() if not _ids_agree(entries[n], seat)}
    if len(renumbered) > 1 and not by_id:
        # The same class under other ids, as from another of the school's systems.
        settle(renumbered)
    for n in namesakes.keys() & open_:
        entries[n] = entries[n]._replace(lookalike=namesakes[n])
    return Matches(entries, list(free.values()))


def _ids_agree(entry: Entry, seat: Seat) -> bool:
    """A spreadsheet may have dropped the zeros since last time."""
    if not (entry.school_id and seat.school_id):
        return True
    return entry.school_id.lstrip("0") == seat.school_id.lstrip("0")


def _spoken(name: str) -> str:
    """The same for “Lee, Ann” and “Ann Lee”."""
    surname, _, given = name.partition(",")
    return name_key(given + surname)


def _words(name: str) -> frozenset[str]:
    return frozenset(name_words(name[:MAX_TITLE]))
