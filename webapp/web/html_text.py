"""Sentences as HTML. A message's own words may hold markup; its arguments are escaped."""

import re

from markupsafe import Markup, escape

from webapp import sentences
from webapp.engine.grid import Cell
from webapp.sentences import Paragraph, Text


def msg(id: str, /, **arguments: object) -> Markup:
    return Markup(sentences.msg(id, **arguments).render(escape))


def plural(one: str, many: str, count: int, /, **arguments: object) -> Markup:
    return Markup(sentences.plural(one, many, count, **arguments).render(escape))


def advice(text: Text | None) -> Markup:
    """The coach's words: a line for each sentence, and no break between a cell's two numbers."""
    rendered = (Paragraph((one,)).render(_show) for one in sentences.paragraph(text).sentences)
    # A stop stays with its cell, so that it never opens a line.
    lines = (re.sub(r"(</span>)([.,:;?])", r"\2\1", line) for line in rendered)
    return Markup(" ".join(f'<span class="sentence">{line}</span>' for line in lines))


def _show(value: object) -> str:
    return f'<span class="at">{value}</span>' if isinstance(value, Cell) else escape(value)
