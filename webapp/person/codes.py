"""A pass's code, which is read off paper as a seat code is."""

import hashlib
import re

from webapp.classroom.codes import LOOK_ALIKES, new_code
from webapp.engine.text import normalize

LENGTH = 20
"""That is 91 bits, too many to search even with the database in hand. So a quick hash is enough."""
_GROUP = 5
_MOST_TYPED = 500


def new_pass_code() -> str:
    return "-".join(new_code(_GROUP) for _ in range(LENGTH // _GROUP))


def hash_of(typed: str) -> str:
    """The same in any case, with any spaces and dashes, and for the whole link of its QR code."""
    plain = normalize(typed.strip()[:_MOST_TYPED]).upper().rpartition("#")[2]
    code = re.sub("[^0-9A-Z]", "", plain).translate(LOOK_ALIKES)
    return hashlib.sha256(f"pass {code}".encode()).hexdigest()
