"""A hint weighs a bomb before it spends a life, and says what its way costs."""

from collections import Counter
from random import Random

from tests.coach.claims.facts import EscapeFacts
from tests.coach.claims.ways import can_survive, has_harmless_way
from tests.coach.test_escape_coach import dealt, having, last_judgement, random_board
from tests.engine.driving import after, drawn, start
from webapp.coach import escape as coach
from webapp.coach.protocol import Verdict

WALLED_IN = (
    "check up left check right check left down check left check down check check check left check"
)


def walled_in():
    """Three sides are proved unsafe, and the fourth is an unsafe zone that was stepped on."""
    return after(start("escape", preset="small", deal="logic", seed="M23-406"), *WALLED_IN.split())


def reason(play):
    return str(coach.hint(play.view()).reason)


def followed(play):
    while play.status == "playing":
        play = after(play, str(coach.hint(play.view()).move))
    return play


def test_a_bomb_is_used_before_a_step_back_onto_an_unsafe_zone():
    play = walled_in()
    hint = coach.hint(play.view())
    assert (str(hint.move), hint.risk) == ("bomb", 0)
    assert "A bomb makes that zone safe." in str(hint.reason)
    judged = last_judgement(play, "right")
    assert (judged.verdict, judged.better) == (Verdict.BLUNDER, hint.move)


def test_with_no_bomb_the_same_step_says_what_it_costs():
    play = having(walled_in(), bombs=0)
    assert coach.hint(play.view()).risk == 1
    assert reason(play).endswith(
        "This step costs a life, because 1 3 is sure to be unsafe. "
        "You have no bomb left, and you cannot get any further without a risk."
    )


def test_bombs_open_a_way_to_the_exit_round_a_zone_that_was_stepped_on():
    play = after(drawn("escape", "###T#X#/####..#/.#####+"), *"dbac")
    assert "Further on, you will need 1 bomb to clear 5 1." in reason(play)
    end = followed(play)
    assert (end.status, end.view().lives) == ("won", play.view().lives)


def test_a_hint_says_why_its_bomb_cannot_save_the_life():
    play = after(drawn("escape", ".+#+/#+#X/T###"), *"csdaacwcac")
    assert reason(play).endswith(
        "This step costs a life, because 3 2 is sure to be unsafe. "
        "A bomb cannot clear 3 2, because an unsafe zone that you have stepped on stays unsafe. "
        "With the bombs and energy that you have, you cannot open a safe way round."
    )


def test_a_life_is_mentioned_before_the_walk_that_leads_to_losing_it():
    play = after(drawn("escape", "#+T#/+###/X#+#"), *"bcdcdbcbdcd")
    assert coach.hint(play.view()).risk == 0
    assert "Further on, you will lose 1 life at 0 0, which is sure to be unsafe." in reason(play)


def test_an_extra_life_comes_before_an_exit_that_would_take_the_last_one():
    play = having(after(dealt(6, "X#T+".ljust(24, "#")), *"abdb"), lives=1, bombs=0)
    assert reason(play).startswith("An extra life is waiting at 3 0.")
    assert followed(play).status == "won"


def strayed(seed):
    """A walk at random over a crowded board, and then any lives, bombs and energy."""
    rng = Random(seed)
    width, height = rng.randint(4, 7), rng.randint(3, 5)
    play = having(random_board(rng, width, height, width * height * 2 // 3), lives=99, energy=99)
    for _ in range(rng.randrange(2, 25)):
        later = after(play, rng.choice("wasdwasdccc" + "b" * (seed % 2 and play.state.bombs > 0)))
        play = later if later.status == "playing" else play
    energy = rng.choice([1, 2, 3, 8, 40])
    return having(play, lives=rng.randint(1, 4), bombs=rng.randint(0, 3), energy=energy)


def test_after_straying_a_life_is_spent_only_if_no_bomb_helps_and_the_hint_says_so():
    losses = Counter()
    for seed in range(1000):
        play, seen = strayed(seed), set()
        while play.status == "playing" and (view := play.view()).energy:
            assert (view.zones, view.position, view.lives, view.bombs) not in seen, seed
            seen.add((view.zones, view.position, view.lives, view.bombs))
            hint = coach.hint(view)
            words = str(hint.reason)
            assert ("This step costs a life" in words) == (hint.risk == 1), seed
            if hint.risk == 1 or "you will lose" in words:
                losses[hint.risk == 1, bool(view.bombs)] += 1
                facts = EscapeFacts(view)
                assert not (view.bombs and has_harmless_way(facts)), seed
                assert ("cannot open a safe way round" in words) == bool(view.bombs), seed
                assert ("your last life" in words) != can_survive(facts), seed
            if hint.risk == 1:
                assert last_judgement(play, str(hint.move)).better is None, seed
            play = after(play, str(hint.move))
    assert len(losses) == 4
