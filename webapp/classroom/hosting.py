"""Making a class, finding it again, and looking after its settings, links and data."""

import hmac
import secrets
from collections.abc import Mapping
from typing import Any

from webapp.classroom.access import changing_class, note_use
from webapp.classroom.codes import CLASS_CODE_LENGTH, new_code
from webapp.classroom.models import Class
from webapp.classroom.queries import classes, seats
from webapp.classroom.round_terms import read_switch
from webapp.engine.text import normalize
from webapp.errors import Missing, NotAllowed
from webapp.infra import clock
from webapp.infra.database import Transaction
from webapp.players import limits, receipts
from webapp.players.languages import read_language
from webapp.players.names import read_class_name
from webapp.players.player import Player
from webapp.players.time_zones import zone_name_in
from webapp.players.transactions import reading, writing
from webapp.players.wrong_guesses import ANY_NUMBER, WRONG_PER_ADDRESS, guess
from webapp.sentences import current_language, msg

_SWITCHES = ("locked", "generated_names", "show_leaderboard")


def create(
    player: Player, typed_name: str, password: str, time_zone: str | None, key: str | None
) -> Class:
    name = read_class_name(typed_name)
    _check_password(player, password)
    limits.spend_a_class(player)
    with writing(player) as tx:
        class_id = secrets.token_hex(8)
        class_ = receipts.earlier_result(
            tx,
            f"class:{player.id}",
            key,
            new_id=class_id,
            find=lambda id: next((c for c in classes.hosted_by(tx, player.id) if c.id == id), None),
        )
        if class_ is None:
            class_ = note_use(tx, player, _add(tx, class_id, name, time_zone))
            classes.remember(tx, player.id, class_.id)
    return class_


def remembered(player: Player) -> list[Class]:
    """The classes that this browser hosts."""
    with reading(player) as tx:
        return classes.hosted_by(tx, player.id)


def find_remembered(player: Player, code: str) -> Class:
    for class_ in remembered(player):
        if class_.code == code:
            return class_
    not_here = msg("This browser does not host that class. Open its host link.")
    raise Missing(not_here, code="no_such_class")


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
            keep = classes.remember if read_switch(fields, "remembered") else classes.forget
            keep(tx, player.id, class_.id)
        class_ = class_._replace(**changes)
        classes.save(tx, class_)
    return class_


def replace_links(player: Player, class_: Class) -> Class:
    """For a host link that got out. The old links, and every other browser, stop working."""
    with changing_class(player, class_) as (tx, class_):
        class_ = class_._replace(host_key=_new_key(), screen_key=_new_key())
        classes.save(tx, class_)
        classes.forget_everywhere(tx, class_.id)
        classes.remember(tx, player.id, class_.id)
    return class_


def delete(player: Player, class_: Class) -> None:
    with changing_class(player, class_) as (tx, class_):
        seat_ids = [seat.id for seat in seats.of_class(tx, class_.id)]
    player.site.database.delete_in_batches(seat_ids, seats.remove)
    player.site.database.delete_in_batches([class_.id], classes.remove)


def _add(tx: Transaction, class_id: str, name: str, time_zone: str | None) -> Class:
    while classes.find(tx, "code", code := new_code(CLASS_CODE_LENGTH)):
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
    classes.add(tx, class_)
    return class_


def _new_key() -> str:
    # Hex, since chat programs cut a link that ends in a dash or an underscore.
    return secrets.token_hex(16)


def _check_password(player: Player, password: str) -> None:
    if not (wanted := player.site.settings.host_password):
        return
    typed, right = (normalize(text).strip().encode(errors="replace") for text in (password, wanted))
    if not guess(
        player,
        "passwords",
        lambda _tx: hmac.compare_digest(typed, right) or None,
        # Someone who has hosted here is not held up by another's guessing.
        lambda tx, _right: ANY_NUMBER if classes.hosted_by(tx, player.id) else WRONG_PER_ADDRESS,
    ):
        wrong = msg("That is not this site's password for hosting. Ask whoever runs the site.")
        raise NotAllowed(wrong, code="wrong_password")
