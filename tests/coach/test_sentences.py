"""The coach's words are whole sentences with typed arguments, and Babel finds them all."""

import pickle
import re

import pytest

from tests.engine.driving import after, drawn
from tests.support.coach_sentences import every_coach_text, messages_in, messages_in_source
from webapp.coach import escape, gopher
from webapp.engine.grid import Cell
from webapp.engine.labels import MoveName
from webapp.sentences import Listed, Message, Percent, Text

NUMBER_AT_CELL = "the {number} at {cell}"
# gettext picks one plural form a message, so a sentence with several counts takes them ready made.
QUANTITIES = {"{count} gopher", "{count} life", "{count} bomb"}
# This ending is part of its message, so that a step of a proof never parts the two.
BOTH_WAYS = " Both ways fit, so you cannot tell."


@pytest.fixture(scope="module")
def texts():
    return list(every_coach_text())


@pytest.fixture(scope="module")
def messages(texts):
    return {message for text in texts for message in messages_in(text)}


def forms(message):
    return (message.id, message.plural_id) if message.plural_id else (message.id,)


def test_the_messages_that_babel_extracts_are_those_that_the_coach_says(messages):
    extracted = {(ids,) if isinstance(ids, str) else ids for ids in messages_in_source()}
    assert extracted == set(map(forms, messages))
    # A catalogue files a plural under its singular, so two messages must not share one.
    assert len({ids[0] for ids in extracted}) == len(extracted)


def test_each_message_is_one_whole_sentence(messages):
    sentences = [one for one in messages if one.id not in {NUMBER_AT_CELL, *QUANTITIES}]
    for form in {form for message in sentences for form in forms(message)}:
        assert re.fullmatch(r"[A-Z{][^.?]*[.?]", form.removesuffix(BOTH_WAYS))


def test_no_words_are_passed_as_arguments(messages):
    for message in messages:
        for _, value in message.arguments:
            kind = value.id if isinstance(value, Message) else type(value)
            assert kind in (int, Cell, MoveName, Percent, Listed, *QUANTITIES), message
            if isinstance(value, Listed):
                kinds = {one.id if isinstance(one, Message) else type(one) for one in value.items}
                assert kinds in ({Cell}, {NUMBER_AT_CELL}), message


def test_every_text_can_be_read_hashed_and_pickled(texts):
    assert all(isinstance(text, Text) and str(text) for text in set(texts))
    assert pickle.loads(pickle.dumps(texts)) == texts


def test_describing_a_board():
    play = drawn("gopher", "S*../...*")
    assert str(gopher.describe(play.view())) == "2 gophers in all, with no flags placed."
    flagged = after(play, "flag 1 0")
    assert str(gopher.describe(flagged.view())) == "2 gophers in all, with 1 flag placed."
    assert str(escape.describe(drawn("escape", "T.X./..../....").view())) == (
        "At 0 0, with 3 lives, 3 bombs and 12 energy."
    )
