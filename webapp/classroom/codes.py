"""Class codes and seat codes, which people read off a wall or a slip of paper."""

import re
import secrets
import string

import regex

from webapp.engine.text import normalize
from webapp.engine.wrapped_links import MAX_LINK_CHARACTERS, unwrapped

CLASS_CODE_LENGTH = 6
SEAT_CODE_LENGTH = 10

# No 0, O, 1, I or L, only the digit of each other look-alike pair, and no vowel to spell words.
ALPHABET = "23456789CDFHJKMNPQRTVWXY"
LOOK_ALIKES = str.maketrans("ZSGBU", "2568V", "->")
# Besides Unicode's dashes: what Japanese, Korean, Chinese and Arabic keyboards give for one.
_DASH = regex.compile(r"[\p{Dash}\u02d7\u0640\u1173\u2043\u2500\u2501\u30fb\u30fc\u4e00]")
_UNSEEN = regex.compile(r"\p{Default_Ignorable_Code_Point}")
# Mail may break the link over two lines, and put a > before the second.
_IN_A_LINK = re.compile(
    r"(?:[?&;]CODE=|/CLASSES/)([0-9A-Z]{5}-?[0-9A-Z]{5}|(?:[\s>-]*[0-9A-Z]){6})(?![0-9A-Z])"
)
# With no look-alikes, which would make codes of words such as CHURCH.
_IN_PROSE = re.compile(
    rf"(?<![0-9A-Z])(?:[{ALPHABET}]{{5}}-?[{ALPHABET}]{{5}}|[{ALPHABET}]{{6}})(?![0-9A-Z])"
)
_LETTER_BY_DIGIT = re.compile(r"(?=[A-Z]\d|\d[A-Z])")
_MARKS = string.punctuation + "“”‘’«»。 "


def new_code(length: int) -> str:
    return "".join(secrets.choice(ALPHABET) for _ in range(length))


def read_code(text: str) -> str:
    """The code that was meant, or "" if there is not just one. It may be in a link or a message."""
    text = text.strip()[:MAX_LINK_CHARACTERS]
    if code := _as_code(_plain(text)):
        return code
    text = _plain(unwrapped(text))
    prose = " ".join(word for word in text.split() if "/" not in word)
    for found in (_IN_A_LINK.findall(text), _IN_PROSE.findall(prose), [prose.strip(_MARKS)]):
        if codes := set(filter(None, map(_as_code, found))):
            return codes.pop() if len(codes) == 1 else ""
    return ""


def seat_codes_in(name: str) -> set[str]:
    """Every stretch of it that could be one. Buggy Bunny is such a stretch."""
    text = "".join(_words(name)).translate(LOOK_ALIKES)
    return set(re.findall(rf"(?=([{ALPHABET}]{{{SEAT_CODE_LENGTH}}}))", text))


def resembles_a_seat_code(name: str) -> bool:
    """Whether some words of it are a mistyped code, and not a name such as Kathryn Fry."""
    words = _words(name)
    return any(_is_like_a_code(words[i:j]) for j in range(len(words) + 1) for i in range(j))


def spaced(seat_code: str) -> str:
    half = SEAT_CODE_LENGTH // 2
    return f"{seat_code[:half]}-{seat_code[half:]}"


def _words(name: str) -> list[str]:
    return re.findall("[0-9A-Z]+", _plain(name[:100]))


def _is_like_a_code(words: list[str]) -> bool:
    run = "".join(words)
    slips = sum(character not in ALPHABET for character in run)
    mixed = len(_LETTER_BY_DIGIT.findall(" ".join(words)))
    return (
        -2 <= len(run) - SEAT_CODE_LENGTH <= 1
        and ((slips == 0 and mixed > 0) or (slips == 1 and mixed > 1))
        # A student's number, in decimal or hex, has none of these letters.
        and sum(character > "F" for character in run) > 1
    )


def _plain(text: str) -> str:
    return _DASH.sub("-", _UNSEEN.sub("", normalize(text))).upper()


def _as_code(typed: str) -> str:
    code = "".join(typed.split()).translate(LOOK_ALIKES)
    fits = len(code) in (CLASS_CODE_LENGTH, SEAT_CODE_LENGTH) and set(code) <= set(ALPHABET)
    return code if fits else ""
