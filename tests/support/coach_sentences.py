"""Every sentence of the coach, each from a position that really brings it up.

The seeds and maps were picked to reach every message in little time. When
tests/coach/test_sentences.py names a message that none reaches, add a case that does.
"""

from collections.abc import Iterator
from dataclasses import replace
from random import Random

from tests.engine.driving import after, drawn, start
from webapp.coach import escape, gopher
from webapp.coach.comments import comment
from webapp.coach.errors import PastBudget, within_budget
from webapp.coach.review import review
from webapp.engine.board import Drawn
from webapp.engine.gopher import read_map
from webapp.engine.grid import DIRECTIONS, Layout, beside, cell_at
from webapp.engine.playthrough import advance, begin
from webapp.engine.protocol import Move
from webapp.errors import Refusal
from webapp.sentences import Listed, Message, Paragraph, Text
from webapp.solver.clues import TooHard

GOPHER_SEEDS = (1, 13, 14)
ESCAPE_SEEDS = (4, 19, 24, 211, 321)
ESCAPE_TOUR_SEEDS = (61, 313, 1465)
MAPS = (
    ("4+/++", 3),
    ("10+/00+", 1),
    ("0+2+++1+", 2),
    ("1+1+1", 2),
    ("+2+++", 1),
    ("+1++", 3),
    ("2+++/+++2/+4+2/+21+", 6),
    ("0" + "+1" * 14 + "+", 7),
    ("+++", 3),
    ("++0", 1),
    ("1++", 1),
    ("+++++1/2+4+31", 6),
    ("++2+/+6++/++++/2+4+", 8),
    ("++++++/3+++5+/1+2+3+", 9),
    ("+22++++/3++++31/+++32++", 9),
)
"""Gopher Hunt maps with / between their rows, each with its total. Some are impossible."""


def every_coach_text() -> Iterator[Text]:
    for rows, gophers in MAPS:
        yield from _about_map(rows, gophers)
    for seed in GOPHER_SEEDS:
        yield from _gopher_game(seed)
    for seed in ESCAPE_SEEDS:
        yield from _escape_game(seed)
    for seed in ESCAPE_TOUR_SEEDS:
        yield from _escape_tour(seed)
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


def _advice(coach, view, moves=()):
    """All that a coach has to say about one view, and about these moves in it."""
    yield coach.describe(view)
    try:
        hint = coach.hint(view)
    except Refusal as refusal:
        yield refusal.message
        return
    yield from (hint.look, hint.reason, hint.action)
    for move in moves:
        if reason := coach.why_unsafe(view, move):
            yield reason.text


def _comments(play):
    return map(comment, review(play).entries)


def _about_map(rows, gophers):
    view = read_map(rows.replace("/", "\n"), gophers)
    try:
        risks = [risk for row in gopher.odds(view) for risk in row]
    except Refusal as refusal:
        yield refusal.message
        return
    doomed = [Move("dig", cell_at(i, view.width)) for i, risk in enumerate(risks) if risk == 1]
    yield from _advice(gopher, view, doomed)


def _gopher_game(seed):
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
        yield from _advice(gopher, play.view(reveal=False))
    yield from _comments(play)


def _random_escape(chance, *, dealt):
    width, height = chance.randint(4, 8), chance.randint(3, 6)
    unsafe = width * height // chance.choice([2, 3, 5])
    cells = chance.sample(("TX+" + "#" * unsafe).ljust(width * height, "."), width * height)
    return begin(Drawn("escape", Layout(width, height, "".join(cells), dealt=dealt)))


def _escape_game(seed):
    """A player who checks often, and sometimes strays from the hints."""
    chance = Random(seed)
    play = _random_escape(chance, dealt=seed % 4 > 0)
    while play.status == "playing":
        view = play.view()
        yield from _advice(escape, view, map(Move, DIRECTIONS))
        moves = [escape.hint(view).move.verb, "check", chance.choice(list(DIRECTIONS))]
        play = after(play, chance.choices(moves, [3, 2, 1])[0])
    yield from _comments(play)


def _escape_tour(seed):
    """A player who never meets an unsafe zone, and so leaves digits that take long proofs."""
    chance = Random(seed)
    play = _random_escape(chance, dealt=True)
    cells = play.layout.cells
    here = cells.index("T")
    while play.status == "playing":
        view = play.view()
        yield from _advice(escape, view, map(Move, DIRECTIONS))
        around = beside(here, view.width, view.height)
        ways = {way: zone for way, zone in around.items() if cells[zone] != "#"}
        if view.zones[here].safe_neighbours is None or not ways:
            play = after(play, "check")
        else:
            way = chance.choice([w for w in ways if not view.zones[ways[w]].explored] or list(ways))
            play, here = after(play, way), ways[way]


def _rare_cases():
    # With the exit uncovered, one step or two away, the player steps into the unknown.
    for moves in ("bsaca", "bdcw"):
        play = after(drawn("escape", "XT..../..#.../#...../......"), *moves)
        yield from _comments(play)
    yield from _advice(gopher, start("gopher").view())
    chord = Move("chord", cell_at(4, 3))
    yield from _advice(
        gopher, after(drawn("gopher", "S*./.../..."), "1 1", "flag 2 2").view(), [chord]
    )

    # Small boards never run out of budget, and seldom offer two risks that round alike.
    (guess,) = review(after(drawn("gopher", "S*../...*"), "1 0")).entries
    yield comment(guess._replace(judgement=None, too_hard=True))
    close = replace(guess.judgement, best_risk=guess.judgement.risk - 0.001)
    yield comment(guess._replace(judgement=close))
    yield comment(guess._replace(judgement=replace(close, better=Move("right"))))
    try:
        with within_budget():
            raise TooHard
    except PastBudget as refusal:
        yield refusal.message
