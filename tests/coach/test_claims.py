"""Every sentence of a hint, a proof or a review is true: of the layout, and of what could be known.

A debrief's question is made of those three, at a move that had a better one.
"""

from functools import partial
from pathlib import Path

import pytest
from babel.messages.extract import extract_from_dir

from tests.coach.claims import escape, gopher, reviews
from tests.coach.claims.said import facts_of, sentences_of
from tests.engine.driving import after, start
from tests.support import coach_sentences
from tests.support.coach_sentences import messages_in
from webapp import coach
from webapp.coach.escape import hint

CLAIMS = escape.CLAIMS | gopher.CLAIMS | reviews.CLAIMS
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


def false_claims(scene):
    facts = facts_of(scene.view)
    for said in sentences_of(scene):
        if not (said.quotes_truly() and CLAIMS[said.id](said)):
            yield str(said.message)
    shown = [risk for _, risk in scene.hint.shown_risks] if scene.hint and not scene.entry else []
    for message in messages_in(scene.text):
        shown += [one for name, one in message.arguments if name == "risk"]
    if len({one.share for one in shown}) != len(set(map(str, shown))):
        yield "Different risks look alike, or one risk looks like two."
    if scene.entry and (judgement := scene.entry.judgement):
        if judgement.better and scene.hint.move == scene.move:
            yield "The move has a better one, yet the hint advises it."
    elif scene.hint and any(facts.risk(facts.index(cell)) < 1 for cell in scene.hint.hazards):
        yield "A cell is marked as proved dangerous, and is not."


def assert_true(scenes):
    for scene in scenes:
        assert not list(false_claims(scene)), "\n".join([str(scene.text), *scene.view.rows])


def test_every_sentence_has_a_check():
    found = extract_from_dir(Path(coach.__file__).parent, keywords={"msg": None, "plural": (1, 2)})
    ids = [ids for path, _, ids, *_ in found if not path.endswith(REFUSALS)]
    assert {one if isinstance(one, str) else one[0] for one in ids} - NO_CLAIMS == set(CLAIMS)


def test_the_scenes_that_bring_up_every_sentence():
    assert_true(coach_sentences.every_scene())


@pytest.mark.parametrize(
    ("scenes", "games"),
    [
        (coach_sentences.gopher_game, 8),
        (coach_sentences.escape_game, 12),
        (coach_sentences.escape_tour, 3),
        (partial(coach_sentences.dealt_game, "gopher"), 2),
        (partial(coach_sentences.dealt_game, "escape"), 2),
    ],
)
def test_random_games(scenes, games):
    for seed in range(5000, 5000 + games):
        assert_true(scenes(seed))


def test_a_zone_that_another_digit_proved_unsafe_is_not_called_safe():
    play = after(start("escape", preset="small", seed="e95"), *E95.split())
    assert_true(coach_sentences.advice(play))
    assert "You know that 6 8 is safe." in str(hint(play.view()).reason)
