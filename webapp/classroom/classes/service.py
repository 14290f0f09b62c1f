"""Opening a class by its link, making one, changing its settings, and deleting it."""

import hashlib
import hmac
import secrets
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any

from webapp.classroom.assignments import queries as assignment_queries
from webapp.classroom.classes import queries
from webapp.classroom.classes.models import Class
from webapp.classroom.codes import CLASS_CODE_LENGTH, new_code
from webapp.classroom.seats import queries as seat_queries
from webapp.engine.text import normalize, read_switch
from webapp.errors import Missing, NotAllowed
from webapp.infra import clock
from webapp.infra.database import Transaction
from webapp.infra.site import Site
from webapp.players import counters, receipts
from webapp.players.limits import ANY_NUMBER, WRONG_PER_ADDRESS, guess, spend_a_class
from webapp.players.locales import read_language, zone_name_in
from webapp.players.names import read_class_name
from webapp.players.player import Player
from webapp.players.transactions import reading, writing
from webapp.sentences import current_language, msg

ADDRESS_KEPT = 30 * clock.DAY
_SWITCHES = ("locked", "generated_names", "show_leaderboard")


def create(
    player: Player, typed_name: str, password: str, time_zone: str | None, key: str | None
) -> Class:
    name = read_class_name(typed_name)
    _check_password(player, password)
    spend_a_class(player)
    with writing(player) as tx:
        class_id = secrets.token_hex(8)
        class_ = receipts.earlier_result(
            tx,
            f"class:{player.id}",
            key,
            new_id=class_id,
            find=lambda id: next(
                (c for c in queries.hosted_by(tx, player.person_id) if c.id == id), None
            ),
        )
        if class_ is None:
            class_ = note_use(tx, player, _add(tx, class_id, name, time_zone))
            queries.remember(tx, player.person_id, class_.id)
    return class_


def _check_password(player: Player, password: str) -> None:
    if not (wanted := player.site.settings.host_password):
        return
    typed, right = (normalize(text).strip().encode(errors="replace") for text in (password, wanted))
    if not guess(
        player,
        "passwords",
        lambda _tx: hmac.compare_digest(typed, right) or None,
        # Someone who has hosted here is not held up by another's guessing.
        lambda tx, _right: (
            ANY_NUMBER if queries.hosted_by(tx, player.person_id) else WRONG_PER_ADDRESS
        ),
    ):
        wrong = msg("That is not this site's password for hosting. Ask whoever runs the site.")
        raise NotAllowed(wrong, code="wrong_password")


def _add(tx: Transaction, class_id: str, name: str, time_zone: str | None) -> Class:
    while queries.find(tx, "code", code := new_code(CLASS_CODE_LENGTH)):
        pass
    class_ = Class(
        id=class_id,
        code=code,
        name=name,
        host_key=_new_key(),
        screen_key=_new_key(),
        locked=False,
        generated_names=False,
        show_leaderboard=True,
        active_at=clock.now(),
        language=current_language().tag,
        time_zone=time_zone,
    )
    queries.add(tx, class_)
    return class_


def _new_key() -> str:
    # Hex, since chat programs cut a link that ends in a dash or an underscore.
    return secrets.token_hex(16)


def remembered(player: Player) -> list[Class]:
    """The classes that this browser hosts."""
    with reading(player) as tx:
        return queries.hosted_by(tx, player.person_id)


def is_remembered(player: Player, class_: Class) -> bool:
    return any(hosted.id == class_.id for hosted in remembered(player))


def find_remembered(player: Player, code: str) -> Class:
    for class_ in remembered(player):
        if class_.code == code:
            return class_
    not_here = msg("This browser does not host that class. Open its host link.")
    raise Missing(not_here, code="no_such_class")


def as_host(player: Player, host_key: str) -> Class:
    """The host's use cases take the class that this gives as their credential."""
    with reading(player) as tx:
        return _find(tx, "host_key", host_key)


def as_projector(player: Player, screen_key: str) -> Class:
    with reading(player) as tx:
        return _find(tx, "screen_key", screen_key)


def _find(tx: Transaction, key: queries.Key, value: str, *, lock: bool = False) -> Class:
    if class_ := queries.find(tx, key, value, lock=lock):
        return class_
    raise no_such_class()


def no_such_class() -> Missing:
    return Missing(
        msg(
            "There is no class at this link. Check that all of it was copied. "
            "The class may have been deleted, or its links replaced."
        ),
        code="no_such_class",
    )


def change_settings(player: Player, class_: Class, fields: Mapping[str, str]) -> Class:
    """Only the fields that are sent change."""
    changes: dict[str, Any] = {
        name: read_switch(fields, name) for name in _SWITCHES if name in fields
    }
    if "name" in fields:
        changes["name"] = read_class_name(fields["name"])
    if "language" in fields:
        changes["language"] = read_language(fields["language"])
    if time_zone := zone_name_in(fields):
        changes["time_zone"] = time_zone
    with changing_class(player, class_) as (tx, class_):
        if "remembered" in fields:
            keep = queries.remember if read_switch(fields, "remembered") else queries.forget
            keep(tx, player.person_id, class_.id)
        class_ = class_._replace(**changes)
        queries.save(tx, class_)
    return class_


def replace_links(player: Player, class_: Class) -> Class:
    """For a host link that got out. The old links, and every other browser, stop working."""
    with changing_class(player, class_) as (tx, class_):
        class_ = with_new_links(tx, class_)
        queries.remember(tx, player.person_id, class_.id)
    return class_


def with_new_links(tx: Transaction, class_: Class) -> Class:
    """No browser or pass remembers the class after this. Hold its row first."""
    class_ = class_._replace(host_key=_new_key(), screen_key=_new_key())
    queries.save(tx, class_)
    queries.forget_everywhere(tx, class_.id)
    return class_


def delete(player: Player, class_: Class) -> None:
    def remove_seat(tx: Transaction, seat_id: str) -> bool:
        queries.lock(tx, class_.id)
        return seat_queries.remove(tx, seat_id)

    with changing_class(player, class_) as (tx, class_):
        seat_ids = [seat.id for seat in seat_queries.of_class(tx, class_.id)]
    player.site.database.delete_in_batches(seat_ids, remove_seat)
    player.site.database.delete_in_batches([class_.id], queries.remove)


# What seats, rounds, questions and assignments ask of their class.


@contextmanager
def changing_class(player: Player, class_: Class) -> Iterator[tuple[Transaction, Class]]:
    """One of the host's changes at a time, on the class as it is now. Each counts as activity."""
    with writing(player) as tx:
        class_ = _find(tx, "host_key", class_.host_key, lock=True)
        yield tx, lock_if_due(tx, note_use(tx, player, class_))


def note_use(tx: Transaction, player: Player, class_: Class) -> Class:
    """Notes when and where a class was used. Hold its row first."""
    now = clock.now()
    # Never earlier, or a clock that is behind would bring its deletion forward.
    class_ = class_._replace(active_at=max(now, class_.active_at))
    queries.save(tx, class_)
    counters.add(tx, _address_counter(player, class_), ADDRESS_KEPT, now)
    return class_


def meets_here(tx: Transaction, player: Player, class_: Class) -> bool:
    """Whether the class was lately used from this player's network address."""
    return counters.any_lately(tx, _address_counter(player, class_), clock.now())


def _address_counter(player: Player, class_: Class) -> str:
    # Hashed, so that it says nothing once its class is deleted.
    return "met:" + hashlib.sha256(f"{class_.id} {player.address_key}".encode()).hexdigest()[:24]


def lock_if_due(tx: Transaction, class_: Class) -> Class:
    """Locks the class if secret shared boards have opened, so that no second seat scouts them.

    Each assignment does it once, so a host who unlocks the class is obeyed. Hold its row first.
    """
    now = clock.now()
    for assignment in assignment_queries.due_to_lock(tx, class_.id, now):
        assignment_queries.save(tx, assignment._replace(locks_class=False))
        if assignment.phase(now) == "open":
            class_ = lock_unless_empty(tx, class_)
    return class_


def lock_unless_empty(tx: Transaction, class_: Class) -> Class:
    """In a class that nobody has joined, every student would have to wait to be let in."""
    if seat_queries.count(tx, class_.id):
        queries.save(tx, class_ := class_._replace(locked=True))
    return class_


def lock_due_classes(site: Site) -> None:
    """The worker does this, since a scheduled assignment opens without any request."""
    with site.database.read() as tx:
        due = assignment_queries.classes_due_to_lock(tx, clock.now())
    for class_id in due:
        with site.database.write() as tx:
            if class_ := queries.lock(tx, class_id):
                lock_if_due(tx, class_)
