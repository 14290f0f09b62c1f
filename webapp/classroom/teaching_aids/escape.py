"""Escape in a classroom."""

from webapp.classroom.teaching_aids.protocol import Brush, TeachingAids
from webapp.coach.catalog import COACHES
from webapp.coach.errors import within_budget
from webapp.coach.escape.knowledge import knowledge_of
from webapp.coach.escape.plans import riskless_plan
from webapp.engine import escape
from webapp.engine.escape.boards import EXIT, LIFE, SAFE, START, UNSAFE
from webapp.engine.protocol import Move, View
from webapp.sentences import Text, msg, paragraph, plural
from webapp.solver.clues import Budget


def _sure_moves(view: View) -> list[Move]:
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


def _why_stuck(moves: int) -> Text:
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


AIDS = TeachingAids(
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
    sure_moves=_sure_moves,
    why_stuck=_why_stuck,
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
