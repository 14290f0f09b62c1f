"""Every catalog translates exactly the messages in the source, with their blanks and markup."""

import pytest

from tests.sentences import catalogs
from webapp.sentences.catalog import FOLDER

LINK = 'Read <a href="{url}">round {number}</a>.'
DAYS = ("{name} has {count} day.", "{name} has {count} days.")
MESSAGES = {LINK: ["page.html"], DAYS: ["days.py"]}
SOUND = r"""
msgid ""
msgstr "Plural-Forms: nplurals=2; plural=(n != 1);\n"

msgid "Read <a href=\"{url}\">round {number}</a>."
msgstr "Lee <a href=\"{url}\">la ronda {number}</a>."

msgid "{name} has {count} day."
msgid_plural "{name} has {count} days."
msgstr[0] "{name} tiene un día."
msgstr[1] "{name} tiene {count} días."
"""


@pytest.fixture
def spanish(tmp_path):
    (tmp_path / "es.po").write_text(SOUND, encoding="utf-8")
    return tmp_path / "es.po"


def test_every_catalog_is_whole():
    messages = catalogs.extracted()
    found = {path.stem: catalogs.faults(path, messages) for path in FOLDER.glob("*.po")}
    assert "es" in found
    if lines := [f"{name}: {fault}" for name, faults in found.items() for fault in faults]:
        pytest.fail("\n".join(["Run `python3 run.py translate`, then mend these:", *lines]))


@pytest.mark.parametrize(
    ("old", "new", "faults"),
    [
        ("Lee", "Mira", []),
        ("Read", "See", ["missing", "stale"]),
        ("days.", "more days.", ["missing", "stale"]),
        ("{name} tiene un día.", "", ["missing"]),
        ('msgstr[1] "{name} tiene {count} días."', "", ["missing"]),
        ('msgid "Read', '#, fuzzy\nmsgid "Read', ["fuzzy"]),
        ('msgid "Read', '#~ msgid "Gone"\n#~ msgstr "Ido"\n\nmsgid "Read', ["stale"]),
        ("ronda {number}", "ronda {numero}", ["placeholders"]),
        ("ronda {number}", "ronda", ["placeholders"]),
        ("ronda {number}", "ronda {number} {", ["placeholders"]),
        ("ronda {number}", "ronda {number:d}", ["placeholders"]),
        ("{name} tiene un", "Tiene un", ["placeholders"]),
        ("{count} días", "días", ["placeholders"]),
        ("ronda {number}</a>", "ronda {number}", ["markup"]),
        ("Lee <a href", "Lee <a title", ["markup"]),
        (r"<a href=\"{url}\">la ronda {number}</a>", r"</a>{number}<a href=\"{url}\">", ["markup"]),
        ("un día", r"un \"día\"", ["markup"]),
    ],
)
def test_each_kind_of_fault_is_found(spanish, old, new, faults):
    assert old in SOUND
    spanish.write_text(SOUND.replace(old, new), encoding="utf-8")
    assert [fault.partition(":")[0] for fault in catalogs.faults(spanish, MESSAGES)] == faults


def test_a_refresh_keeps_translations_and_leaves_only_new_work(spanish):
    reworded = LINK.replace("Read", "Reread")
    messages = {reworded: ["page.html"], DAYS: ["days.py"], "Quit": ["menu.py"]}
    catalogs.refresh(spanish, messages)
    assert catalogs.faults(spanish, messages) == [f"fuzzy: {reworded!r}", "missing: 'Quit'"]


def test_the_command_starts_a_catalog_with_the_languages_plural_forms(tmp_path, monkeypatch):
    monkeypatch.setattr(catalogs, "FOLDER", tmp_path)
    monkeypatch.setattr(catalogs, "extracted", lambda: MESSAGES)
    catalogs.main(["pl", "pt-BR"])
    assert sorted(path.name for path in tmp_path.iterdir()) == ["pl.po", "pt_BR.po"]
    assert catalogs.read(tmp_path / "pl.po")[DAYS[0]].string == ("", "", "")
    with pytest.raises(SystemExit, match="such as fr"):
        catalogs.main(["French"])
