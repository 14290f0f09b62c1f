"""The first minute of each game: a tiny board, played through the engine one asked move at a time.

A step's number says all there is to know about its position, so nothing is stored.
"""

from collections.abc import Callable
from typing import Any, NamedTuple

from webapp.engine.board import Drawn
from webapp.engine.catalog import GAMES
from webapp.engine.grid import Cell
from webapp.engine.playthrough import Playthrough, advance, begin, read_move
from webapp.errors import Refusal
from webapp.sentences import Text, msg


class Step(NamedTuple):
    tells: Text
    asks: Text
    move: str
    clue: Text | None = None
    """Told in place of `tells`, after a miss."""


class Guide(NamedTuple):
    game: str
    layout: str
    steps: tuple[Step, ...]
    tools: tuple[str, ...]
    """What a tap can be set to do, as in the game. The first is set at the start."""
    move_at: Callable[[str, Any, Cell], str]
    """The move that a tap with this tool makes on a cell with this tile."""
    harm: str
    """The name of the event in which a move goes badly."""
    comfort: Text
    praise: Text
    tip: Text
    lesson: str
    """The id of the lesson to take next."""


class Try(NamedTuple):
    right: bool
    harmed: Playthrough | None = None


def position(guide: Guide, steps_done: int) -> Playthrough:
    play = begin(Drawn(guide.game, GAMES[guide.game].read_layout(guide.layout)))
    for step in guide.steps[:steps_done]:
        play = _after(play, step.move)
    return play


def try_move(guide: Guide, steps_done: int, move: str) -> Try:
    """Any move is right that leaves the board as the asked one would."""
    try:
        play = _after(position(guide, steps_done), move)
    except Refusal:
        return Try(right=False)
    if any(event.name == guide.harm for event in play.events):
        return Try(right=False, harmed=play)
    return Try(right=play.state == position(guide, steps_done + 1).state)


def _after(play: Playthrough, move: str) -> Playthrough:
    return advance(play, read_move(play, move), now=0)


_GOPHER = Guide(
    game="gopher",
    layout=".....\n.....\n..*.*\n...**",
    steps=(
        Step(
            msg("Gophers sleep under this lawn. Dig everywhere else."),
            msg("Tap {cell} to dig.", cell=Cell(0, 0)),
            "dig 0 0",
        ),
        Step(
            msg(
                "A number counts the gophers around it. "
                "The 1 at {number} touches just one unexplored cell.",
                number=Cell(1, 1),
            ),
            msg("So {cell} is a gopher. Press Flag, then tap it.", cell=Cell(2, 2)),
            "flag 2 2",
        ),
        Step(
            msg("The 1 at {number} already has its gopher.", number=Cell(2, 1)),
            msg("So {cell} is safe. Press Dig, then tap it.", cell=Cell(3, 2)),
            "dig 3 2",
        ),
        Step(
            msg("The 2 at {number} needs one more gopher.", number=Cell(3, 1)),
            msg("So {cell} is a gopher. Press Flag, then tap it.", cell=Cell(4, 2)),
            "flag 4 2",
        ),
        Step(
            msg("Your turn. Just one unexplored cell is safe."),
            msg("Press Dig, then tap the safe cell."),
            "dig 2 3",
            clue=msg("The 1 at {number} already has its gopher.", number=Cell(1, 2)),
        ),
    ),
    tools=("dig", "flag"),
    move_at=lambda tool, _, cell: f"{tool} {cell}",
    harm="dug_gopher",
    comfort=msg("Oops, you woke a gopher! No harm done here."),
    praise=msg("Only gophers are left. You win!"),
    tip=msg("In a game you can also hold a cell, or right-click it, to flag it."),
    lesson="full-number",
)

_ESCAPE = Guide(
    game="escape",
    layout=".....\n..#..\n.T.#X\n..#..",
    steps=(
        Step(
            msg("Find the exit. Some zones in the dark are unsafe."),
            msg("Press Check before you step."),
            "check",
        ),
        Step(
            msg("The 4 means that all four zones next to you are safe."),
            msg("Step to {zone}.", zone=Cell(2, 2)),
            "right",
        ),
        Step(msg("Safe, as you proved."), msg("Check again."), "check"),
        Step(
            msg("Your turn. The 1 means that just one zone next to you is safe."),
            msg("Find the safe zone, and step to it."),
            "left",
            clue=msg("You came from {zone}, so it is safe.", zone=Cell(1, 2)),
        ),
        Step(
            msg("That was a dead end. The 4 still shows safe ways on."),
            msg("Step to {zone}.", zone=Cell(0, 2)),
            "left",
        ),
        Step(msg("Safe, as you proved."), msg("Check again."), "check"),
        Step(
            msg("Another 4. The edges join up, so {zone} is next to you.", zone=Cell(4, 2)),
            msg("Step left, across the edge."),
            "left",
        ),
    ),
    tools=("step",),
    move_at=lambda _tool, zone, _cell: "check" if zone.player else zone.direction,
    harm="unsafe",
    comfort=msg("Ouch, an unsafe zone! In a game that costs a life, but not here."),
    praise=msg("You found the exit. You win!"),
    tip=msg("In a game you also have three bombs. Each clears the dark zones next to you."),
    lesson="escape-digit",
)

GUIDES = {guide.game: guide for guide in (_GOPHER, _ESCAPE)}
