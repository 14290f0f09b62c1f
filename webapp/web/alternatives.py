"""The board to offer when a deal finds none. It is the one that the refusal's words name."""

from collections.abc import Mapping
from typing import NamedTuple

from webapp.engine.board import Dealt
from webapp.engine.fields import SIZE_FIELDS
from webapp.engine.gopher.boards import GRADES, suggested_gophers
from webapp.sentences import Message, msg
from webapp.web.forms import board_in


class Alternative(NamedTuple):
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
