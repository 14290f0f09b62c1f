"""Sentences as HTML. A message's own words may hold markup; its arguments are escaped."""

from markupsafe import Markup, escape

from webapp import sentences


def msg(id: str, /, **arguments: object) -> Markup:
    return Markup(sentences.msg(id, **arguments).render(escape))


def plural(one: str, many: str, count: int, /, **arguments: object) -> Markup:
    return Markup(sentences.plural(one, many, count, **arguments).render(escape))


def sentence_lines(text: sentences.Text) -> Markup:
    lines = (one.render(escape) for one in sentences.paragraph(text).sentences)
    return Markup(" ".join(f'<span class="sentence">{line}</span>' for line in lines))
