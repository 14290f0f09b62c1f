"""The language that the present reader gets."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from gettext import NullTranslations
from typing import NamedTuple


class Language(NamedTuple):
    locale: str
    """Babel's name for it, which decides the form of lists, numbers and dates."""
    catalog: NullTranslations


ENGLISH = Language("en_GB", NullTranslations())

_current = ContextVar("language", default=ENGLISH)


def current_language() -> Language:
    return _current.get()


@contextmanager
def speaking(language: Language) -> Iterator[None]:
    token = _current.set(language)
    try:
        yield
    finally:
        _current.reset(token)
