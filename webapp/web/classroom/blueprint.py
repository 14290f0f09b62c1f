"""The blueprint for routes under a host link."""

from collections.abc import Callable
from functools import cache, wraps
from inspect import signature
from typing import Any

from flask import Blueprint

from webapp.classroom.classes.service import as_host
from webapp.web.sessions import current_player

HOST = "/host/<token:host_key>"


class HostBlueprint(Blueprint):
    """A view that starts with `player, class_` is given them in place of `host_key`.

    A wrong key is refused before that view runs. Other views get their arguments as usual.
    """

    def add_url_rule(
        self,
        rule: str,
        endpoint: str | None = None,
        view_func: Any = None,
        *more: Any,
        **options: Any,
    ) -> None:
        if "class_" in signature(view_func).parameters:
            view_func = _given_its_class(view_func)
        super().add_url_rule(rule, endpoint, view_func, *more, **options)


@cache  # Flask wants the same function for each rule of an endpoint.
def _given_its_class(view: Callable[..., object]) -> Callable[..., object]:
    @wraps(view)
    def answer(host_key: str, **arguments: object) -> object:
        player = current_player()
        return view(player, as_host(player, host_key), **arguments)

    return answer
