"""What one request may do to a game: make a move, walk, or change a pencil mark.

Those that move give the game after each of their moves, the last telling of them all.
"""

from collections.abc import Callable
from typing import Any

from webapp.engine import escape
from webapp.engine.board import Board, layout_of
from webapp.engine.controls import Controls, Pencil, Walk
from webapp.engine.errors import IllegalMove, NeedlessMove
from webapp.engine.escape.controls import EscapeControls
from webapp.engine.grid import Cell, Layout, index_of
from webapp.engine.playthrough import Playthrough, advance, check_not_over, read_move
from webapp.engine.protocol import View
from webapp.engine.text import quoted, read_cell, tidy
from webapp.errors import Refusal
from webapp.sentences import Listed, msg

Action = Callable[[Playthrough, int], list[Playthrough]]
"""Takes the game and the time."""
Dealing = Callable[[Callable[[Board], Layout]], Action]
"""An action, once it is told how to deal a board that its move opens."""

NO_MARK = "none"

_CONTROLS: dict[str, Controls[Any]] = {escape.NAME: EscapeControls()}


def controls_of(play: Playthrough) -> Controls[Any]:
    return _CONTROLS.get(play.board.game) or Controls()


def move(text: str, deal: Callable[[Board], Layout], *, checking: bool) -> Action:
    def act(play: Playthrough, now: int) -> list[Playthrough]:
        made = read_move(play, text)
        moved = advance(play, made, now, deal)
        if not checking or moved.status != "playing":
            return [moved]
        if check := controls_of(play).check_after(moved.view(), made):
            checked = advance(moved, check, now)
            events = controls_of(play).sum_up(moved.events + checked.events)
            return [moved, checked._replace(events=events)]
        return [moved]

    return act


def step_to(goal: str, *, checking: bool) -> Action:
    """A tap, made before its player could see where the moves before it would lead."""

    def act(play: Playthrough, now: int) -> list[Playthrough]:
        check_not_over(play)
        controls, view, cell = controls_of(play), play.view(), cell_on_board(play, goal)
        step = controls.step_to(controls.with_pencil(view, pencil_left(play, view)), cell)
        if step is None:
            raise NeedlessMove(msg("A tap makes no step to {cell}.", cell=cell))
        return move(str(step), layout_of, checking=checking)(play, now)

    return act


def walk(goal: str, *, checking: bool) -> Action:
    def act(play: Playthrough, now: int) -> list[Playthrough]:
        plan, plays = plan_walk(play, goal, checking=checking), []
        if not plan.moves:
            raise IllegalMove(plan.message)
        for step in plan.moves:
            play = advance(play, step, now)
            plays.append(play)
        events = tuple(event for each in plays for event in each.events)
        return [*plays[:-1], play._replace(events=controls_of(play).sum_up(events, plan))]

    return act


def plan_walk(play: Playthrough, goal: str, *, checking: bool) -> Walk:
    check_not_over(play)
    return controls_of(play).plan_walk(play.view(), cell_on_board(play, goal), checking=checking)


def pencil(play: Playthrough, cell_text: str, mark_text: str) -> Playthrough:
    """The game with this mark on a cell, whatever was there. It is no move."""
    check_not_over(play)
    controls, view = controls_of(play), play.view()
    cell, mark = cell_on_board(play, cell_text), tidy(mark_text)
    controls.check_can_pencil(view, cell)
    if mark not in (choices := (*controls.pencil_marks, NO_MARK)):
        raise Refusal(
            msg(
                "For mark, give {marks}, not {text}.",
                marks=Listed(choices, "or"),
                text=quoted(mark_text),
            )
        )
    marks = dict(pencil_left(play, view)) | {index_of(cell, view.width): mark}
    return play._replace(pencil=tuple(sorted(one for one in marks.items() if one[1] != NO_MARK)))


def pencil_left(play: Playthrough, view: View) -> Pencil:
    """A mark goes when its cell is explored."""
    controls = controls_of(play)
    return tuple(one for one in play.pencil if controls.takes_pencil(view, one[0]))


def cell_on_board(play: Playthrough, text: str) -> Cell:
    cell, width, height = read_cell(text), play.layout.width, play.layout.height
    if not (0 <= cell.x < width and 0 <= cell.y < height):
        raise Refusal(
            msg(
                "{cell} is off the board. x must be 0 to {last_x}, and y 0 to {last_y}.",
                cell=cell,
                last_x=width - 1,
                last_y=height - 1,
            )
        )
    return cell
