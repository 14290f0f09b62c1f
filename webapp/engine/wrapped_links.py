"""Links inside the wrappers of mail and chat programs. Each wrapper holds its link as text."""

import re
from urllib.parse import unquote

from webapp.engine.text import normalize_pasted

MAX_LINK_CHARACTERS = 4000

_MOST_WRAPPERS = 4
# Proofpoint writes % as -, and / as _.
_URL_DEFENSE = re.compile(r"(?<=[?&]u=)https?-3A__[\w.-]+", re.IGNORECASE)
_FROM_URL_DEFENSE = str.maketrans("-_", "%/")


def unwrapped(text: str) -> str:
    """The text, with any link in a redirector's query spelled out."""
    for _ in range(_MOST_WRAPPERS):
        text = unquote(_URL_DEFENSE.sub(lambda link: link[0].translate(_FROM_URL_DEFENSE), text))
    return normalize_pasted(text)
