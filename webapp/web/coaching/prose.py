"""The coach's words, set out for reading."""

import re

from markupsafe import Markup, escape

_SENTENCE_END = re.compile(r"(?<=[.?]) ")
_CELL = re.compile(r"\b\d+ \d+\b[.,:;?]?")


def advice(text: str) -> Markup:
    """A line for each sentence, and no line break between a cell's two numbers."""
    sentences = _SENTENCE_END.split(str(escape(text)))
    lines = [_CELL.sub(r'<span class="at">\g<0></span>', sentence) for sentence in sentences]
    return Markup(" ".join(f'<span class="sentence">{line}</span>' for line in lines))
