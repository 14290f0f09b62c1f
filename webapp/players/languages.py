"""A language as a form names it."""

from webapp.engine.text import quoted
from webapp.errors import Refusal
from webapp.sentences import Listed, msg
from webapp.sentences.catalog import TAGS, best_tag


def read_language(text: str) -> str:
    if tag := best_tag([text]):
        return tag
    raise Refusal(
        msg(
            "Burrow has no language {text}. Choose {languages}.",
            text=quoted(text),
            languages=Listed(tuple(map(quoted, TAGS)), "or"),
        )
    )
