"""Helpers that any template can use."""

import secrets
from datetime import UTC, datetime
from functools import lru_cache

import segno
from flask import Flask
from markupsafe import Markup

from webapp.coach.phrases import percent
from webapp.engine.catalog import GAMES
from webapp.engine.text import counted
from webapp.infra import clock
from webapp.store.sessions import RETENTION_DAYS
from webapp.web import html_text
from webapp.web.board import cell_id, example_board, render_board
from webapp.web.site import public_url

MAX_QR_CHARACTERS = 300


def install(app: Flask) -> None:
    app.jinja_env.globals.update(
        GAMES=GAMES,
        MAX_QR_CHARACTERS=MAX_QR_CHARACTERS,
        RETENTION_DAYS=RETENTION_DAYS,
        cell_id=cell_id,
        counted=counted,
        example_board=example_board,
        msg=html_text.msg,
        plural=html_text.plural,
        public_url=public_url,
        qr_code=qr_code,
        render_board=render_board,
        ticket=ticket,
    )
    app.jinja_env.filters.update(duration=duration, moment=moment, percent=percent)


def ticket() -> Markup:
    """A hidden field that lets the server tell a form sent twice from a form sent afresh."""
    return Markup('<input type="hidden" name="ticket" value="{}">').format(secrets.token_hex(6))


@lru_cache(maxsize=128)
def qr_code(url: str) -> Markup:
    """Dark on light in every theme, since scanners need that."""
    code = segno.make_qr(url, error="l")
    svg = code.svg_inline(omitsize=True, svgclass="qr", lineclass=None, dark="#000", light="#fff")
    return Markup(svg.replace("<svg", '<svg role="img" aria-label="QR code of the link"', 1))


def duration(milliseconds: int) -> str:
    minutes, seconds = divmod(milliseconds // clock.SECOND, 60)
    hours, minutes = divmod(minutes, 60)
    return f"{hours}:{minutes:02}:{seconds:02}" if hours else f"{minutes}:{seconds:02}"


def moment(milliseconds: int) -> Markup:
    """A time in UTC, which the page script rewrites in the reader's own zone."""
    when = datetime.fromtimestamp(milliseconds // clock.SECOND, UTC)
    return Markup('<time datetime="{}">{} {}</time>').format(
        when.isoformat(), when.day, when.strftime("%b %Y, %H:%M UTC")
    )
