"""Every sentence of the coach, each from a position that really brings it up.

The seeds and maps were picked to reach every message in little time. When
tests/coach/test_sentences.py names a message that none reaches, add a case that does.
"""

from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from random import Random
from typing import NamedTuple

from tests.engine.driving import after, drawn, random_move, start
from webapp.coach import escape, gopher
from webapp.coach.catalog import COACHES
from webapp.coach.comments import comment
from webapp.coach.errors import PastBudget, within_budget
from webapp.coach.protocol import Hint
from webapp.coach.review import Entry, review
from webapp.engine.board import Drawn
from webapp.engine.gopher import read_map
from webapp.engine.grid import DIRECTIONS, Layout, beside, cell_at
from webapp.engine.playthrough import Playthrough, advance, begin, replay
from webapp.engine.protocol import Move, View
from webapp.errors import Refusal
from webapp.sentences import Listed, Message, Paragraph, Text
from webapp.solver.clues import TooHard

GOPHER_SEEDS = (1, 13, 14)
ESCAPE_SEEDS = (4, 9, 19, 24, 33, 211, 321)
ESCAPE_TOUR_SEEDS = (61, 198, 313, 881, 1465)
MAPS = (
    ("0+1+1+1+1+1+1+1+1+1+1+1+1+1+1+", 7),
    ("++0", 1),
    ("1++", 1),
    ("+++++1/2+4+31", 6),
    ("++2+/+6++/++++/2+4+", 8),
    ("++++++/3+++5+/1+2+3+", 9),
    ("+22++++/3++++31/+++32++", 9),
    ("++++/++++/+55+/2++2/+22+", 9),
    ("+++++/+5+++/+++6+/1++++", 9),
)
"""Gopher Hunt maps with / between their rows, each with its total."""
RISKIER_GUESSES = {
    24: "cbwcbdcscscscacdscacacdscacacaccdscacaccscacdscwddcsccdcwwdcwdcdcscscaacscddcdwcwwawwww",
    67: "bbbaccscsccdcdcascacwaccwwcaccscacwcacdwcdddcw"
    "cacwcsaacscacaccwcwcsacdwddcdwacdwcdcwdssdcssd",
}
"""Small Escape seeds, each with the keys that lead to a hint which passes over a safer zone."""
COSTLY_WAYS = (
    (".+#+/#+#X/T###", "csdaacwcac"),
    ("##.#./##.XT/###+#", "dsbbbdc"),
    ("X###/++.#/T###", "wbddbdcas"),
    ("#+T#/+###/X#+#", "bcdcdbcbdcd"),
    ("#X##+#+/#..##T#/+#####+", "dbbcbac"),
)
"""Drawn Escape boards, each with the keys that lead to a hint whose way costs a life or a bomb."""
UNPLAYABLE_MAPS = (
    ("4+/++", 3),
    ("10+/00+", 1),
    ("0+2+++1+", 2),
    ("1+1+1", 2),
    ("+2+++", 1),
    ("+1++", 3),
    ("2+++/+++2/+4+2/+21+", 6),
    ("+++", 3),
)


class Scene(NamedTuple):
    """Something that the coach said, and what it was about."""

    text: Text
    view: View
    layout: Layout | None = None
    hint: Hint | None = None
    move: Move | None = None
    entry: Entry | None = None
    play: Playthrough | None = None
    """The whole game, for a review's words."""


def every_coach_text() -> Iterator[Text]:
    yield from (scene.text for scene in every_scene())
    yield from _without_a_scene()


@cache
def every_scene() -> tuple[Scene, ...]:
    return tuple(_scenes())


def _scenes() -> Iterator[Scene]:
    for rows, gophers in MAPS:
        yield from _about_map(rows, gophers)
    for seed in GOPHER_SEEDS:
        yield from gopher_game(seed)
    for seed in ESCAPE_SEEDS:
        yield from escape_game(seed)
    for seed in ESCAPE_TOUR_SEEDS:
        yield from escape_tour(seed)
    yield from _rare_cases()


def messages_in(value: object) -> Iterator[Message]:
    """A text's sentences, and the messages among their arguments."""
    match value:
        case Message(arguments=arguments):
            yield value
            for _, argument in arguments:
                yield from messages_in(argument)
        case Paragraph(parts) | Listed(parts):
            for part in parts:
                yield from messages_in(part)


def advice(play, moves=()):
    return _advice(COACHES[play.board.game], play.view(), play.layout, moves)


def _advice(coach, view, layout, moves):
    """All that a coach has to say about one view, and about these moves in it."""
    hint = coach.hint(view)
    yield Scene(coach.describe(view), view)
    for text in (hint.look, hint.reason, hint.action):
        yield Scene(text, view, layout, hint)
    for move in moves:
        if reason := coach.why_unsafe(view, move):
            yield Scene(reason.text, view, layout, move=move)


def comments(play, first=0):
    coach = COACHES[play.board.game]
    for entry, (_, past) in [*zip(review(play).entries, replay(play), strict=False)][first:]:
        view = past.view()
        hint = coach.hint(view) if entry.judgement else None
        yield Scene(comment(entry), view, play.layout, hint, entry.move, entry, play)


def _map(rows, gophers):
    return read_map(rows.replace("/", "\n"), gophers)


def _doomed(view):
    risks = [risk for row in gopher.odds(view) for risk in row]
    return [Move("dig", cell_at(i, view.width)) for i, risk in enumerate(risks) if risk == 1]


def _about_map(rows, gophers):
    view = _map(rows, gophers)
    return _advice(gopher, view, None, _doomed(view))


def gopher_game(seed):
    """A player who flags at random, and seldom digs a gopher."""
    chance = Random(seed)
    cells = chance.sample("S" + "*" * 5 + "." * 14, 20)
    play = begin(Drawn("gopher", Layout(5, 4, "".join(cells))))
    while play.status == "playing":
        index, verb = chance.randrange(20), chance.choice(["dig", "flag", "unflag"])
        if verb == "dig" and cells[index] == "*" and chance.random() < 0.7:
            continue
        try:
            play = advance(play, Move(verb, cell_at(index, 5)), 0)
        except Refusal:
            continue
        if play.status == "playing":
            yield from advice(play, _doomed(play.view()))
    yield from comments(play)


def random_escape(chance, *, dealt):
    width, height = chance.randint(4, 8), chance.randint(3, 6)
    unsafe = width * height // chance.choice([2, 3, 5])
    cells = chance.sample(("TX+" + "#" * unsafe).ljust(width * height, "."), width * height)
    return begin(Drawn("escape", Layout(width, height, "".join(cells), dealt=dealt)))


def escape_game(seed):
    """A player who checks often, and sometimes strays from the hints."""
    chance = Random(seed)
    play = random_escape(chance, dealt=seed % 4 > 0)
    while play.status == "playing":
        yield from advice(play, map(Move, DIRECTIONS))
        moves = [escape.hint(play.view()).move.verb, "check", chance.choice(list(DIRECTIONS))]
        play = after(play, chance.choices(moves, [3, 2, 1])[0])
    yield from comments(play)


def escape_tour(seed):
    """A player who never meets an unsafe zone, and so leaves digits that take long proofs."""
    chance = Random(seed)
    play = random_escape(chance, dealt=True)
    cells = play.layout.cells
    here = cells.index("T")
    while play.status == "playing":
        view = play.view()
        yield from advice(play, map(Move, DIRECTIONS))
        around = beside(here, view.width, view.height)
        ways = {way: zone for way, zone in around.items() if cells[zone] != "#"}
        if view.zones[here].safe_neighbours is None or not ways:
            play = after(play, "check")
        else:
            way = chance.choice([w for w in ways if not view.zones[ways[w]].explored] or list(ways))
            play, here = after(play, way), ways[way]


def dealt_game(game, seed, preset="small"):
    """A player who takes nearly every hint. In Escape, they also check wherever they stand."""
    chance, play = Random(seed), start(game, preset=preset, deal="classic", seed=seed)
    while play.status == "playing":
        scenes = list(advice(play))
        yield from scenes
        move = str(scenes[-1].hint.move)
        if game == "escape" and play.view().zones[play.state.position].safe_neighbours is None:
            move = chance.choice([move, "check"])
        with suppress(Refusal):
            play = after(play, move if chance.random() < 0.95 else random_move(play, chance))
    yield from comments(play)


def _rare_cases():
    # With the exit uncovered, one step or two away, the player steps into the unknown.
    for moves in ("bsaca", "bdcw"):
        yield from comments(after(drawn("escape", "XT..../..#.../#...../......"), *moves))
    for seed, keys in RISKIER_GUESSES.items():
        play = after(start("escape", preset="small", seed=seed), *keys)
        yield from advice(play)
        yield from comments(after(play, str(escape.hint(play.view()).move)), first=-1)
    for rows, keys in COSTLY_WAYS:
        yield from advice(after(drawn("escape", rows), *keys))
    # The way out takes a bomb; and then there is none.
    yield from comments(after(drawn("escape", "T###/##X#/####"), "s", "w", "s", *"c" * 10))
    walls = "/".join(["T######X######", *["#" * 14] * 2])
    yield from comments(after(drawn("escape", walls), *"ddd"))
    yield from advice(start("gopher"))
    chord = Move("chord", cell_at(4, 3))
    yield from advice(after(drawn("gopher", "S*./.../..."), "1 1", "flag 2 2"), [chord])


def _without_a_scene():
    for rows, gophers in UNPLAYABLE_MAPS:
        try:
            gopher.odds(view := _map(rows, gophers))
            gopher.hint(view)
        except Refusal as refusal:
            yield refusal.message
    try:
        escape.hint(after(drawn("escape", "TX./.../..."), "d").view())
    except Refusal as refusal:
        yield refusal.message

    # Small boards never run out of budget, and seldom offer two risks that round alike.
    (guess,) = review(after(drawn("gopher", "S*../...*"), "1 0")).entries
    yield comment(guess._replace(judgement=None, too_hard=True))
    close = guess.judgement._replace(best_risk=guess.judgement.risk - 0.001)
    yield comment(guess._replace(judgement=close))
    yield comment(guess._replace(judgement=close._replace(better=Move("right"))))
    try:
        with within_budget():
            raise TooHard
    except PastBudget as refusal:
        yield refusal.message
