"""Reads a scene's text a sentence at a time, and fails at the first that does not hold."""

from tests.coach.claims import escape, gopher, proofs, puzzles, reviews
from tests.coach.claims.reader import Reader
from tests.coach.claims.said import Said, facts_of
from tests.support.coach_sentences import messages_in
from webapp.coach.proofs.lines import Picture
from webapp.sentences import paragraph

CLAIMS = escape.CLAIMS | gopher.CLAIMS | proofs.CLAIMS | puzzles.CLAIMS | reviews.CLAIMS


def read(scene):
    """Answers with the reader, as the text leaves them."""
    hint, reader, told = scene.hint, Reader(facts_of(scene.view)), []
    reason = read(scene._replace(text=hint.reason)) if hint and scene.text is hint.look else None
    for message in paragraph(scene.text).sentences:
        told.append(Said(scene, message, told, reader, reason))
    for said in told:
        reader.next_sentence()
        _check(said.quotes_truly(), f"Misquoted: {said.message}", scene)
        _check(CLAIMS[said.id](said), f"False or unfounded: {said.message}", scene)
        _check(_is_drawn_as_said(said), f"Wrongly drawn: {said.message}", scene)
    for holds in _OF_A_WHOLE_TEXT:
        _check(holds(told, reader), holds.__name__, scene)
    return reader


def assert_true(scenes):
    for scene in scenes:
        read(scene)


def _check(holds, fault, scene):
    assert holds, "\n".join([fault, str(scene.text), *scene.view.rows])


def _is_drawn_as_said(s):
    picture, reader = getattr(s.message, "picture", Picture()), s.reader

    def drawn(hazards, safe):
        assert set(hazards).isdisjoint(safe)
        return dict.fromkeys(s.indexes(hazards), True) | dict.fromkeys(s.indexes(safe), False)

    # A hint's `look` is shown before any picture.
    quoted = set() if s.reason else {cell for _, cell in s.quoted}
    return (
        quoted <= s.indexes(picture.lit) <= s.facts.numbers.keys()
        and drawn(picture.hazards, picture.safe) == reader.concluded
        and drawn(picture.supposed_hazards, picture.supposed_safe) == reader.supposed
        and picture.broken == reader.broken
    )


def _nothing_is_left_hanging(told, reader):
    kept = reader.promised.items() <= reader.known.items()
    return kept and not reader.suppositions and not reader.entitled


def _it_proves_what_it_is_for(told, reader):
    s = told[-1]
    hint, entry = s.hint, s.scene.entry
    if s.scene.move and not entry:
        doomed = s.entered & reader.taken_for(True)
        return doomed or any(one.id.startswith("So at least one of") for one in told)
    if hint and s.scene.text is hint.reason and hint.technique and hint.move.cell:
        return s.target in reader.taken_for(False)
    return True


def _each_digit_is_visible_or_explained(told, reader):
    """Before its first use, unless that is only being told to look at it."""
    explained = set()
    for s in told:
        if s.id.startswith("The ! at"):
            explained.add(s.cell)
        lit = s.indexes(getattr(s.message, "picture", Picture()).lit)
        cited = lit | {cell for _, cell in s.quoted}
        covered = {cell for cell in cited if s.facts.shown[cell] != str(s.facts.numbers[cell])}
        if s.id.startswith("Look at") and covered and s.following.id.startswith("The ! at"):
            covered.discard(s.following.cell)
        if not covered <= explained:
            return False
    return True


def _risks_look_alike_only_if_they_are(told, reader):
    scene = told[0].scene
    shown = [risk for _, risk in scene.hint.shown_risks] if scene.hint and not scene.entry else []
    for message in messages_in(scene.text):
        shown += [one for name, one in message.arguments if name in ("risk", "least")]
    return len({one.share for one in shown}) == len(set(map(str, shown)))


def _the_hint_agrees(told, reader):
    s = told[0]
    if s.scene.entry and (judgement := s.scene.entry.judgement):
        return not judgement.better or s.hint.move != s.scene.move
    return not s.hint or all(s.unsafe([cell]) for cell in s.indexes(s.hint.hazards))


_OF_A_WHOLE_TEXT = (
    _nothing_is_left_hanging,
    _it_proves_what_it_is_for,
    _each_digit_is_visible_or_explained,
    _risks_look_alike_only_if_they_are,
    _the_hint_agrees,
)
