"""Names in any script, their order, and when two of them count as the same."""

import re
import secrets
import threading
import unicodedata
from collections.abc import Container
from functools import lru_cache

import pyuca
import regex
from cachetools import cached

from webapp.engine.text import quoted
from webapp.errors import Refusal
from webapp.sentences import Text, msg, paragraph

MAX_NICKNAME = 30
MAX_CLASS_NAME = 60
MAX_TITLE = 100
_CODE_POINTS_PER_CHARACTER = 8

# Persian and Indic spellings need the joiners, and emoji the tags, though neither shows.
_SHAPING = re.compile("[\u200c\u200d\U000e0020-\U000e007f]")
# Blank, though Unicode files them as letters, marks or symbols.
_BLANK = re.compile("[\u034f\u115f\u1160\u17b4\u17b5\u2800\u3164\uffa0\ufe00-\ufe0f]")
_NUMBER = re.compile(r"\d+")

_QUALITIES = (
    "Amber Bold Brave Bright Calm Clever Cosy Daring Eager Gentle Golden Happy Jolly Keen Kind "
    "Lively Lucky Merry Mighty Nimble Plucky Quick Silver Snowy Steady Sunny Swift Velvet Wise"
)
_ANIMALS = (
    "Badger Bison Dolphin Falcon Ferret Finch Fox Gecko Hare Hedgehog Heron Kiwi Koala Lemur Lynx "
    "Marmot Meerkat Mole Newt Otter Owl Panda Penguin Puffin Rabbit Robin Tiger Wombat Wren"
)
_GENERATED = [f"{first} {second}" for first in _QUALITIES.split() for second in _ANIMALS.split()]


def read_nickname(text: str) -> str:
    too_long = msg(
        "A nickname can have at most {most} characters; {text} has more.",
        most=MAX_NICKNAME,
        text=quoted(text),
    )
    return _read_name(text, MAX_NICKNAME, msg("Type a nickname."), too_long)


def read_class_name(text: str) -> str:
    too_long = msg(
        "A class name can have at most {most} characters; {text} has more.",
        most=MAX_CLASS_NAME,
        text=quoted(text),
    )
    return _read_name(text, MAX_CLASS_NAME, msg("Type a class name."), too_long)


def read_title(text: str) -> str:
    too_long = msg(
        "A title can have at most {most} characters; {text} has more.",
        most=MAX_TITLE,
        text=quoted(text),
    )
    return _read_name(text, MAX_TITLE, msg("Type a title."), too_long)


def name_in_use(name: str, *advice: Text) -> Refusal:
    in_use = msg("The name “{name}” is in use. Choose another.", name=name)
    return Refusal(paragraph(in_use, *advice), code="name_in_use")


def name_key(name: str) -> str:
    """Without case, spacing, Unicode form or anything invisible."""
    # Typed text comes here unchecked. Cut like this, it is still too long to match a nickname.
    name = "".join(name.split())[: MAX_TITLE * _CODE_POINTS_PER_CHARACTER]
    visible = "".join(c for c in _BLANK.sub("", name) if unicodedata.category(c) != "Cf")
    folded = unicodedata.normalize("NFKD", visible).casefold()
    # A phone curls the apostrophe that a laptop leaves straight.
    return unicodedata.normalize("NFKC", "".join(folded.split())).replace("’", "'")


@lru_cache(maxsize=8192)
def alphabetical(name: str) -> tuple[int, ...]:
    """A sort key that puts 7B first, Émile before Eva, and Student 2 before Student 10."""
    # A number's length goes first, so that a shorter one is less.
    counted = _NUMBER.sub(lambda number: f"{len(number[0]):02}{number[0]}", name)
    # Only its start, since the collator's time grows with the square of the length.
    return not name[:1].isdigit(), *_collator().sort_key(counted[:MAX_CLASS_NAME])


def name_words(name: str) -> set[str]:
    """Without accents, case or order, so that Garcia, Jose has the words of José García."""
    plain = regex.sub(r"\p{Mn}", "", unicodedata.normalize("NFKD", name)).casefold()
    return set(regex.findall(r"\w+", plain))


def generated_name(taken_keys: Container[str]) -> str:
    for tries in range(len(_GENERATED)):
        name = secrets.choice(_GENERATED) + (f" {secrets.randbelow(10**4)}" if tries > 20 else "")
        if name_key(name) not in taken_keys:
            return name
    raise Refusal(msg("This class has used up its generated nicknames."), code="bad_name")


@cached({}, condition=threading.Condition())
def _collator() -> pyuca.Collator:
    """Made at first use, since reading its table takes a fifth of a second."""
    return pyuca.Collator()


def _read_name(text: str, most: int, blank: Text, too_long: Text) -> str:
    """The name as it will be shown: one line, single spaces, nothing that steers other text."""
    words = text.split()
    if sum(map(len, words)) > most * _CODE_POINTS_PER_CHARACTER:
        raise Refusal(too_long, code="bad_name")
    kept = "".join(filter(_belongs, " ".join(words)))
    name = unicodedata.normalize("NFC", " ".join(kept.split()))
    if not name_key(name):
        raise Refusal(blank, code="bad_name")
    if len(regex.findall(r"\X", name)) > most:
        raise Refusal(too_long, code="bad_name")
    return name


def _belongs(character: str) -> bool:
    hidden = unicodedata.category(character) in ("Cc", "Cf", "Cs")
    return not hidden or bool(_SHAPING.match(character))
