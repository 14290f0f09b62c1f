"""The kinds of text. Each is a frozen value, and `str` gives its words in the reader's language.

Babel extracts the literals given to `msg` and `plural`, so never build a message id.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from decimal import Decimal
from functools import lru_cache
from typing import Literal

from babel.lists import format_list
from babel.numbers import format_decimal, format_percent

from webapp.sentences.language import current_language

Show = Callable[[object], str]
"""Writes an argument that is no Text: a count, a cell, or something that a person typed."""


class Text(ABC):
    @abstractmethod
    def render(self, show: Show) -> str: ...

    def __str__(self) -> str:
        return self.render(str)


@dataclass(frozen=True)
class Message(Text):
    id: str
    """The English, with a `{name}` for each argument."""
    arguments: tuple[tuple[str, object], ...] = ()
    plural_id: str | None = None
    """With this, the argument `count` picks the form."""

    def render(self, show: Show) -> str:
        catalog, values = current_language().catalog, dict(self.arguments)
        if self.plural_id is None:
            form = catalog.gettext(self.id)
        else:
            count = values["count"]
            assert isinstance(count, int)
            form = catalog.ngettext(self.id, self.plural_id, count)
        return form.format_map({name: _render(value, show) for name, value in values.items()})


@dataclass(frozen=True)
class Paragraph(Text):
    """Whole sentences, in order. One that opens with an argument gets its capital here."""

    sentences: tuple[Text, ...]

    def __bool__(self) -> bool:
        return bool(self.sentences)

    def render(self, show: Show) -> str:
        rendered = (sentence.render(show) for sentence in self.sentences)
        return " ".join(words[:1].upper() + words[1:] for words in rendered)


@dataclass(frozen=True)
class Listed(Text):
    """As in “a, b and c”, “a, b or c”, or with "commas", “a, b, c”."""

    items: tuple[object, ...]
    style: Literal["standard", "or", "commas"] = "standard"
    most: int | None = None
    """A longer list ends with how many more there are."""

    def render(self, show: Show) -> str:
        items = self.items
        if self.most and len(items) > self.most:
            more = plural("{count} more", "{count} more", len(items) - self.most + 1)
            items = (*items[: self.most - 1], more)
        words = [_render(item, show) for item in items]
        if self.style == "commas":
            # Babel's unit styles would add an "and" in some languages, and fail in others.
            return ", ".join(words)
        return format_list(words, self.style, current_language().locale)


@dataclass(frozen=True)
class Percent(Text):
    """A share of 0 to 1. It never rounds a doubt to 0% or 100%, and never rounds a half."""

    share: float
    places: int = 0

    @property
    def figure(self) -> Decimal:
        """The rounded number of percent. A doubt that rounds to 0 or 100 gives just that."""
        units = round(self.share * 10 ** (self.places + 2), 9)
        return Decimal(units if units % 1 == 0.5 else round(units)).scaleb(-self.places)

    @property
    def looks(self) -> tuple[Decimal, bool]:
        """All that a reader can tell of it: the figure, and whether it is a certainty."""
        return self.figure, self.share in (0, 1)

    def render(self, show: Show) -> str:
        figure, least = self.figure, 0.01 / 10**self.places
        if figure == 0 and self.share > 0:
            return msg("under {percent}", percent=Percent(least, self.places)).render(show)
        if figure == 100 and self.share < 1:
            return msg("over {percent}", percent=Percent(1 - least, self.places)).render(show)
        return _percent(figure, current_language().locale)


@dataclass(frozen=True)
class Grouped(Text):
    """A number with its thousands marked, as in 10,000."""

    number: int

    def render(self, show: Show) -> str:
        return format_decimal(self.number, locale=current_language().locale)


def msg(id: str, /, **arguments: object) -> Message:
    return Message(id, tuple(arguments.items()))


def plural(one: str, many: str, count: int, /, **arguments: object) -> Message:
    return Message(one, (("count", count), *arguments.items()), many)


def paragraph(*parts: Text | None) -> Paragraph:
    """Paragraphs among the parts are joined in, and None is left out."""
    sentences: list[Text] = []
    for part in filter(None, parts):
        sentences += part.sentences if isinstance(part, Paragraph) else [part]
    return Paragraph(tuple(sentences))


def compared(shares: Iterable[float]) -> dict[float, Percent]:
    """Each share's Percent, with just enough decimal places to tell it from the others."""
    different, places = set(shares), 0
    while len({Percent(share, places).looks for share in different}) < len(different):
        places += 1
    return {share: Percent(share, places) for share in different}


# A dashboard writes two for each student, every second.
@lru_cache(maxsize=1024)
def _percent(figure: Decimal, locale: str) -> str:
    return format_percent(figure.normalize() / 100, locale=locale, decimal_quantization=False)


def _render(value: object, show: Show) -> str:
    return value.render(show) if isinstance(value, Text) else show(value)
