"""Every sentence of the coach, a loss and a puzzle's proof, from a position that brings it up.

The seeds and maps were picked to reach every message in little time. When
tests/coach/test_sentences.py names a message that none reaches, add a case that does.
"""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from functools import cache
from random import Random
from typing import NamedTuple

from tests.engine.driving import after, drawn, random_move, start
from tests.sentences.catalogs import extracted
from webapp.classroom.questions.asked_cells import pose
from webapp.coach import escape, gopher
from webapp.coach.catalog import COACHES
from webapp.coach.comments import comment
from webapp.coach.errors import PastBudget, within_budget
from webapp.coach.protocol import Hint
from webapp.coach.review import Entry, review
from webapp.course.loss_proofs import last_chance_told, mistake_told
from webapp.course.puzzles import Puzzle, mark, solve, view_of
from webapp.engine.board import Drawn
from webapp.engine.gopher import read_map
from webapp.engine.grid import DIRECTIONS, Cell, Layout, around, beside, cell_at
from webapp.engine.playthrough import Playthrough, advance, begin, replay
from webapp.engine.protocol import Move, View
from webapp.errors import Refusal
from webapp.sentences import Listed, Message, Paragraph, Text
from webapp.solver.clues import TooHard

SOURCES = ("webapp/coach/", "webapp/course/puzzles/", "webapp/course/loss_proofs.py")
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
    ("+3++/+++3/1+3+", 5),
    ("1+3+/+++2", 3),
    ("123+3/+++++", 5),
    ("+++++++/+++++++/+324+++/+102+++/+311+++/+++++++/+++++++", 11),
    ("+2++/+211", 2),
    ("++++++/+121++", 3),
    ("+++++++/+1221++", 3),
    ("2+2+++/+323++/+43343/2+++2+", 11),
    ("+4++/3+++/2++2", 6),
    ("++F++++/+++22FF/+++2122/+3+1000/+211111/111F1++/001++++", 11),
    # This 2 and 1 work like half of a 1-2-1, but are not side by side.
    ("2++1+/++11+", 3),
    # In a supposition, a full number has a gopher that nothing else needs.
    ("+112++2/+3+++++/++++5+2/+2++3++", 10),
    ("0+++++/++24++/01+2++/12++++/++22+1", 8),
)
"""Gopher Hunt maps with / between their rows, each with its total."""
ESCAPE_MAPS = (("  2 / 3 T/3 3 / 3  ", 5), ("2 3 4 4/ 2   4 /3 1 2  /   1 3 /  T   3", None))
PUZZLES = (
    ("gopher", "prove", "1+1++", None, "1 0, 3 0, 4 0"),
    ("escape", "prove", "  ?T?/   ? /     /3E2  /3  32/   E ", None, "2 2, 4 3, 1 4, 4 5"),
    (
        "escape",
        "safest",
        "2     /      /   3E /E ?TEE/E  ?  ",
        15,
        "1 0, 2 0, 3 0, 4 0, 5 0, 0 1, 1 1, 3 1",
    ),
    (
        "gopher",
        "safest",
        "02+++++/25+++2+/+++++++/++4++++/+++++2+",
        13,
        "3 0, 2 1, 0 2, 5 2, 0 3, 1 3, 4 3, 2 4",
    ),
    # Just one number stands between the total and the cells that touch none.
    ("gopher", "safest", "1+++/++++", 3, "1 0, 3 0"),
    ("escape", "safest", "3T   /     /     ", 3, "0 1, 3 1"),
)
COVERED_DIGIT = (
    "check bomb up check bomb up check left check up check down left check up check "
    "right up check left check left check right"
)
MISTAKES = (
    ("gopher", "S*./.../...", ("1 1", "flag 2 2", "chord 1 1")),
    ("gopher", "S*.../...../...*.", ("0 1", "3 2")),
    ("escape", "#..X#/...../.T.#.", "csca"),
    ("escape", "#.#.X/#...T/.....", "bdcccw"),
    # With the exit uncovered, one step or two away, the player steps into the unknown.
    ("escape", "XT..../..#.../#...../......", "bsaca"),
    ("escape", "XT..../..#.../#...../......", "bdcw"),
    # The way out takes a bomb; and then there is none.
    ("escape", "T###/##X#/####", "sws" + "c" * 10),
    ("escape", "T######X######/##############/##############", "ddd"),
)
"""Drawn boards, each with the moves to review."""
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
    puzzle: Puzzle | None = None


def every_coach_text() -> Iterator[Text]:
    yield from (scene.text for scene in every_scene())
    yield from _without_a_scene()


@cache
def every_scene() -> tuple[Scene, ...]:
    return tuple(_scenes())


def _scenes() -> Iterator[Scene]:
    for rows, gophers in MAPS:
        yield from _about_map(rows, gophers)
    for rows, unsafe in ESCAPE_MAPS:
        yield from _about_escape_map(rows, unsafe)
    for game, question, rows, total, ask in PUZZLES:
        cells = tuple(Cell(*map(int, cell.split())) for cell in ask.split(", "))
        yield from answers(Puzzle(game, question, tuple(rows.split("/")), total, cells))
    for seed in GOPHER_SEEDS:
        yield from gopher_game(seed)
    for seed in ESCAPE_SEEDS:
        yield from escape_game(seed)
    for seed in ESCAPE_TOUR_SEEDS:
        yield from escape_tour(seed)
    yield from _rare_cases()


def messages_in_source():
    """Each one's id, or for a plural its pair of ids, with the files that it is in."""
    return {
        ids: files
        for ids, files in extracted().items()
        if any(file.startswith(SOURCES) for file in files)
    }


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
        texts = [comment(entry), last_chance_told(view, entry)]
        if entry.judgement and entry.judgement.harmed:
            texts.append(mistake_told(play.board.game, view, entry))
        for text in filter(None, texts):
            yield Scene(text, view, play.layout, hint, entry.move, entry, play)
        if entry.judgement and entry.judgement.better:
            with suppress(Refusal):  # No cell is within reach.
                yield class_question(pose(view, entry.judgement), play.layout)


def class_question(posed, layout):
    view = posed.view()
    return Scene(solve(posed.puzzle, view).reason, view, layout, puzzle=posed.puzzle)


def answers(puzzle):
    """The right one, and each cell in turn as the only one that is said to be safe."""
    for marked in (solve(puzzle), *(mark(puzzle, [cell], ()) for cell in puzzle.ask)):
        yield Scene(marked.reason, view_of(puzzle), puzzle=puzzle)


def _map(rows, gophers):
    view = read_map(rows.replace("/", "\n"), gophers)
    # Reading a map drops its flags.
    return replace(view, cells=rows.replace("/", ""), rows=tuple(rows.split("/")))


def doomed(view):
    """Each dig that is sure to hit a gopher, and each chord that is allowed."""
    risks = [risk for row in gopher.odds(view) for risk in row]
    for index, shown in enumerate(view.cells):
        near = [view.cells[other] for other in around(index, view.width, view.height)]
        if shown == "+" and risks[index] == 1:
            yield Move("dig", cell_at(index, view.width))
        elif shown == str(near.count("F")) and "+" in near:
            yield Move("chord", cell_at(index, view.width))


def _about_map(rows, gophers):
    view = _map(rows, gophers)
    return _advice(gopher, view, None, doomed(view))


def _about_escape_map(rows, unsafe):
    view = view_of(Puzzle("escape", "prove", tuple(rows.split("/")), unsafe, ()))
    return _advice(escape, replace(view, lives=3, energy=30), None, map(Move, DIRECTIONS))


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
            yield from advice(play, doomed(play.view()))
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
        near = beside(here, view.width, view.height)
        ways = {way: zone for way, zone in near.items() if cells[zone] != "#"}
        if view.zones[here].safe_neighbours is None or not ways:
            play = after(play, "check")
        else:
            way = chance.choice([w for w in ways if not view.zones[ways[w]].explored] or list(ways))
            play, here = after(play, way), ways[way]


def careless_game(seed, deal="classic", size=(7, 7, 11)):
    """A player who flags beside numbers, not always rightly, and now and then strays."""
    chance, (width, height, gophers) = Random(seed), size
    play = start("gopher", width=width, height=height, gophers=gophers, deal=deal, seed=seed)
    while play.status == "playing":
        view = play.view()
        moves = list(doomed(view))
        scenes = list(advice(play, moves))
        yield from scenes
        hint = scenes[1].hint
        near = [
            index
            for index, shown in enumerate(view.cells)
            if shown == "+" and any(view.cells[i].isdigit() for i in around(index, width, height))
        ]
        index, whim = chance.choice(near or [0]), chance.random()
        is_gopher, cell = near and play.layout.cells[index] == "*", cell_at(index, width)
        if near and whim < (0.6 if is_gopher else 0.25):
            move = Move("flag", cell)
        elif near and (whim > 0.97 or (not is_gopher and (hint.risk or whim > 0.8))):
            move = chance.choice([Move("dig", cell), *moves * (whim > 0.97)])
        else:
            move = hint.move
        play = advance(play, move, 0)
    yield from comments(play)


def dealt_escape(seed, deal):
    """A player who takes nearly every hint, and also checks wherever they stand."""
    chance, play = Random(seed), start("escape", preset="small", deal=deal, seed=seed)
    while play.status == "playing":
        scenes = list(advice(play))
        yield from scenes
        move = str(scenes[-1].hint.move)
        if play.view().zones[play.state.position].safe_neighbours is None:
            move = chance.choice([move, "check"])
        with suppress(Refusal):
            play = after(play, move if chance.random() < 0.95 else random_move(play, chance))
    yield from comments(play)


def _rare_cases():
    for game, rows, moves in MISTAKES:
        yield from comments(after(drawn(game, rows), *moves))
    for seed, keys in RISKIER_GUESSES.items():
        play = after(start("escape", preset="small", seed=seed), *keys)
        yield from advice(play)
        yield from comments(after(play, str(escape.hint(play.view()).move)), first=-1)
    yield from advice(
        after(start("escape", preset="small", deal="fair", seed="M14-872"), *COVERED_DIGIT.split())
    )
    # A logic deal's hint is careful even when a check costs a life.
    logic = start("escape", preset="small", deal="logic", seed=1)
    yield from _advice(escape, replace(logic.view(), energy=0), logic.layout, ())
    for rows, keys in COSTLY_WAYS:
        yield from advice(after(drawn("escape", rows), *keys))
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
