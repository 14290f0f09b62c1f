"""A language that brackets each extracted message, and a reader that finds the words left outside.

“Round {number}” becomes “⟦Round ⟪{number}⟫⟧”, so a word in an argument is outside its message too.
"""

import re
from gettext import NullTranslations

from bs4 import BeautifulSoup, NavigableString, Tag

from tests.sentences.catalogs import extracted
from webapp.sentences import Language

_TAG_OR_PLACEHOLDER = re.compile(r"<[^>]*>|(\{\w+\})")
_NOT_WORDS = re.compile(
    r"""
    (?i:\bzz\w*)  # What the tour typed.
    | https?://[^\s⟫]+
    | \bUTC\b
    | \b[A-Z]\b  # A symbol of a map.
    | (?<=⟪)(?:flag|up|w|check|gopher|safe)(?:(?:,|\ или)\ [a-z]+)+(?=⟫)  # A list of words to type.
    """,
    re.VERBOSE,
)
_SENTENCE_FIELDS = {"error", "message", "label", "board", "look", "reason", "action", "explanation"}


class _Bracketing(NullTranslations):
    def __init__(self, ids):
        super().__init__()
        self._ids = ids

    def gettext(self, message):
        return _bracketed(message) if message in self._ids else message

    def ngettext(self, one, many, count):
        form = one if count == 1 else many
        return _bracketed(form) if (one, many) in self._ids else form


def pseudo_language():
    # Russian, so that Babel's own months and conjunctions have no Latin letters.
    return Language("ru", _Bracketing(extracted()))


def _bracketed(form):
    words = _TAG_OR_PLACEHOLDER.sub(lambda found: f"⟪{found[1]}⟫" if found[1] else found[0], form)
    return f"⟦{words}⟧"


def strays_in_text(text):
    """Each run of text that has a word in it, and is no message's own."""
    strays, opened = [], []
    for piece in re.split("([⟦⟧⟪⟫])", _NOT_WORDS.sub("", text)):
        if piece in ("⟦", "⟪"):
            opened.append(piece)
        elif piece in ("⟧", "⟫"):
            if not opened:
                return [f"a message cut short: {text}"]
            opened.pop()
        elif opened[-1:] != ["⟦"]:
            lines = (" ".join(line.split()) for line in piece.splitlines())
            strays += [line for line in lines if re.search("[A-Za-z]", line)]
    return strays


def strays_in_html(html):
    return strays_in_page(BeautifulSoup(html, "html.parser"))


def strays_in_page(page):
    texts = []
    texts.append(" ".join(_visible_text(page, texts)))
    return [stray for text in texts for stray in strays_in_text(text)]


def translated_names(page):
    """The texts with something that the tour typed, which a browser's translator would change."""
    # A refusal is plain text, the same in JSON.
    for refusal in page.select("[role=alert], #move-error, [id^=why-]"):
        refusal.decompose()
    texts = _visible_text(page.body or page, [])
    return [" ".join(text.split()) for text in texts if re.search(r"(?i)\bzz", text)]


def _visible_text(tag, attributes, translated=True):
    """Yields the text under a tag, and adds the words of its attributes to `attributes`."""
    translated = translated and tag.get("translate") != "no"
    attributes += [tag[name] for name in tag.attrs if _is_read(tag, name, translated)]
    for child in tag.children:
        if isinstance(child, Tag):
            yield from _visible_text(child, attributes, translated)
        elif translated and type(child) is NavigableString:
            yield child


def _is_read(tag, name, translated):
    if name.startswith("data-"):
        return name.startswith("data-text-") or " " in tag[name]
    if name == "content":
        return translated and tag.get("name") != "viewport"
    if name == "value":
        return tag.has_attr("readonly")
    # A board's symbols are not translated, but what a screen reader says of them is.
    return name in ("aria-label", "title", "alt") or (name == "placeholder" and translated)


def strays_in_json(value, field=""):
    if isinstance(value, dict):
        return [stray for name, inner in value.items() for stray in strays_in_json(inner, name)]
    if isinstance(value, list):
        return [stray for inner in value for stray in strays_in_json(inner, field)]
    if not isinstance(value, str):
        return []
    if value.startswith("<td"):
        return strays_in_html(f'<tbody translate="no">{value}</tbody>')
    is_sentence = field in _SENTENCE_FIELDS or re.search(r"⟦|[a-z]{2}[.?!]$", value)
    return strays_in_text(value) if is_sentence else []
