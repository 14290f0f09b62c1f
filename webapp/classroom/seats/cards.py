"""The link in a printed card's QR code.

It must work with scripts off, so its secret is in the path. That secret is a keyed hash of the seat
code, so that the code itself is in no address.
"""

import hashlib
import hmac
from typing import NamedTuple

from webapp.classroom.classes import queries as class_queries
from webapp.classroom.classes.models import Class
from webapp.classroom.seats import lessons, queries
from webapp.classroom.seats.models import Seat
from webapp.errors import Missing
from webapp.players.player import Player
from webapp.players.transactions import reading
from webapp.sentences import msg


class Card(NamedTuple):
    class_: Class
    seat: Seat
    anothers_pass: bool
    """The browser has another student's pass, which leaves when this seat is taken."""


def card_key(player: Player, seat: Seat) -> str:
    """Cards are on paper, so this must never change. It is too long to guess, even unchecked."""
    code, secret = seat.code.encode(), player.site.secret
    return hashlib.blake2s(code, key=secret, person=b"card", digest_size=10).hexdigest()


def find_card(player: Player, class_code: str, key: str) -> Card:
    """One refusal whether or not the class exists."""
    with reading(player) as tx:
        if class_ := class_queries.find(tx, "code", class_code):
            for seat in queries.of_class(tx, class_.id):
                if hmac.compare_digest(card_key(player, seat), key):
                    anothers_pass = lessons.has_anothers_pass(tx, player, class_.id, seat.id)
                    return Card(class_, seat, anothers_pass)
    gone = msg(
        "This card opens no seat. Its seat or its class may have been deleted. "
        "Ask your teacher for a new card."
    )
    raise Missing(gone, code="no_such_seat")
