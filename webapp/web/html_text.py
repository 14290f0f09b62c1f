"""Sentences as HTML. A message's own words may hold markup; its arguments are escaped."""

from functools import lru_cache

from markupsafe import Markup, escape

from webapp import sentences

_PLAIN = {int, str}


def msg(id: str, /, **arguments: object) -> Markup:
    is_plain = _PLAIN.issuperset(map(type, arguments.values()))
    return (_remembered if is_plain else _html)(sentences.current_language(), id, **arguments)


def plural(one: str, many: str, count: int, /, **arguments: object) -> Markup:
    return Markup(sentences.plural(one, many, count, **arguments).render(escape))


def sentence_lines(text: sentences.Text) -> Markup:
    lines = (one.render(escape) for one in sentences.paragraph(text).sentences)
    return Markup(" ".join(f'<span class="sentence">{line}</span>' for line in lines))


def _html(_language: sentences.Language, id: str, /, **arguments: object) -> Markup:
    return Markup(sentences.msg(id, **arguments).render(escape))


# A dashboard writes the same hundred or so every second.
_remembered = lru_cache(maxsize=1024)(_html)
