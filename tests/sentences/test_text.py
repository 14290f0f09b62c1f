"""Text is a value, and gets its words only when it is read."""

import pickle
from gettext import NullTranslations

import pytest
from markupsafe import Markup, escape

from webapp.engine.grid import Cell
from webapp.sentences import (
    ENGLISH,
    Grouped,
    Language,
    Listed,
    Percent,
    current_language,
    msg,
    paragraph,
    plural,
    speaking,
)


class Spanish(NullTranslations):
    def gettext(self, message):
        return {"{name} digs {cell}.": "En {cell} cava {name}."}.get(message, message)

    def ngettext(self, one, many, count):
        return "{count} topo" if count == 1 else "{count} topos"


SPANISH = Language("es", Spanish())
DIG = msg("{name} digs {cell}.", name="Ada", cell=Cell(3, 4))


def gophers(count):
    return plural("{count} gopher", "{count} gophers", count)


def test_one_value_is_read_in_each_language():
    assert str(DIG) == "Ada digs 3 4."
    with speaking(SPANISH):
        assert str(DIG) == "En 3 4 cava Ada."
        assert str(msg("Found: {what}", what=gophers(2))) == "Found: 2 topos"


def test_the_language_is_put_back_after_an_error():
    with pytest.raises(KeyError), speaking(SPANISH):
        str(msg("{forgotten}"))
    assert current_language() is ENGLISH


def test_the_count_picks_the_form():
    assert [str(gophers(count)) for count in range(3)] == ["0 gophers", "1 gopher", "2 gophers"]


def test_arguments_keep_their_types_and_can_be_sent_to_a_solver_process():
    text = paragraph(DIG, Listed((gophers(1), Percent(0.5), Grouped(1000))))
    assert {pickle.loads(pickle.dumps(text))} == {text}
    assert dict(DIG.arguments)["cell"] == Cell(3, 4)


def test_braces_in_an_argument_are_only_text():
    assert str(msg("You are {name}.", name="{name} {")) == "You are {name} {."


def test_arguments_at_any_depth_are_shown_by_the_caller():
    names = Listed(("<i>", Markup("<bdi>Bo</bdi>"), msg("not {name}", name="&")))
    shown = msg("<b>{names}</b>", names=names).render(escape)
    assert shown == "<b>&lt;i&gt;, <bdi>Bo</bdi> and not &amp;</b>"


def test_a_paragraph_is_flat_and_gives_each_sentence_its_capital():
    wait = msg("{move} is safe.", move="up")
    assert paragraph(paragraph(DIG, None), paragraph(), wait) == paragraph(DIG, wait)
    assert str(paragraph(DIG, wait)) == "Ada digs 3 4. Up is safe."
    assert not paragraph(None)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (Listed(()), ""),
        (Listed((1,)), "1"),
        (Listed((1, 2, 3)), "1, 2 and 3"),
        (Listed((1, 2, 3), "or"), "1, 2 or 3"),
        (Listed((1, 2, 3), "commas"), "1, 2, 3"),
        (Listed((1, 2, 3), most=3), "1, 2 and 3"),
        (Listed((1, 2, 3, 4), most=3), "1, 2 and 2 more"),
        (Percent(0), "0%"),
        (Percent(0.004), "under 1%"),
        (Percent(1 / 3), "33%"),
        (Percent(0.996), "over 99%"),
        (Percent(1), "100%"),
        (Grouped(10_000), "10,000"),
    ],
)
def test_lists_and_numbers_in_english(text, words):
    assert str(text) == words


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (Listed((1, 2, 3)), "1, 2 y 3"),
        (Listed((1, 2, 3), "or"), "1, 2 o 3"),
        (Listed((1, 2, 3), "commas"), "1, 2, 3"),
        (Percent(0.5), "50\xa0%"),
        (Grouped(10_000), "10.000"),
    ],
)
def test_lists_and_numbers_in_spanish(text, words):
    with speaking(SPANISH):
        assert str(text) == words
