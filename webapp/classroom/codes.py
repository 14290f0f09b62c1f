"""Class codes and seat codes, which people read off a wall or a slip of paper."""

import secrets

from webapp.engine.text import normalize

CLASS_CODE_LENGTH = 6
SEAT_CODE_LENGTH = 10

# No 0, O, 1, I or L, only the digit of each other look-alike pair, and no vowel to spell words.
ALPHABET = "23456789CDFHJKMNPQRTVWXY"
_LOOK_ALIKES = str.maketrans("ZSGBU", "2568V", "-–—")


def new_code(length: int) -> str:
    return "".join(secrets.choice(ALPHABET) for _ in range(length))


def read_code(text: str) -> str:
    """The code that was meant, or "" if the text cannot be one. A whole join link will do."""
    typed = normalize(text).upper().rpartition("?CODE=")[2]
    code = "".join(typed.split()).translate(_LOOK_ALIKES)
    fits = len(code) in (CLASS_CODE_LENGTH, SEAT_CODE_LENGTH) and set(code) <= set(ALPHABET)
    return code if fits else ""


def spaced(seat_code: str) -> str:
    half = SEAT_CODE_LENGTH // 2
    return f"{seat_code[:half]}-{seat_code[half:]}"
