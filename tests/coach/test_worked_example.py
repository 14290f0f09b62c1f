"""The worked example in docs/learning.md is what the review of that game really says."""

import re
from fractions import Fraction
from pathlib import Path

import pytest

from tests.engine.driving import after, start
from webapp.coach.review import review
from webapp.coach.scores import _score

MANUAL = (Path(__file__).parents[2] / "docs" / "learning.md").read_text(encoding="utf-8")
EXAMPLE = MANUAL.partition("### A worked example")[2].partition("\n### ")[0]
LAYOUT = re.search(r"```text\n(.*?)```", EXAMPLE, re.DOTALL)[1]
ROWS = re.findall(r"^\| \d.*", EXAMPLE, re.MULTILINE)


def reviewed():
    return review(after(start("gopher", layout=LAYOUT), *(row.split("`")[1] for row in ROWS)))


def row_of(entry):
    judged = entry.judgement
    blind = Fraction(judged.blind).limit_denominator(100)
    cells = (
        f"{entry.turn}: `{entry.move}`",
        judged.verdict.capitalize(),
        f"{judged.risk:.0%}",
        judged.tested or "none",
        f"{_score(judged):g}",
        f"{blind.numerator} in {blind.denominator}" if blind else "never",
    )
    return f"| {' | '.join(cells)} |"


def test_the_table_is_the_games_review():
    found = reviewed()
    assert (found.status, len(found.entries)) == ("won", 6)
    assert list(map(row_of, found.entries)) == ROWS


def test_the_scores_are_the_games():
    found, words = reviewed(), " ".join(EXAMPLE.split())
    points = sum(map(_score, found.judgements))
    blind = sum(one.blind for one in found.judgements)
    one, two = found.skills
    for figure in (
        f"Accuracy is {found.accuracy:.0%}.",
        f"earned {points:g} points out of 6. Blind digs would have earned {blind:.2f},",
        f"leaves {points - blind:.2f} out of {6 - blind:.2f}.",
        f"Luck is {found.luck:+.2f}.",
        f"The deciding move is move {found.deciding_turn},",
        f"3BV is {dict(found.figures)['3BV']}.",
        f"{one.technique.capitalize()} scores {one.accuracy:.0%}, {one.made} of {one.chances}.",
        f'{two.technique.capitalize()} reads "Not enough to tell"',
    ):
        assert figure in words
    assert found.accuracy == pytest.approx((points - blind) / (6 - blind))
    assert one.enough
    assert (two.made, two.missed, two.lucky, two.enough) == (0, 1, 1, False)
