"""Chat and mail programs take what follows a link into it: a full stop, a bracket, a tracker."""

import re
from urllib.parse import quote

from flask import Flask, current_app, redirect, url_for
from werkzeug.exceptions import HTTPException, NotFound
from werkzeug.wrappers import Response

from webapp.web.sessions import current_request

_LONGEST_PATH = 200
# After a letter or digit, unless the path plainly goes on.
_POSSIBLE_END = re.compile(r"(?<=[0-9A-Za-z])(?!/?[0-9A-Za-z])(?=[^\0])")


def install(app: Flask) -> None:
    app.before_request(_redirect_to_page_meant)


def _redirect_to_page_meant() -> Response | None:
    request = current_request()
    # A route takes a closing _ or - for part of its token, though no token of ours has one.
    lost = isinstance(request.routing_exception, NotFound) or request.path.endswith(("_", "-"))
    if not lost or request.method not in ("GET", "HEAD"):
        return None
    routes, path = current_app.create_url_adapter(request), request.path[:_LONGEST_PATH]
    assert routes is not None
    for end in reversed([found.start() for found in _POSSIBLE_END.finditer(path)]):
        try:
            endpoint, values = routes.match(path[:end])
        except HTTPException:
            continue
        # A ? in the path came encoded, as %3F.
        query = path[end:].partition("?")[2] or request.query_string.decode(errors="replace")
        address = url_for(endpoint, **values)
        return redirect(f"{address}?{quote(query, safe='%&=+')}" if query else address)
    return None
