"""What many forms share."""

import hashlib
import re
import secrets
from collections.abc import Mapping
from typing import NamedTuple

from markupsafe import Markup

from webapp.engine.board import SEED_BYTES, Board, Dealt
from webapp.engine.fields import SIZE_FIELDS, read_board
from webapp.engine.gopher.boards import GRADES, suggested_gophers
from webapp.engine.grid import Cell
from webapp.engine.protocol import View
from webapp.engine.text import whole_number
from webapp.sentences import Message, msg


def ticket() -> Markup:
    """A hidden field that lets the server tell a form sent twice from a form sent afresh."""
    return Markup('<input type="hidden" name="ticket" value="{}">').format(secrets.token_hex(6))


def request_key(form: Mapping[str, str]) -> str | None:
    """What marks a repeated post: the client's `key`, or a page's ticket with the same fields."""
    source = form.get("key") or (form.get("ticket") and repr(sorted(form.items())))
    return hashlib.sha256(source.encode(errors="replace")).hexdigest()[:24] if source else None


def choices_for(game: str, form: Mapping[str, str]) -> dict[str, str]:
    """A form's fields for one game: the chooser's `gopher-deal` as `deal`, unless that is given."""
    prefix = f"{game}-"
    own = {name.removeprefix(prefix): form[name] for name in form if name.startswith(prefix)}
    return own | dict(form.items()) if form.get("game") == game else own


def own_size(preset: str) -> tuple[str, ...]:
    """The measures in a preset such as "9x9x12", by which the chooser offers a size again."""
    found = re.fullmatch(r"([0-9]{1,3})x([0-9]{1,3})x([0-9]{1,4})", preset)
    return found.groups() if found else ()


def board_in(form: Mapping[str, str], *, fixed: bool = False) -> Board:
    fields = choices_for(form["game"], form) if "game" in form else form
    if measures := own_size(fields.get("preset", "")):
        typed = {name: text for name, text in fields.items() if text.strip()}
        fields = dict(zip(SIZE_FIELDS, measures, strict=True)) | typed | {"preset": "custom"}
    return read_board(fields, secrets.token_bytes(SEED_BYTES), fixed=fixed)


def cell_in(at: str, view: View) -> Cell | None:
    """The cell that a board's link names, as `x,y`."""
    x, _, y = at.partition(",")
    column, row = whole_number(x), whole_number(y)
    if column is None or row is None or column >= view.width or row >= view.height:
        return None
    return Cell(column, row)


class Alternative(NamedTuple):
    """The board to offer when a deal finds none. It is the one that the refusal's words name."""

    fields: dict[str, object]
    """The whole form to post."""
    button: Message


def alternative_to(form: Mapping[str, object]) -> Alternative:
    """For a form that asks for a board by its size and deal."""
    fields = {name: value for name, value in form.items() if name != "ticket"}
    board = board_in({name: str(value) for name, value in fields.items()})
    assert isinstance(board, Dealt)
    if board.deal in GRADES:
        size = board.size._replace(hazards=suggested_gophers(board.size))
        fields |= zip(SIZE_FIELDS, size, strict=True)
        return Alternative(fields, msg("Use {gophers} gophers", gophers=size.hazards))
    if board.deal == "logic":
        return Alternative(fields | {"deal": "fair"}, msg("Use the fair deal"))
    return Alternative(fields | {"deal": "classic"}, msg("Use the classic deal"))
