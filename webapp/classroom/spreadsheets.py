"""CSV files that a spreadsheet opens with every name intact, and still text."""

import csv
import io
from collections.abc import Iterable, Sequence
from functools import cache

import regex
from babel import Locale

from webapp.engine.text import normalize
from webapp.sentences import ENGLISH, speaking

BEING_MARKED = "being marked"
"""In place of a figure that waits for a game's mark."""

# A spreadsheet reads months and truth values in its own language.
_LANGUAGES = ("en", "es", "de", "fr", "it", "nl", "pt")
_TRUTH = "true|false|verdadero|falso|wahr|falsch|vrai|faux|vero|waar|onwaar|verdadeiro"
_FORMULA = regex.compile(r"[-=+@].*")
_SPECIAL = regex.compile(rf"{_FORMULA.pattern}|#[a-z/0]+[!?]?|{_TRUTH}")
_KEPT_NUMBER = regex.compile(r"[1-9]\d{0,10}")
_LIKE_A_VALUE = regex.compile(r"(?=.*\d)[-+\d/:.,%() \p{Sc}\p{L}]+")
_WORD = regex.compile(r"\p{L}+")
_IN_NUMBERS_AND_TIMES = ("e", "t", "a", "p", "am", "pm", "de")
_SHORTEST_MONTH = 3


def csv_file(
    headings: Iterable[str], rows: Iterable[Sequence[object]], separator: str = ","
) -> bytes:
    """With a byte-order mark, without which Excel does not read UTF-8.

    Generators run in English, so that a formula which finds a heading works in every language.
    """
    text = io.StringIO()
    with speaking(ENGLISH):
        text.write(separator.join(map(_heading, headings)) + csv.excel.lineterminator)
        # Names are always quoted and come first, so they stay whole at either separator.
        csv.writer(text, delimiter=separator, quoting=csv.QUOTE_NONNUMERIC).writerows(rows)
    return text.getvalue().encode("utf-8-sig")


def _heading(text: str) -> str:
    """`csv` quotes for its own separator only, but LibreOffice splits at both."""
    return text if text.isidentifier() else '"{}"'.format(text.replace('"', '""'))


def as_text(name: str) -> str:
    """Guards what a spreadsheet would run or rewrite: =1+1, 007, 1/2, 1e5, May 2, TRUE."""
    plain = normalize(name).strip().lower()
    return f"'{name}" if _SPECIAL.fullmatch(plain) or _is_rewritten(plain) else name


def as_id(school_id: str | None) -> str:
    """A gradebook matches it to the letter, so 00412 stays as it is. Only a formula is guarded."""
    text = school_id or ""
    return f"'{text}" if _FORMULA.match(normalize(text).strip()) else text


def _is_rewritten(text: str) -> bool:
    if _KEPT_NUMBER.fullmatch(text) or not _LIKE_A_VALUE.fullmatch(text):
        return False
    return all(word in _words_in_values() for word in _WORD.findall(text))


@cache
def _words_in_values() -> frozenset[str]:
    """Excel takes any start of a month's name, such as Sept."""
    months = {
        name.lower().rstrip(".")
        for language in _LANGUAGES
        for width in ("wide", "abbreviated")
        for name in Locale(language).months["format"][width].values()
    }
    starts = {name[:end] for name in months for end in range(_SHORTEST_MONTH, len(name) + 1)}
    return frozenset((*starts, "mrz", *_IN_NUMBERS_AND_TIMES))
