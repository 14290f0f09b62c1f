"""The languages on offer: English, and one for each file in `catalogs/`.

A language goes by its tag, such as `es` or `pt-BR`. Its file has Babel's spelling: `pt_BR.po`.
"""

import io
import threading
from collections.abc import Iterable
from functools import cache
from gettext import GNUTranslations
from pathlib import Path

from babel import Locale, negotiate_locale
from cachetools import cached

from webapp.sentences.language import ENGLISH, Language

FOLDER = Path(__file__).with_name("catalogs")
_FILES = {path.stem.replace("_", "-"): path for path in sorted(FOLDER.glob("*.po"))}
TAGS = (ENGLISH.tag, *_FILES)
_BY_LOWER_CASE = {tag.lower(): tag for tag in TAGS}


def best_tag(wanted: Iterable[str]) -> str | None:
    """The first that is on offer. `es-MX` and `es_MX` get `es`, unless they have a file."""
    tags = [tag.strip().lower().replace("_", "-") for tag in wanted]
    return _BY_LOWER_CASE.get(negotiate_locale(tags, _BY_LOWER_CASE, sep="-") or "")


def language_of(tag: str | None) -> Language:
    """English for a tag that is not on offer, as when a class's catalog has been taken away."""
    return _load(_FILES[tag]) if tag in _FILES else ENGLISH


@cache
def own_names() -> dict[str, str]:
    """What each language calls itself, by its tag."""
    names = {tag: Locale.parse(tag, sep="-").display_name or tag for tag in TAGS}
    return {tag: name[0].upper() + name[1:] for tag, name in names.items()}


# The condition makes a class that arrives together wait for one reading.
@cached({}, condition=threading.Condition())
def _load(path: Path) -> Language:
    # Imported late, so that a process that speaks only English never pays for them.
    from babel.messages.mofile import write_mo
    from babel.messages.pofile import read_po

    compiled = io.BytesIO()
    with path.open("rb") as file:
        write_mo(compiled, read_po(file, locale=path.stem))
    compiled.seek(0)
    return Language(path.stem, GNUTranslations(compiled))
