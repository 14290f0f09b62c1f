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

    @property
    def tag(self) -> str:
        """Its name in a form, a header or a `lang` attribute."""
        return "en" if self is ENGLISH else self.locale.replace("_", "-")


ENGLISH = Language("en_GB", NullTranslations())

_current = ContextVar("language", default=ENGLISH)


def current_language() -> Language:
    return _current.get()


def speak(language: Language) -> None:
    """Until the `speaking` around this call ends."""
    _current.set(language)


@contextmanager
def speaking(language: Language) -> Iterator[None]:
    token = _current.set(language)
    try:
        yield
    finally:
        _current.reset(token)
