"""Whole URLs that work for other people too."""

import ipaddress
from typing import Any
from urllib.parse import urlsplit

from flask import request, url_for

from webapp.web.sessions import current_request, current_site


def public_url(endpoint: str, **values: Any) -> str:
    return _public_root() + url_for(endpoint, **values).removeprefix(request.script_root)


def board_url(code: str) -> str:
    """Every move's JSON has this, and `url_for` would be a tenth of that move."""
    return f"{_public_root()}/b/{code}"


def _public_root() -> str:
    request, settings = current_request(), current_site().settings
    if settings.public_url:
        return settings.public_url
    if settings.lan_url and is_local(f"//{request.host}"):
        return settings.lan_url
    return f"{request.scheme}://{request.host}{request.script_root}"


def is_local(url: str) -> bool:
    """Whether it leads only to the computer that it is opened on."""
    name = urlsplit(url).hostname or ""
    try:
        address = ipaddress.ip_address(name)
    except ValueError:
        return name == "localhost" or name.endswith(".localhost")
    return address.is_loopback or address.is_unspecified
