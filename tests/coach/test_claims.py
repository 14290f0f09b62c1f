"""Every sentence of a hint, a proof, a review, a loss or a puzzle's answer is true.

It is true of the layout and of what could be known, it follows from those before it, and its
picture shows what it says.
"""

import re
from dataclasses import replace
from functools import partial

import pytest

from tests.coach.claims.checking import CLAIMS, assert_true, read
from tests.engine.driving import after, start
from tests.support import coach_sentences
from tests.support.coach_sentences import every_scene, messages_in_source
from webapp.coach.escape import hint
from webapp.coach.proofs.lines import Line, findings_in
from webapp.engine.grid import Cell
from webapp.sentences import paragraph

REFUSALS = ("errors.py", "impossible_maps.py")
NO_CLAIMS = {
    "the {number} at {cell}",
    "{count} gopher",
    "{count} life",
    "{count} bomb",
    "This move was not judged: counting the cases exactly would take too long.",
    "This game is over, so there is no move to hint at.",
}
E95 = (
    "check bomb down check left check left check right down check right check up "
    "right check right check down check up right check"
)


def test_every_sentence_has_a_check():
    found = messages_in_source().items()
    ids = [ids for ids, files in found if not any(file.endswith(REFUSALS) for file in files)]
    assert {one if isinstance(one, str) else one[0] for one in ids} - NO_CLAIMS == set(CLAIMS)


def test_the_scenes_that_bring_up_every_sentence():
    assert_true(every_scene())


@pytest.mark.parametrize(
    ("scenes", "games"),
    [
        (coach_sentences.gopher_game, 8),
        (coach_sentences.escape_game, 12),
        (coach_sentences.escape_tour, 3),
        (partial(coach_sentences.careless_game, deal="tricky"), 2),
        (partial(coach_sentences.careless_game, deal="hard"), 2),
        (partial(coach_sentences.careless_game, size=(6, 5, 10)), 4),
        (partial(coach_sentences.dealt_escape, deal="classic"), 2),
    ],
)
def test_random_games(scenes, games):
    for seed in range(5000, 5000 + games):
        assert_true(scenes(seed))


def test_a_zone_that_another_digit_proved_unsafe_is_not_called_safe():
    play = after(start("escape", preset="small", seed="e95"), *E95.split())
    assert_true(coach_sentences.advice(play))
    assert "already has its 1 safe neighbour, 6 8." in str(hint(play.view()).reason)


def spoilt(line):
    """With each figure one too many, and with each part of its picture changed."""
    for name, value in line.arguments:
        if type(value) is int:
            yield replace(line, arguments=tuple((dict(line.arguments) | {name: value + 1}).items()))
    for part, cells in line.picture._asdict().items():
        if part == "broken":
            yield replace(line, picture=line.picture._replace(broken=not cells))
        elif part == "lit":
            yield replace(line, picture=line.picture._replace(lit=(*cells, Cell(99, 99))))
        elif cells:
            yield replace(line, picture=line.picture._replace(**{part: cells[1:]}))


def is_caught(scene, sentences):
    try:
        read(scene._replace(text=paragraph(*sentences)))
    except (AssertionError, LookupError):
        return True


def test_the_checks_catch_a_wrong_figure_or_picture_in_each_kind_of_line():
    tried = set()
    for scene in every_scene():
        told = paragraph(scene.text).sentences
        for at, line in enumerate(told):
            if isinstance(line, Line) and line.id not in tried:
                tried.add(line.id)
                for wrong in spoilt(line):
                    assert is_caught(scene, [*told[:at], wrong, *told[at + 1 :]]), repr(wrong)
    assert len(tried) > 50


def test_the_checks_catch_a_proof_without_its_first_finding():
    proofs = [one for one in every_scene() if one.move and not one.entry and findings_in(one.text)]
    unflagged = [scene for scene in proofs if "F" not in "".join(scene.view.rows)]
    assert len(unflagged) > 50
    for scene in unflagged:
        told = scene.text.sentences
        first = next(at for at, line in enumerate(told) if findings_in(line))
        # The halves of a 1-2-1 do not need each other, and trying every way needs nothing.
        if told[first + 1 :] and not re.search("in a line|Every way|However you", str(scene.text)):
            assert is_caught(scene, told[first + 1 :]), str(scene.text)
