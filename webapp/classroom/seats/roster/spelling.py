"""What the preview suggests for a name that is garbled, or too long for a seat."""

import re
from contextlib import suppress

from webapp.players.names import MAX_NICKNAME


def is_garbled(name: str) -> bool:
    """Also if a program has put ? or the like for the letters that it lacked."""
    return ungarbled(name) != name or bool(re.search(r"\ufffd|\?[\w?]|\w\? ", name))


def ungarbled(name: str) -> str:
    """José for JosÃ© or Jos√©, which is how Excel shows UTF-8 on Windows and on a Mac."""
    code_page = "mac_roman" if "√" in name else "cp1252"
    with suppress(UnicodeError):
        if re.search("[a-z][ŽŠŸ‡]|[A-Z][ŽŠŸ‡][a-z]|[a-z][–—][a-z]", name):
            # JosŽ or Mu–oz, from what Excel saves as “CSV (Macintosh)”.
            return name.encode("cp1252").decode("mac_roman")
        # Windows passes on the five bytes that its code page lacks, as controls.
        raw = b"".join(c.encode("latin-1" if c < "\xa0" else code_page) for c in name)
        # É before a curly quote reads as UTF-8 too, but as a phonetic sign.
        if not re.search("[\u0240-\u02ff]", mended := raw.decode()):
            return mended
    return name


def shortened(name: str) -> str:
    """With initials for as many of its last words as it takes to fit a seat."""
    words = name.split()
    for index in range(min(len(words), MAX_NICKNAME) - 1, 0, -1):
        if len(" ".join(words)) > MAX_NICKNAME:
            words[index] = words[index][0] + "."
    return " ".join(words)
