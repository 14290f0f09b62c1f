"""Every word that a person reads comes from a whole message that Babel extracts."""

import threading
from dataclasses import dataclass, field

import pytest
from bs4 import BeautifulSoup
from flask import before_render_template, request, request_finished, template_rendered

from tests.sentences.catalogs import ROOT
from tests.sentences.pseudo_locale import (
    pseudo_language,
    strays_in_html,
    strays_in_json,
    strays_in_page,
    strays_in_text,
    translated_names,
)
from tests.sentences.tour import ANALYSES_PER_MINUTE, visit_everything
from tests.support.coach_sentences import every_coach_text
from webapp import create_app
from webapp.infra import clock
from webapp.infra.database import Transaction
from webapp.infra.settings import read_settings
from webapp.sentences import msg, speaking
from webapp.web import languages


@dataclass
class Seen:
    pages: dict[str, str] = field(default_factory=dict)
    """Each page's HTML, and the request that got it."""
    answers: list[tuple[object, str]] = field(default_factory=list)
    page_statuses: set[int] = field(default_factory=set)
    templates: set[str] = field(default_factory=set)
    querying_templates: set[str] = field(default_factory=set)
    stored_words: set[str] = field(default_factory=set)


@pytest.fixture(scope="module")
def pseudo():
    return pseudo_language()


@pytest.fixture(scope="module")
def seen(pseudo, tmp_path_factory):
    folder = str(tmp_path_factory.mktemp("data"))
    settings = {"SOLVERS": 0, "DATA": folder, "ANALYSES_PER_MINUTE": ANALYSES_PER_MINUTE}
    app = create_app(read_settings({f"BURROW_{name}": str(settings[name]) for name in settings}))
    app.testing = True
    seen, rendering, now = Seen(), [], [clock.now()]
    get_template, run = app.jinja_env.get_template, Transaction.run
    touring = threading.current_thread()

    def note_answer(_, response):
        asked = f"{request.method} {request.full_path}"
        if response.is_json:
            seen.answers.append((response.json, asked))
        elif response.mimetype == "text/html" and not response.location:
            seen.pages[response.get_data(as_text=True)] = asked
            seen.page_statuses.add(response.status_code)

    # The signals do not tell of a template that is included, imported or extended.
    def note_template(name, *more):
        seen.templates.add(name)
        return get_template(name, *more)

    def note_query(*arguments, **values):
        # A chore may query in its own thread while the tour's thread renders.
        if threading.current_thread() is touring:
            seen.querying_templates.update(rendering)
        # As text, or inside JSON or a save.
        marks = ("⟦", "u27e6", "xe2\\x9f\\xa6")
        shown = map(repr, values.values())
        seen.stored_words.update(one for one in shown if any(mark in one for mark in marks))
        return run(*arguments, **values)

    def pass_time(milliseconds):
        now[0] += milliseconds

    with (
        pytest.MonkeyPatch.context() as patch,
        request_finished.connected_to(note_answer, app),
        before_render_template.connected_to(
            lambda _, template, **__: rendering.append(template.name)
        ),
        template_rendered.connected_to(lambda _, **__: rendering.pop()),
    ):
        patch.setattr(languages, "language_of", lambda _tag: pseudo)
        patch.setattr(app.jinja_env, "get_template", note_template)
        patch.setattr(Transaction, "run", note_query)
        patch.setattr(clock, "now", lambda: now[0])
        visit_everything(app, pass_time)
    app.extensions["burrow"].close()
    return seen


def assert_none(strays):
    if strays:
        pytest.fail("\n".join(f"{words!r} in {where}" for words, where in strays.items()))


def test_every_word_is_in_a_message_and_no_browser_would_translate_a_typed_name(seen):
    strays = {}
    for html, asked in seen.pages.items():
        # Once for both, since parsing takes most of the time.
        page = BeautifulSoup(html, "html.parser")
        strays |= dict.fromkeys(strays_in_page(page), asked)
        strays |= dict.fromkeys(translated_names(page), f"{asked}, with no translate=no")
    assert_none(strays)


def test_every_sentence_in_json_is_a_message(seen):
    assert_none({stray: asked for json, asked in seen.answers for stray in strays_in_json(json)})


def test_every_sentence_of_the_coach_is_a_message(pseudo):
    with speaking(pseudo):
        texts = set(map(str, every_coach_text()))
    assert texts
    assert_none({stray: text for text in texts for stray in strays_in_text(text)})


def test_the_tour_reaches_every_template_and_error_page(seen):
    folder = ROOT / "templates"
    files = {path.relative_to(folder).as_posix() for path in folder.rglob("*.html")}
    assert files - seen.templates == set()
    assert {403, 404, 405, 409, 410, 413, 422, 429, 500, 503} - seen.page_statuses == set()


def test_no_sentence_is_stored_in_one_readers_language(seen):
    assert seen.stored_words == set()


def test_no_template_queries_the_database(seen):
    assert seen.querying_templates == set()


@pytest.mark.parametrize(
    ("html", "strays"),
    [
        ("<p>⟦Read <a>⟪⟦this⟧⟫</a> now⟧ 3 × 4</p>", []),
        ("<p>⟦Step⟧ up</p>", ["up"]),
        ("<p>⟦Step ⟪up⟫⟧</p>", ["up"]),
        ("<p>⟦Type “⟪up⟫”, or ⟪dig 3 4⟫⟧</p>", ["up", "dig 3 4"]),
        ('<p>⟦Press ⟪<kbd translate="no">Enter</kbd>⟫⟧</p>', []),
        ('<a translate="no" aria-label="flag">F</a>', ["flag"]),
        ('<title>Home</title><meta property="og:title" content="Hi">', ["Hi", "Home"]),
        (
            '<p data-url="/games" data-text-done="Done" data-note="Try again">',
            ["Done", "Try again"],
        ),
    ],
)
def test_the_reader_finds_stray_words(html, strays):
    assert strays_in_html(html) == strays


def test_only_extracted_messages_are_marked(pseudo):
    with speaking(pseudo):
        assert str(msg("Round {number}", number=2)) == "⟦Round ⟪2⟫⟧"
        assert str(msg("In no catalog")) == "In no catalog"
