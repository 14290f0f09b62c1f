"""The SQL of passes, and of the browsers that have entered one.

Work belongs to a person. A browser with no pass is its own person. A pass has a session of its
own, with no cookie, and every browser that enters the pass works in that one.
"""

from sqlalchemy import ColumnElement, Text, bindparam, cast, delete, func, insert, select

from webapp.infra.database import Transaction
from webapp.players.tables import passes, sign_ins


def person_behind(session_id: ColumnElement[str]) -> ColumnElement[str]:
    """For a query. A session that has entered no pass stands for itself."""
    entered = select(sign_ins.c.person_id).where(sign_ins.c.browser_id == session_id)
    return func.coalesce(entered.correlate_except(sign_ins).scalar_subquery(), session_id)


_OWN = passes.c.person_id == bindparam("person_id")
_MADE_AT = select(passes.c.made_at).where(_OWN)
_HASH = select(passes.c.code_hash).where(_OWN)
_WITH_HASH = select(passes.c.person_id).where(passes.c.code_hash == bindparam("code_hash"))
_ADD, _REMOVE = insert(passes), delete(passes).where(_OWN)
_PERSON = select(person_behind(cast(bindparam("browser_id"), Text)))
_BROWSERS = (
    select(sign_ins.c.browser_id)
    .where(sign_ins.c.person_id == bindparam("person_id"))
    .order_by(sign_ins.c.browser_id)
)
_SIGN_IN = insert(sign_ins)
_SIGN_OUT = delete(sign_ins).where(sign_ins.c.browser_id == bindparam("browser_id"))


def has_pass(tx: Transaction, person_id: str) -> bool:
    return made_at(tx, person_id) is not None


def made_at(tx: Transaction, person_id: str) -> int | None:
    moment: int | None = tx.value(_MADE_AT, person_id=person_id)
    return moment


def hash_of(tx: Transaction, person_id: str) -> str | None:
    code_hash: str | None = tx.value(_HASH, person_id=person_id)
    return code_hash


def person_with(tx: Transaction, code_hash: str) -> str | None:
    person_id: str | None = tx.value(_WITH_HASH, code_hash=code_hash)
    return person_id


def person_of(tx: Transaction, browser_id: str) -> str:
    return str(tx.value(_PERSON, browser_id=browser_id))


def browsers_of(tx: Transaction, person_id: str) -> list[str]:
    return [row[0] for row in tx.rows(_BROWSERS, person_id=person_id)]


def replace(tx: Transaction, person_id: str, code_hash: str, now: int) -> None:
    tx.run(_REMOVE, person_id=person_id)
    tx.run(_ADD, person_id=person_id, code_hash=code_hash, made_at=now)


def sign_in(tx: Transaction, browser_id: str, person_id: str) -> None:
    sign_out(tx, browser_id)
    tx.run(_SIGN_IN, browser_id=browser_id, person_id=person_id)


def sign_out(tx: Transaction, browser_id: str) -> None:
    tx.run(_SIGN_OUT, browser_id=browser_id)
