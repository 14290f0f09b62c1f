"""Burrow: two grid games on one engine."""

from __future__ import annotations

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from flask import Flask

    from webapp.infra.settings import Settings

__version__ = "1.0.0"


def create_app(settings: Settings | None = None) -> Flask:
    """The site, with its database migrated. Settings come from the environment unless given."""
    # Imported late, so that the terminal games and solver processes never load the web stack.
    from webapp.infra.settings import read_settings
    from webapp.web.app import build_app

    return build_app(settings or read_settings())
