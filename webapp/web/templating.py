"""All that a template may call. Each only formats what it is given: none looks anything up."""

from collections.abc import Callable
from functools import lru_cache

import segno
from flask import Flask
from jinja2 import pass_context
from markupsafe import Markup

from webapp.engine.catalog import GAMES
from webapp.engine.labels import DEAL_NAMES, MoveName, size_name
from webapp.sentences import Grouped, Percent, current_language
from webapp.sentences.catalog import own_names
from webapp.web import formats, leaderboards
from webapp.web.boards.drawing import cell_id, example_board, render_board
from webapp.web.forms import alternative_to, choices_for, own_size, ticket
from webapp.web.urls import is_local


def install(app: Flask) -> None:
    app.jinja_env.globals.update(
        DEAL_NAMES=DEAL_NAMES,
        GAMES=GAMES,
        cell_id=cell_id,
        alternative_to=alternative_to,
        choices_for=choices_for,
        own_size=own_size,
        current_language=current_language,
        example_board=example_board,
        language_names=own_names,
        MoveName=MoveName,
        msg=formats.msg,
        plural=formats.plural,
        qr_code=qr_code,
        render_board=render_board,
        size_name=size_name,
        ticket=ticket,
    )
    filters: dict[str, Callable[..., object]] = {
        "sentence_lines": formats.sentence_lines,
        "day_and_month": formats.day_and_month,
        "decimal": formats.decimal,
        "duration": formats.duration,
        "explored": leaderboards.explored,
        "grouped": Grouped,
        "laid_out": leaderboards.laid_out,
        "listed": formats.listed,
        "moment": formats.moment,
        "percent": Percent,
    }
    app.jinja_env.filters.update({name: _at_each_render(one) for name, one in filters.items()})
    # Jinja's own is a ChainMap, which is slow to copy at every include and import.
    app.jinja_env.make_globals = lambda d: {**app.jinja_env.globals, **(d or {})}  # type: ignore[method-assign]
    app.jinja_env.tests.update(local=is_local)


def _at_each_render(filter_: Callable[..., object]) -> Callable[..., object]:
    """Or Jinja would work out `0.5|percent` once, in the language of the first reader."""
    return pass_context(lambda _context, *values, **options: filter_(*values, **options))


def qr_code(url: str) -> Markup:
    label = formats.msg("QR code of the link")
    return Markup(_qr_svg(url).replace("<svg", f'<svg role="img" aria-label="{label}"', 1))


@lru_cache(maxsize=128)
def _qr_svg(url: str) -> str:
    """Dark on light in every theme, since scanners need that."""
    code = segno.make_qr(url, error="l")
    return code.svg_inline(omitsize=True, svgclass="qr", lineclass=None, dark="#000", light="#fff")
