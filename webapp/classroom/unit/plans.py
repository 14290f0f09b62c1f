"""A lesson plan for each week of the ready unit, for a teacher who has never played.

Each must fit one page with a fifth to spare, which a browser test checks.
"""

from typing import NamedTuple

from webapp.course.lessons import LESSONS
from webapp.sentences import Text, msg, paragraph


class Stage(NamedTuple):
    minutes: int
    activity: Text


class Mistake(NamedTuple):
    seen: Text
    say: Text


class Plan(NamedTuple):
    aim: Text
    idea: Text
    example: str
    """The lesson whose worked example is the picture."""
    outline: tuple[Stage, ...]
    mistakes: tuple[Mistake, ...]
    easier: Text
    harder: Text
    look_for: Text


def _ask_the_class(lesson: str) -> Text:
    return msg(
        "On the Today tab, use “Ask the class” with “{lesson}”. Show the tally, let pairs argue, "
        "ask again, then show the proof.",
        lesson=LESSONS[lesson].title,
    )


_DEBRIEF = msg(
    "End the round and open its debrief. Project a question: pairs agree on a move and a reason "
    "before you show the answer."
)
_ON_PAPER = msg(
    "Hand out the puzzle sheet, and collect a written reason from each student. Show them "
    "Continue on their class page, which leads through the assignments at home."
)

_ONE_NUMBER = Plan(
    aim=msg(
        "Students prove from one number that a cell is safe or hides a gopher, "
        "and say when they cannot tell."
    ),
    idea=paragraph(
        msg("In Gopher Hunt you dig every cell that hides no gopher."),
        msg("A dug cell’s number counts the gophers that touch it, at a side or a corner."),
        msg("A number is full if it needs all its unexplored cells: each hides a gopher."),
        msg("It is satisfied once its gophers are found: its other cells are safe."),
    ),
    example="cannot-tell",
    outline=(
        Stage(
            5,
            paragraph(
                msg("Open the projector and let everyone join. Say: “Prove it before you dig.”"),
                msg("Allow 15 minutes more for the opening check, before you teach."),
            ),
        ),
        Stage(
            8,
            msg("Draw the example’s numbers. Ask what each counts, then build the proof together."),
        ),
        Stage(10, _ask_the_class("satisfied-number")),
        Stage(
            10,
            msg(
                "Open a round of Gopher Hunt, Small, Easy, with hints and retries. "
                "Visit anyone marked as stuck."
            ),
        ),
        Stage(5, _DEBRIEF),
        Stage(12, _ON_PAPER),
    ),
    mistakes=(
        Mistake(
            msg("They forget the corners."), msg("“Point to every cell that this number touches.”")
        ),
        Mistake(
            msg("They call a cell safe because it probably is."),
            msg("“Could a gopher be there, with every number still right?”"),
        ),
        Mistake(
            msg("They think that “Can’t tell” is giving up."),
            msg("“Show me two ways that fit. That is a proof too.”"),
        ),
    ),
    easier=msg("Stay with the first two lessons. On paper, try out gophers with counters."),
    harder=msg(
        "Assign “{lesson}” a week early, or Medium boards at Easy.", lesson=LESSONS["one-one"].title
    ),
    look_for=msg(
        "A good reason names a number: “This 2 touches only two unexplored cells.” "
        "Next week depends on full and satisfied numbers, so mend those first."
    ),
)

_TWO_NUMBERS = Plan(
    aim=msg("Students compare two numbers that share cells, to prove what neither proves alone."),
    idea=paragraph(
        msg("You can know how many gophers a group of cells hides without knowing where they are."),
        msg(
            "If a second number touches the whole group, subtract: the rest are in its other cells."
        ),
        msg("With 1 and 1, none is left, so those cells are safe."),
        msg("With 1 and 2, one is left, so if there is just one other cell, it hides a gopher."),
    ),
    example="one-one",
    outline=(
        Stage(5, msg("Recall last week: when is a number full, and when is it satisfied?")),
        Stage(
            8,
            msg(
                "Draw the example’s numbers. Let them find that no number settles a cell alone, "
                "then circle the cells that the top two 1s share."
            ),
        ),
        Stage(10, _ask_the_class("one-two")),
        Stage(
            10,
            msg(
                "Open a round of Gopher Hunt, Small, Tricky, with retries. "
                "Tell them that it never needs a guess."
            ),
        ),
        Stage(5, _DEBRIEF),
        Stage(12, _ON_PAPER),
    ),
    mistakes=(
        Mistake(
            msg("They guess which shared cell has the gopher."),
            msg("“Do we need to know? Circle both, and write 1 beside them.”"),
        ),
        Mistake(
            msg("They use a pattern wherever they see its digits."),
            msg("“Does one number touch all the other’s unexplored cells?”"),
        ),
        Mistake(
            msg("They forget gophers that they have found."),
            msg("“How many more does this number need?”"),
        ),
    ),
    easier=msg("Stay with the first two lessons, and assign Easy boards in place of Tricky."),
    harder=msg("Assign Medium boards at Tricky. Ask for a written proof of the 1-2-2-1 pattern."),
    look_for=msg(
        "A good reason names both numbers and the cells that they share. "
        "“It is the 1-2 pattern” is only a name, so ask why it works."
    ),
)

_A_NEW_GAME = Plan(
    aim=msg("Students carry their reasoning into a game with other rules, and say what changed."),
    idea=paragraph(
        msg("In Escape you walk to a hidden exit, and each step on an unsafe zone costs a life."),
        msg("Check a zone to get its digit: how many of its four neighbours are safe."),
        msg("Corners do not count, and past one edge lies the opposite edge."),
        msg("Take a digit from 4 to count its unsafe neighbours, then reason as with gophers."),
    ),
    example="escape-digit",
    outline=(
        Stage(5, msg("Give the rules of Escape. Pairs list how it differs from Gopher Hunt.")),
        Stage(
            8,
            msg(
                "Draw the example’s map. Ask how many unsafe neighbours each digit has, and where."
            ),
        ),
        Stage(8, _ask_the_class("escape-wrap")),
        Stage(
            12,
            msg(
                "Open a round of Escape, Small, Logic, with hints and retries. It needs no guess "
                "and no bomb. Each step or check costs energy, so nobody should wander."
            ),
        ),
        Stage(5, _DEBRIEF),
        Stage(12, _ON_PAPER),
    ),
    mistakes=(
        Mistake(
            msg("They read a high digit as danger."),
            msg("“What does this digit count? So how many are unsafe?”"),
        ),
        Mistake(
            msg("They count corners, or stop at the edge."),
            msg("“Every zone has four neighbours. Point to all four.”"),
        ),
        Mistake(
            msg("They forget the zone that they came from."),
            msg("“Which neighbours do you already know to be safe?”"),
        ),
    ),
    easier=msg("Stay with the first two lessons. Have them write 4 minus each digit beside it."),
    harder=msg("Assign Classic size boards of Escape at Logic, which need two digits together."),
    look_for=msg(
        "Ask which Gopher Hunt idea each proof uses. A student who is stuck on two digits, "
        "and on Tricky boards too, needs last week’s lessons again."
    ),
)

_CONTRADICTION = Plan(
    aim=msg("Students prove by contradiction, and compare risks when nothing can be proved."),
    idea=paragraph(
        msg("Suppose that a cell hides a gopher, and follow what the numbers then force."),
        msg("If a number breaks, the cell is safe: that is proof by contradiction."),
        msg("The total of gophers is a clue too."),
        msg("If no cell can be proved safe, take the least risk: 1 in 5 is safer than 1 in 3."),
    ),
    example="suppose",
    outline=(
        Stage(
            10,
            msg(
                "Draw the example’s numbers. Suppose in a second colour, and let the class find "
                "the number that breaks."
            ),
        ),
        Stage(8, _ask_the_class("suppose")),
        Stage(
            12,
            msg(
                "Open a round of Gopher Hunt, Small, Hard, with hints and retries. "
                "It needs more than patterns, but no guess."
            ),
        ),
        Stage(5, _DEBRIEF),
        Stage(
            8,
            msg(
                "Turn to risk: use “Ask the class” with “{lesson}”. "
                "Have them write each risk as a fraction.",
                lesson=LESSONS["safest-guess"].title,
            ),
        ),
        Stage(12, _ON_PAPER),
    ),
    mistakes=(
        Mistake(
            msg("Nothing breaks, so they call it proved."),
            msg("“That proves nothing yet. Now suppose the opposite.”"),
        ),
        Mistake(
            msg("They keep the marks made while supposing."),
            msg("“Those came from a false start. Rub them out.”"),
        ),
        Mistake(
            msg("They judge a guess by how it turned out."),
            msg("“Even the best guess can lose. Was there a smaller risk?”"),
        ),
    ),
    easier=msg("Tell them which cell to suppose about, and assign Tricky boards in place of Hard."),
    harder=msg("Assign Medium boards at Hard. Ask them to draw a puzzle that needs supposing."),
    look_for=paragraph(
        msg(
            "A whole proof has three parts: what was supposed, which number broke, and what must "
            "be true instead. A good guess comes with a fraction."
        ),
        msg("The closing check opens on the week’s fifth day."),
    ),
)

PLANS = {1: _ONE_NUMBER, 2: _TWO_NUMBERS, 3: _A_NEW_GAME, 4: _CONTRADICTION}
"""By the week's number."""
