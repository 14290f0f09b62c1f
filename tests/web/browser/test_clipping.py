"""On a narrow phone no page cuts a word off or scrolls sideways, in any translation."""

import re
from pathlib import Path

import pytest
from flask import request, request_finished

from tests.sentences.tour import ANALYSES_PER_MINUTE, visit_everything
from webapp import create_app
from webapp.infra import clock
from webapp.infra.settings import read_settings
from webapp.sentences.catalog import TAGS, language_of
from webapp.web import languages

_READER = Path(__file__).with_name("clipping.js").read_text(encoding="utf-8")
_BOARD = re.compile(r'<tbody translate="no">.*?</tbody>', re.DOTALL)
_TEXT = re.compile(r"""class="([^"]*)"|>([^<]+)""")
_ADD = "async (reader, pages) => { for (const page of pages) await reader.add(...page); }"


def every_page(tag, folder):
    """Each page of the tour in this language, with the request that got it."""
    settings = {"SOLVERS": 0, "DATA": folder, "ANALYSES_PER_MINUTE": ANALYSES_PER_MINUTE}
    app = create_app(read_settings({f"BURROW_{name}": str(settings[name]) for name in settings}))
    app.testing = True
    pages, now = {}, [clock.now()]

    def note(_, response):
        # A piece of a page has no styles of its own.
        if response.mimetype == "text/html" and b"<head>" in response.data:
            pages[response.data.decode()] = f"{request.method} {request.path}"

    def pass_time(milliseconds):
        now[0] += milliseconds

    with pytest.MonkeyPatch.context() as patch, request_finished.connected_to(note, app):
        patch.setattr(languages, "language_of", lambda _tag: language_of(tag))
        patch.setattr(clock, "now", lambda: now[0])
        visit_everything(app, pass_time)
    app.extensions["burrow"].close()
    return pages


def words_in_their_places(html):
    """Each label with the class that comes before it. Sentences wrap, so one stands for all."""
    found, place = set(), None
    for classes, text in _TEXT.findall(_BOARD.sub("", html)):
        place = classes or place
        if words := re.findall(r"\b[^\W\d]{2,}\b", text):
            found.add((place, *words) if len(words) < 4 else (place,))
    return found


def few_that_cover(pages):
    """Most of the tour's pages differ from another only in a board or a number."""
    unseen = {html: words_in_their_places(html) for html in pages}
    while new := unseen.pop(html := max(unseen, key=lambda html: len(unseen[html]))):
        yield [html, pages[html]]
        for words in unseen.values():
            words -= new


def faults_in(page, pages):
    reader = page.evaluate_handle(_READER)
    reader.evaluate(_ADD, pages)
    found = {}
    for width, scripts in ((360, True), (320, True), (320, False)):
        page.set_viewport_size({"width": width, "height": 640})
        faults = reader.evaluate("(reader, screen) => reader.faults(screen)", [width, scripts])
        for fault, asked in faults.items():
            found.setdefault(fault, f"{fault}, at {width} px in {asked}")
    return list(found.values())


@pytest.fixture
def phone(open_page):
    """Not Playwright's `is_mobile`, which lays a page with no viewport tag out wide."""
    return open_page(has_touch=True)


@pytest.mark.parametrize("tag", [tag for tag in TAGS if tag != "en"])
def test_every_word_of_every_page_can_be_read(phone, tag, tmp_path):
    if faults := faults_in(phone, list(few_that_cover(every_page(tag, tmp_path)))):
        pytest.fail("\n".join(faults), pytrace=False)


def test_each_kind_of_fault_is_found(phone):
    word = "m" * 20
    page = f"""<link rel="stylesheet" href="/static/css/site.css">
      <link rel="stylesheet" href="/static/css/components.css">
      <p>This is fine, however many lines it takes.</p><p class="visually-hidden">{word * 2}</p>
      <p class="local-link"><code>spills {word * 2}</code></p>
      <div class="table-scroll"><table><tr><td>cut{word * 2}</table></div>
      <h1>{word}</h1>"""
    assert [fault.partition(", at")[0] for fault in faults_in(phone, [[page, "it"]])] == [
        f"“spills {'m' * 33}” does not fit p.local-link",
        f"“cut{'m' * 37}” does not fit div.table-scroll",
        f"“{word}” is split inside a word",
        "it scrolls sideways",
    ]
