"""Making a class, and its secrets."""

import secrets

from webapp.classroom.codes import CLASS_CODE_LENGTH, new_code
from webapp.infra.database import Transaction
from webapp.store import classes
from webapp.store.classes import Class


def create_class(tx: Transaction, browser_id: str, name: str, now: int) -> Class:
    while classes.find(tx, "code", code := new_code(CLASS_CODE_LENGTH)):
        pass
    class_ = Class(
        id=secrets.token_hex(8),
        code=code,
        name=name,
        host_key=_new_key(),
        screen_key=_new_key(),
        locked=False,
        generated_names=False,
        show_leaderboard=True,
        active_at=now,
    )
    classes.add(tx, class_)
    classes.remember(tx, browser_id, class_.id)
    return class_


def replace_links(tx: Transaction, class_: Class, browser_id: str) -> Class:
    """For a host link that got out. The old links, and every other browser, stop working."""
    class_ = class_._replace(host_key=_new_key(), screen_key=_new_key())
    classes.save(tx, class_)
    classes.forget_everywhere(tx, class_.id)
    classes.remember(tx, browser_id, class_.id)
    return class_


def _new_key() -> str:
    # Hex, since chat programs cut a link that ends in a dash or an underscore.
    return secrets.token_hex(16)
