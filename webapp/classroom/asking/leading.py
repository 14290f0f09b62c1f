"""The host's side of a question: asking it, moving it on, and putting it away."""

import secrets

from webapp.classroom import access, debrief
from webapp.classroom.asking import queries
from webapp.classroom.asking.models import ClassQuestion
from webapp.classroom.asking.posing import pose
from webapp.classroom.asking.position import Position
from webapp.classroom.asking.showing import solution_of
from webapp.classroom.asking.stages import STEPS, Seen, check_current
from webapp.classroom.models import Class, Round
from webapp.classroom.queries import rounds
from webapp.classroom.rounds import MAX_ROUNDS
from webapp.course.lessons import LESSONS
from webapp.course.puzzles import make_puzzle
from webapp.engine.board import SEED_BYTES
from webapp.engine.text import quoted
from webapp.errors import Refusal, WrongTime
from webapp.games import solving
from webapp.infra import clock
from webapp.players import limits, receipts
from webapp.players.player import Player
from webapp.sentences import msg


def ask_from_lesson(player: Player, class_: Class, lesson: str, key: str | None) -> None:
    if lesson not in LESSONS:
        raise Refusal(msg("There is no lesson called {name}.", name=quoted(lesson)))
    limits.spend_a_puzzle(player)
    position = Position(player.solve(make_puzzle, lesson, secrets.token_bytes(SEED_BYTES)))
    _put_up(player, class_, ClassQuestion(_new_id(), class_.id, lesson, None, position), key)


def ask_from_debrief(
    player: Player, class_: Class, number: int, place: int, key: str | None
) -> None:
    """`place` is the position's, among those of round `number`'s debrief, from 1."""
    if number > MAX_ROUNDS:
        raise Refusal(msg("For round, give the number of one of this class’s ended rounds."))
    found = debrief.debrief_of(player, class_, access.find_round(player, class_, number)).questions
    if not 1 <= place <= len(found):
        raise Refusal(
            msg("Round {number}’s debrief has no position {place}.", number=number, place=place)
        )
    limits.spend_a_puzzle(player)
    chosen = found[place - 1]
    position = solving.ask_coach(player, pose, chosen.view, chosen.trap.example.judgement)
    _put_up(player, class_, ClassQuestion(_new_id(), class_.id, None, number, position), key)


def move_on(player: Player, class_: Class, step: str, seen: Seen) -> None:
    """One of STEPS."""
    with access.changing_class(player, class_) as (tx, class_):
        question = queries.find(tx, class_.id)
        # The first half of a double click on "again" has changed the vote.
        if step == "again":
            seen = seen._replace(vote=None)
        queries.save_stage(tx, STEPS[step](check_current(question, seen)))


def put_away(player: Player, class_: Class, seen: Seen) -> None:
    with access.changing_class(player, class_) as (tx, class_):
        if question := queries.find(tx, class_.id):
            check_current(question, seen._replace(vote=None))
            queries.put_away(tx, class_)


def _put_up(player: Player, class_: Class, new: ClassQuestion, key: str | None) -> None:
    # One that is too hard to prove is refused now, and not in front of the class.
    solution_of(player, new)
    with access.changing_class(player, class_) as (tx, class_):
        _check_no_round_in_the_way(rounds.latest(tx, class_.id))
        earlier = receipts.earlier_result(
            tx,
            f"question:{class_.id}",
            key,
            new_id=new.id,
            find=lambda _: queries.find(tx, class_.id),
        )
        if earlier is None:
            queries.put_up(tx, class_, new)


def _check_no_round_in_the_way(latest: Round | None) -> None:
    """A round has the screens, and may be on a debrief's board."""
    if latest and latest.phase(clock.now()) != "ended":
        busy = msg("Round {number} is on. End it before you ask this.", number=latest.number)
        raise WrongTime(busy, code="round_not_ended")


def _new_id() -> str:
    return secrets.token_hex(8)
