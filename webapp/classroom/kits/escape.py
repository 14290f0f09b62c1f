"""Escape in a classroom."""

from webapp.classroom.kits.kit import Brush, Kit
from webapp.coach.catalog import COACHES
from webapp.engine import escape
from webapp.engine.escape.boards import EXIT, LIFE, SAFE, START, UNSAFE
from webapp.engine.play import Play
from webapp.engine.protocol import Move, View


def _sure_moves(view: View) -> list[Move]:
    hint = COACHES[escape.NAME].hint(view)
    return [] if hint.risk else [hint.move]


def _answer_key(play: Play) -> View:
    # Only a finished game shows its layout.
    return escape.view(play.layout, play.state._replace(lives=0), reveal=True)


KIT = Kit(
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
    stuck_advice="Use fewer unsafe zones between the start and the exit, or bring the exit nearer.",
    task=(
        "Play in pairs. Your partner holds the answer key and says what each step, check or bomb "
        "finds. Write down what you learn, and reach the exit without losing a life."
    ),
    answer_key=_answer_key,
)
