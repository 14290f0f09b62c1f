"""Which of a roster's students have seats already: by id, and then by name."""

from collections.abc import Callable, Hashable, Mapping
from typing import NamedTuple

from webapp.classroom.seats.models import Seat
from webapp.classroom.seats.roster.entries import Entry
from webapp.players.names import MAX_TITLE, name_key, name_words
from webapp.sentences import msg


class Matches(NamedTuple):
    entries: list[Entry]
    leavers: list[Seat]
    """Those whom the roster lacks."""


def match(entries: list[Entry], seats: list[Seat], said: Mapping[int, str]) -> Matches:
    """`said` has the ids of the lookalikes that the teacher accepted, by the entry's index."""
    entries = list(entries)
    # Not in the class's order, which a roster changes: the same roster must match the same way.
    free = sorted(seats, key=lambda seat: (seat.school_id or "", seat.created_at, seat.id))
    sound = [n for n, entry in enumerate(entries) if not entry.reason]
    # A name that needs mending may still have an id, or a suggestion that was seated last time.
    faulty = [n for n, entry in enumerate(entries) if entry.needs_mending]
    unmatched: list[int] = []

    def pairs(
        of_entry: Callable[[Entry], Hashable],
        of_seat: Callable[[Seat], Hashable],
        fits: Callable[[Entry, Seat], bool] = lambda *_: True,
    ) -> dict[int, Seat]:
        """Of those that are left, each entry and a seat with the same key."""
        by_key: dict[Hashable, list[Seat]] = {}
        for seat in free:
            by_key.setdefault(of_seat(seat), []).append(seat)
        found = {}
        for n in unmatched:
            alike = by_key.get(key, []) if (key := of_entry(entries[n])) else []
            if fitting := next((seat for seat in alike if fits(entries[n], seat)), None):
                found[n] = fitting
                alike.remove(fitting)
        return found

    def settle(found: dict[int, Seat]) -> None:
        for n, seat in found.items():
            entries[n] = _seated(entries[n], seat)
            unmatched.remove(n)
            free.remove(seat)

    for group in (sound, faulty):
        unmatched += group
        settle(pairs(lambda e: e.school_id, lambda seat: seat.school_id))
        settle(pairs(lambda e: name_key(e.name), lambda seat: seat.name_key, _ids_agree))
        settle(pairs(lambda e: _spoken(e.best_name), lambda seat: _spoken(seat.name), _ids_agree))
    alike = pairs(lambda entry: _words(entry.best_name), lambda seat: _words(seat.name))
    renumbered = {n: seat for n, seat in alike.items() if not _ids_agree(entries[n], seat)}
    if len(renumbered) > max(1, len(sound + faulty) / 2):
        # The same class under other ids, as from another of the school's systems.
        settle(renumbered)
    for n in alike.keys() & unmatched:
        entries[n] = entries[n]._replace(lookalike=alike[n])
    for n, seat_id in said.items():
        chosen = next((seat for seat in free if seat.id == seat_id), None)
        if chosen and n in unmatched and n in sound:
            settle({n: chosen})
    return Matches(entries, [seat for seat in seats if seat in free])


def _seated(entry: Entry, seat: Seat) -> Entry:
    name = seat.name if entry.needs_mending else entry.name
    reason = msg("This student already has a seat.")
    return entry._replace(name=name, seat=seat, reason=reason, needs_mending=False)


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
