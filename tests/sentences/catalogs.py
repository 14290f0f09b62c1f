"""Starts, refreshes and checks catalogs. `python3 run.py translate fr` runs this."""

import re
import sys
import tomllib
from collections import Counter
from functools import cache
from pathlib import Path
from string import Formatter

from babel import Locale, UnknownLocaleError
from babel.messages import Catalog
from babel.messages.extract import extract_from_file
from babel.messages.pofile import read_po, write_po

from webapp.sentences.catalog import FOLDER

ROOT = Path(__file__).parents[2]
_KEYWORDS = {"msg": None, "plural": (1, 2)}
# A message's own words go into pages unescaped, and many into an attribute.
_MARKUP = re.compile(r'<[^<>]*>|&\w+;|[<>"]')
_TAG = re.compile(r"<(/?)(?!br\b|wbr\b)(\w+)")


@cache
def extracted():
    """Each message's id, which for a plural is a pair, and the files that it is in."""
    settings, files = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8")), {}
    for mapping in settings["tool"]["babel"]["mappings"]:
        folder, _, ending = mapping["pattern"].partition("/**")
        for path in sorted((ROOT / folder).rglob(f"*{ending}")):
            for _, id, _, _ in extract_from_file(
                mapping["method"], path, _KEYWORDS, options=mapping
            ):
                files.setdefault(id, []).append(path.relative_to(ROOT).as_posix())
    return files


def read(path):
    with path.open("rb") as file:
        return read_po(file, locale=path.stem, abort_invalid=True)


def refresh(path, messages):
    """Keeps what is translated. A reworded message gets its old translation, marked fuzzy."""
    template = Catalog()
    for id, files in messages.items():
        template.add(id, locations=[(file, None) for file in dict.fromkeys(files)])
    header = f"# Burrow in {Locale.parse(path.stem).english_name}."
    catalog = (
        read(path)
        if path.exists()
        else Catalog(path.stem, header_comment=header, project="Burrow", fuzzy=False)
    )
    catalog.update(template, update_creation_date=False)
    with path.open("wb") as file:
        write_po(file, catalog, width=100, ignore_obsolete=True)


def faults(path, messages):
    catalog = read(path)
    entries = {entry.id: entry for entry in catalog if entry.id}
    found = [f"missing: {id!r}" for id in messages if id not in entries]
    for id, entry in entries.items():
        fault = _fault(entry, catalog.num_plurals) if id in messages else "stale"
        found += [f"{fault}: {id!r}"] if fault else []
    return found + [f"stale: {id!r}" for id in catalog.obsolete]


def _fault(entry, plural_forms):
    english = entry.id if entry.pluralizable else (entry.id,)
    forms = entry.string if entry.pluralizable else (entry.string,)
    if not all(forms) or len(forms) != (plural_forms if entry.pluralizable else 1):
        return "missing"
    if entry.fuzzy:
        return "fuzzy"
    one, many = _placeholders(english[0]), _placeholders(english[-1])
    try:
        used = list(map(_placeholders, forms))
    except ValueError:
        return "placeholders"
    # A plural's form may say “a day” for “{count} day”, but some form must give the number.
    needed = (one & many) - {("count", "", None)}
    if not all(needed <= names <= one | many for names in used) or not many <= set().union(*used):
        return "placeholders"
    marked = [Counter(_MARKUP.findall(words)) for words in english]
    if not all(Counter(_MARKUP.findall(form)) in marked and _is_nested(form) for form in forms):
        return "markup"
    return None


def _placeholders(words):
    return {tuple(field) for _, *field in Formatter().parse(words) if field[0] is not None}


def _is_nested(words):
    opened = []
    for closes, name in _TAG.findall(words):
        if not closes:
            opened.append(name)
        elif not opened or opened.pop() != name:
            return False
    return True


def main(tags):
    """With no tag, every catalog."""
    try:
        paths = [FOLDER / f"{Locale.parse(tag.replace('-', '_'))}.po" for tag in tags]
    except (ValueError, UnknownLocaleError) as error:
        sys.exit(f"Name a language by its code, such as fr or pt-BR: {error}")
    messages = extracted()
    for path in paths or sorted(FOLDER.glob("*.po")):
        refresh(path, messages)
        left = faults(path, messages)
        print(f"{path}: {len(left)} of {len(messages)} messages need work", *left[:10], sep="\n  ")


if __name__ == "__main__":
    main(sys.argv[1:])
