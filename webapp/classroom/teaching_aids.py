"""What a classroom needs to know of each game, beyond its rules and its coach."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from webapp.coach.catalog import COACHES
from webapp.coach.errors import within_budget
from webapp.coach.escape.knowledge import knowledge_of
from webapp.coach.escape.plans import riskless_plan
from webapp.engine import escape, gopher
from webapp.engine.escape.boards import EXIT, LIFE, SAFE, START, UNSAFE
from webapp.engine.gopher.boards import EMPTY, GOPHER
from webapp.engine.gopher.boards import START as OPENING
from webapp.engine.gopher.rules import COVERED
from webapp.engine.grid import Cell, Layout, around
from webapp.engine.protocol import Move, View
from webapp.sentences import Text, msg, paragraph, plural
from webapp.solver.clues import Budget


class Brush(NamedTuple):
    symbol: str
    name: str
    single: bool = False
    """A board has only one, so painting it moves it."""


class TeachingAids(NamedTuple):
    brushes: tuple[Brush, ...]
    """The first is the blank one."""
    spellings: Mapping[str, str]
    """Other symbols that layout text allows."""
    example: str
    """The layout that the editor opens with."""
    tones: Mapping[str, str]
    """For thumbnails: the text map's symbols that each tone stands for. The rest is background."""
    sure_moves: Callable[[View], list[Move]]
    """Moves that carry no risk, given only the view."""
    why_stuck: Callable[[int], Text]
    """What it shows that `sure_moves` ran out after this many moves, and what to change."""
    task: tuple[Text, ...]
    """A worksheet's paragraphs: what to do, and the rules that it takes."""
    question: Text
    """What a worksheet asks for in writing."""
    unexplored: str
    """The text map's symbols that a worksheet leaves blank, to write in."""
    answer_key: Callable[[Layout], str]
    """The whole board on paper, one symbol a cell."""


# Gopher Hunt.


def _sure_digs(view: View) -> list[Move]:
    odds = COACHES[gopher.NAME].odds(view)
    return [
        Move("dig", Cell(x, y))
        for y, row in enumerate(odds)
        for x, risk in enumerate(row)
        if risk == 0
    ]


def _why_digging_stops(moves: int) -> Text:
    finding = plural(
        "This board needs a guess: the safe moves run out after {count} move.",
        "This board needs a guess: the safe moves run out after {count} moves.",
        moves,
    )
    at_once = msg("This board needs a guess: the safe moves run out at the very first move.")
    advice = msg("Mark a start with no gopher beside it, or move the gophers where it stops.")
    return paragraph(finding if moves else at_once, advice)


def _answer_key(layout: Layout) -> str:
    width, height, cells = layout.width, layout.height, layout.cells
    return "".join(
        GOPHER
        if cell == GOPHER
        else str(sum(cells[other] == GOPHER for other in around(index, width, height)))
        for index, cell in enumerate(cells)
    )


_GOPHER = TeachingAids(
    brushes=(Brush(EMPTY, "empty"), Brush(GOPHER, "gopher"), Brush(OPENING, "start", single=True)),
    spellings={"G": GOPHER},
    example="........\n..*.*...\n........\n......*.\n........\n.S....*.",
    tones={"clear": "0", "clue": "12345678", "flag": "Fx", "harm": "!"},
    sure_moves=_sure_digs,
    why_stuck=_why_digging_stops,
    task=(
        msg(
            "Each number counts the gophers in the 8 cells around it. Tick every covered cell that "
            "must be safe, and cross every one that must hide a gopher. Leave the rest alone."
        ),
    ),
    question=msg("Choose one cell that you are sure about. How do you know?"),
    unexplored=COVERED,
    answer_key=_answer_key,
)


# Escape.


def _sure_steps(view: View) -> list[Move]:
    """A hint may take a small risk to save energy or a bomb, so it is only the last resort."""
    assert isinstance(view, escape.EscapeView)
    with within_budget():
        plan = riskless_plan(knowledge_of(view, Budget()))
    if plan:
        return [plan.move]
    if view.bombs and any(zone.direction and not zone.explored for zone in view.zones):
        return [Move("bomb")]
    hint = COACHES[escape.NAME].hint(view)
    return [] if hint.risk else [hint.move]


def _why_walking_stops(moves: int) -> Text:
    finding = plural(
        "This board may need a guess: the coach runs out of safe moves after {count} move.",
        "This board may need a guess: the coach runs out of safe moves after {count} moves.",
        moves,
    )
    at_once = msg(
        "This board may need a guess: the coach runs out of safe moves at the very first move."
    )
    advice = msg(
        "It tries only one route, so bombs or energy spent elsewhere might get through. To be "
        "sure, use fewer unsafe zones between the start and the exit, or bring the exit nearer."
    )
    return paragraph(finding if moves else at_once, advice)


_ESCAPE = TeachingAids(
    brushes=(
        Brush(SAFE, "safe"),
        Brush(UNSAFE, "unsafe"),
        Brush(LIFE, "life"),
        Brush(START, "start", single=True),
        Brush(EXIT, "exit", single=True),
    ),
    spellings={},
    example="........\n.T....#.\n...X....\n........\n.#...+..\n........",
    tones={"clear": "E+", "clue": "01234", "flag": "TX", "harm": "#!"},
    sure_moves=_sure_steps,
    why_stuck=_why_walking_stops,
    task=(
        msg(
            "Play in pairs. Your partner holds the answer key and says what each step, check or "
            "bomb finds. Write down what you learn, and reach the exit without losing a life."
        ),
        msg(
            "A zone’s neighbours are above, below, left and right of it; past one edge lies the "
            "opposite one. A step goes to a neighbour, and an unsafe one costs a life. A check "
            "counts your safe neighbours. A bomb makes your unexplored neighbours safe, and shows "
            "what is there. Each action costs 1 energy."
        ),
    ),
    question=msg("Once you have checked, choose a zone that must be safe. How do you know?"),
    unexplored="? ",
    answer_key=lambda layout: layout.cells,
)

TEACHING_AIDS: dict[str, TeachingAids] = {"gopher": _GOPHER, "escape": _ESCAPE}
