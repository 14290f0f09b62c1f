"""What share of mistakes can be made into puzzles, and how blind players fare on those.

Run `python -m benchmarks.mistakes [GAMES]`, for so many by each player on each kind of board.
"""

import sys
from collections import Counter
from collections.abc import Iterator
from random import Random

from benchmarks.puzzles import answer_of
from webapp.coach.catalog import COACHES
from webapp.coach.proofs.steps import Technique
from webapp.coach.protocol import AVOIDABLE, Judgement
from webapp.coach.review import review
from webapp.coach.timeline import Timeline
from webapp.course.mistakes.cutting import cut_down, puzzles_from
from webapp.engine import escape, gopher
from webapp.engine.board import SEED_BYTES, seeded
from webapp.engine.catalog import GAMES as RULES
from webapp.engine.grid import DIRECTIONS, Size, cell_at
from webapp.engine.playthrough import Playthrough, advance, begin
from webapp.engine.protocol import Deal, Move, View

GAMES = 100
BOARDS: tuple[tuple[str, str, Deal], ...] = (
    (gopher.NAME, "small", "fair"),
    (gopher.NAME, "small", "hard"),
    (gopher.NAME, "medium", "tricky"),
    (escape.NAME, "small", "logic"),
    (escape.NAME, "classic", "logic"),
    (escape.NAME, "classic", "fair"),
)
PLAYERS = {"random": 0.0, "half-skilled": 0.93}
"""How often each takes the coach's move, if it needs no more than one number."""
_SIMPLE = (None, Technique.ONE_NUMBER)


def played(
    game: str, size: str | Size, deal: Deal, skill: float, seed: int, blind_to: str | None = None
) -> Playthrough:
    """With `blind_to`, the player knows every idea but that lesson's."""
    dice, size = Random(seed), RULES[game].PRESETS[size] if isinstance(size, str) else size
    play = begin(seeded(game, size, deal, dice.randbytes(SEED_BYTES)))
    while play.status == "playing":
        view = play.view()
        hint = COACHES[game].hint(view) if dice.random() < skill else None
        if hint and (hint.lesson != blind_to if blind_to else hint.technique in _SIMPLE):
            move = hint.move
        elif game == escape.NAME:
            move = Move(dice.choice([*DIRECTIONS, "check"]))
        else:
            position = COACHES[game].position_of(view)
            close = {cell for clue in position.clues for cell in clue.cells} if skill else None
            move = Move("dig", cell_at(dice.choice(sorted(close or position.unknown)), view.width))
        play = advance(play, move, 0)
    return play


def mistakes_in(play: Playthrough) -> Iterator[tuple[View, Judgement]]:
    """Each with what its player saw."""
    timeline = Timeline(play)
    for entry in review(play).entries:
        if entry.judgement and entry.judgement.verdict in AVOIDABLE:
            yield timeline.view(entry.turn - 1), entry.judgement


def _had_a_proof(game: str, view: View, mistake: Judgement) -> bool:
    """In Escape, many a gamble is a step where a check should have come first."""
    position = COACHES[game].position_of(view)
    chances = position.chances()
    risked = {cell_at(cell, view.width) for cell in chances.hazards}
    return bool(chances.safe - position.bombed) or mistake.target in risked


def _row(game: str, plays: list[Playthrough], answers: Counter[str]) -> str:
    seen = [list(mistakes_in(play)) for play in plays]
    mistakes = [one for some in seen for one in some]
    made = sum(cut_down(game, *one) is not None for one in mistakes)
    provable = sum(_had_a_proof(game, *one) for one in mistakes)
    found = [puzzles_from(play) for play in plays]
    answers.update(answer_of(one.puzzle) for some in found for one in some)
    return (
        f"{made} puzzles from {len(mistakes)} mistakes, of which {provable} had a proof; "
        f"{sum(map(bool, found))} of {sum(map(bool, seen))} games with a mistake gave one"
    )


def main(games: int) -> None:
    answers = Counter[str]()
    for game, preset, deal in BOARDS:
        for player, skill in PLAYERS.items():
            plays = [played(game, preset, deal, skill, seed) for seed in range(games)]
            print(f"{game} {preset} {deal}, {player}: {_row(game, plays, answers)}", flush=True)
    print(f"The commonest answer is right for {max(answers.values()) / answers.total():.0%}.")


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else GAMES)
