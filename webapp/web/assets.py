"""Static files, minified and compressed once, and served under a fingerprint.

The fingerprint is a folder, /static/<fingerprint>/, so that relative URLs in styles and scripts
carry it too. The files are read at start.
"""

import gzip
import hashlib
from functools import cache
from pathlib import Path

from flask import Flask, Response, abort, request
from rcssmin import cssmin
from rjsmin import jsmin

from webapp.web.responses import accepts_gzip

# Not `mimetypes`, which on Windows takes its answers from the registry.
_TYPES = {".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}
_MINIFIERS = {".css": cssmin, ".js": jsmin, ".svg": bytes}


@cache
def _read(folder: Path) -> tuple[dict[str, bytes], dict[str, bytes], str]:
    """The minified files, the same compressed, and their fingerprint."""
    paths = sorted(path for path in folder.rglob("*") if path.suffix in _TYPES)
    files = {
        path.relative_to(folder).as_posix(): _MINIFIERS[path.suffix](path.read_bytes())
        for path in paths
    }
    packed = {name: gzip.compress(body, mtime=0) for name, body in files.items()}
    return files, packed, hashlib.sha256(repr(files).encode()).hexdigest()[:10]


def install(app: Flask, folder: Path) -> None:
    files, packed, fingerprint = _read(folder)

    @app.template_global()
    def asset(name: str) -> str:
        # With `url_for`, these would be a tenth of a projector's poll.
        return f"{request.script_root}/static/{fingerprint}/{name}"

    @app.get("/static/<path:filename>", endpoint="static")
    def serve(filename: str) -> Response:
        # During an upgrade a page may ask for another version's fingerprint: answer, uncached.
        version, _, name = ("", "", filename) if filename in files else filename.partition("/")
        if name not in files:
            abort(404)
        response = Response(files[name], mimetype=_TYPES[Path(name).suffix])
        if accepts_gzip():
            response.set_data(packed[name])
            response.content_encoding = "gzip"
        for_ever = "public, max-age=31536000, immutable"
        response.headers["Cache-Control"] = for_ever if version == fingerprint else "no-cache"
        response.set_etag(fingerprint, weak=True)
        response.make_conditional(request)
        return response
