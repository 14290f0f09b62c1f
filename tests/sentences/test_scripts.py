"""The page scripts hold no words of their own: a page gives them theirs in data-text-*."""

import re

import pytest

from tests.sentences.catalogs import ROOT

FOLDER = ROOT / "static" / "js"
SCRIPTS = sorted(path for path in FOLDER.rglob("*.js") if path.parent.name != "vendor")

_SHOWN = re.compile(
    r"""
    (?: \b(?:textContent|innerText|innerHTML|title|placeholder|alt|ariaLabel)\ *(?:[|?+]*=(?!=)|:)
      | \bsetAttribute\("(?:aria-label|aria-valuetext|title|placeholder|alt)",
      | (?<!function\ )
        \b(?:append|prepend|replaceChildren|createTextNode|alert|confirm|showError|showNotice)\(
    ) ([^;]*)
    """,
    re.VERBOSE,
)
_LITERAL = re.compile(r'"(?:\\.|[^"\\\n])*"|\'(?:\\.|[^\'\\\n])*\'|`[^`]*`')
_NO_TEXT = re.compile(r"^\s*//.*|\b(?:byId|getElementById|querySelector(?:All)?)\([^)]*\)", re.M)
_SENTENCE = re.compile(r".[A-Z][a-z]+(?: [a-z]|[.…!?])")


def words_in(script):
    """String literals that are shown and have letters, or that read like a sentence anywhere."""
    code = _NO_TEXT.sub("", script)
    shown = [literal for value in _SHOWN.findall(code) for literal in _LITERAL.findall(value)]
    worded = {one for one in shown if re.search("[A-Za-z]", re.sub(r"\$\{.*?\}|\\\w+", "", one))}
    return worded | set(filter(_SENTENCE.match, _LITERAL.findall(code)))


@pytest.mark.parametrize("path", SCRIPTS, ids=lambda path: path.relative_to(FOLDER).as_posix())
def test_a_script_has_no_words_of_its_own(path):
    assert words_in(path.read_text(encoding="utf-8")) == set()


@pytest.mark.parametrize(
    "line",
    [
        'button.textContent = copied ? "Copied" : button.dataset.textSelected;',
        'byId("connection").textContent ||= "offline";',
        'cell.setAttribute("aria-label", `${cell.value}, empty`);',
        'tell("Something went wrong.");',
    ],
)
def test_words_are_noticed(line):
    assert len(words_in(line)) == 1


def test_no_stylesheet_writes_words():
    for path in (ROOT / "static" / "css").rglob("*.css"):
        assert not re.search(r'\bcontent:[^;}]*"[^" ]*[A-Za-z]', path.read_text(encoding="utf-8"))
