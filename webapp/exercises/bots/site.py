"""A client of a Burrow site's JSON, which sends a request again until it is answered."""

import json
import re
import secrets
import time
from collections.abc import Callable
from email.message import Message
from http.client import HTTPException
from typing import Any
from urllib.error import HTTPError
from urllib.parse import urlencode, urlsplit
from urllib.request import HTTPCookieProcessor, HTTPRedirectHandler, Request, build_opener

from webapp.errors import Refusal, UserError
from webapp.exercises.program import printable
from webapp.sentences import Text, current_language, msg, paragraph

Json = dict[str, Any]

PATIENCE = 120.0
"""Seconds of trying one request: enough for a server's restart."""
FIRST_PATIENCE = 4.0
"""Until the site has answered once, a wrong address is the likelier cause."""
_SECONDS_TO_ANSWER = 20.0
_FIRST_PAUSE, _LONGEST_PAUSE = 0.01, 2.0
_PAUSE_WORTH_TELLING = 1.0
_MOST_BYTES = 10_000_000


class SiteError(UserError):
    """The site refused, with one of its codes, or it cannot be used. The bot is not to blame."""

    code = Refusal.code


class _TryAgain(Exception):
    def __init__(self, why: Text, seconds: int = 0) -> None:
        self.why, self.seconds = why, seconds


class _NoRedirects(HTTPRedirectHandler):
    """A redirect would turn a post into a GET."""

    def redirect_request(self, *_: object, **__: object) -> None:
        return None


class Site:
    def __init__(self, url: str, tell: Callable[[Text], None]) -> None:
        """`tell` hears of a long wait."""
        self.url, self._tell = _checked(url), tell
        self._opener = build_opener(HTTPCookieProcessor(), _NoRedirects())
        self._has_answered = False

    def get(self, path: str) -> Json:
        return self._send(path, None)

    def post(self, path: str, **fields: object) -> Json:
        """With its key, the site does nothing twice, however often the post is sent."""
        return self._send(path, urlencode({"key": secrets.token_hex(16), **fields}).encode())

    def not_burrow(self) -> SiteError:
        return SiteError(
            msg("{site} is not a Burrow site. Give the address of its home page.", site=self.url)
        )

    def _send(self, path: str, form: bytes | None) -> Json:
        began, pause, told = time.monotonic(), _FIRST_PAUSE, False
        while True:
            try:
                return self._send_once(path, form)
            except _TryAgain as again:
                wait = max(pause, again.seconds)
                is_there = self._has_answered or again.seconds > 0
                if time.monotonic() + wait - began > (PATIENCE if is_there else FIRST_PATIENCE):
                    onward = msg("Run the same command later, and it goes on where it stopped.")
                    advice = onward if is_there else msg("Check the address.")
                    raise SiteError(paragraph(again.why, advice)) from None
                if wait >= _PAUSE_WORTH_TELLING and is_there and not told:
                    self._tell(paragraph(again.why, msg("Trying again…")))
                    told = True
                time.sleep(wait)
                pause = min(2 * pause, _LONGEST_PAUSE)

    def _send_once(self, path: str, form: bytes | None) -> Json:
        headers = {"Accept": "application/json", "Accept-Language": current_language().tag}
        try:
            try:
                response = self._opener.open(
                    Request(self.url + path, form, headers), timeout=_SECONDS_TO_ANSWER
                )
            except HTTPError as refusal:
                response = refusal
            with response:
                body = response.read(_MOST_BYTES)
        except (OSError, HTTPException) as error:
            raise _TryAgain(self._no_answer(getattr(error, "reason", error))) from None
        return self._read(response.status, response.headers, body)

    def _read(self, status: int, headers: Message, body: bytes) -> Json:
        if 300 <= status < 400:
            place = printable(headers.get("Location", ""))
            raise SiteError(
                msg("{site} redirects to {place}. Check the address.", site=self.url, place=place)
            )
        try:
            answer = json.loads(body)
        except ValueError:
            answer = None
        wait = headers.get("Retry-After", "")
        seconds = int(wait) if wait.isdecimal() and len(wait) < 10 else 0
        if not isinstance(answer, dict):
            # A proxy's own error, or an answer that was cut short.
            cut_short = status < 300 and headers.get_content_type() == "application/json"
            if cut_short or status == 429 or status >= 500 or self._has_answered:
                raise _TryAgain(self._no_answer(f"HTTP {status}"), seconds)
            raise self.not_burrow()
        if status < 300:
            self._has_answered = True
            return answer
        words = msg("The site says: {words}", words=printable(str(answer.get("error", status))))
        code = answer.get("code")
        if status >= 500 or (status == 429 and code != "too_many_games"):
            raise _TryAgain(words, seconds)
        raise SiteError(words, code=code) if self._has_answered else self.not_burrow()

    def _no_answer(self, reason: object) -> Text:
        return msg(
            "Burrow is not answering at {site} ({reason}).",
            site=self.url,
            reason=printable(str(reason)),
        )


def _checked(url: str) -> str:
    url = url.strip().rstrip("/")
    try:
        parts = urlsplit(url)
        sound = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
    except ValueError:
        sound = False
    if not sound or not re.fullmatch(r"[!-~]+", url) or re.search("[?#@]", url):
        raise SiteError(
            msg(
                "Give the address of the site’s home page, such as {example}.",
                example="http://192.168.1.20:8000",
            )
        )
    return url
