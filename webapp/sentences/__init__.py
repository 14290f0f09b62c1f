"""Sentences as values: a message id with typed arguments, put into words only for a reader."""

from webapp.sentences.language import ENGLISH, Language, current_language, speak, speaking
from webapp.sentences.text import (
    Grouped,
    Listed,
    Message,
    Paragraph,
    Percent,
    Text,
    compared,
    msg,
    paragraph,
    plural,
)

__all__ = [
    "ENGLISH",
    "Grouped",
    "Language",
    "Listed",
    "Message",
    "Paragraph",
    "Percent",
    "Text",
    "compared",
    "current_language",
    "msg",
    "paragraph",
    "plural",
    "speak",
    "speaking",
]
