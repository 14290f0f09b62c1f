"""The terminal's language, from the variables that gettext reads."""

import os
import re

from webapp.sentences import Language, Text, speaking
from webapp.sentences.catalog import best_tag, language_of

_VARIABLES = ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG")


def terminal_language() -> Language:
    """The first variable that is set decides. It may hold a list: `ca:es_ES.UTF-8@euro`."""
    names = next(filter(None, map(os.environ.get, _VARIABLES)), "").split(":")
    return language_of(best_tag(re.split("[.@]", name)[0] for name in names))


def as_help(text: Text) -> str:
    """Click wants its help in words at import, before any command has set the language."""
    with speaking(terminal_language()):
        return str(text)
