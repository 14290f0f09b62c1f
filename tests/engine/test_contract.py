"""What every game in the catalog owes the rest of Burrow."""

import pickle
from contextlib import suppress
from random import Random

import pytest

from tests.engine.driving import after, random_move, start
from webapp.engine import links, saved
from webapp.engine.catalog import GAMES
from webapp.engine.errors import IllegalMove, MalformedMove
from webapp.engine.playthrough import begin, read_move, replay, rewind
from webapp.engine.protocol import Event

PRESETS = [(name, preset) for name, game in GAMES.items() for preset in game.PRESETS]


def random_game(play):
    """Every position of a game, with a second between moves."""
    rng, positions = Random(3), [play]
    while play.status == "playing":
        with suppress(IllegalMove):
            play = after(play, random_move(play, rng), now=5000 + 1000 * play.turn)
            positions.append(play)
    return positions


@pytest.fixture(params=PRESETS, ids="-".join)
def preset(request):
    return request.param


@pytest.fixture(params=["fresh", "seeded", "drawn"])
def positions(request, preset):
    game, name = preset
    play = start(game, preset=name, seed="" if request.param == "fresh" else "owls")
    return random_game(start(game, layout=play.layout.text) if request.param == "drawn" else play)


def test_views_are_whole_and_hide_the_layout_until_the_end(positions):
    for turn, play in enumerate(positions):
        view = play.view()
        assert (play.turn, view.status) == (turn, play.status)
        assert [len(row) for row in (*view.rows, *view.tiles)] == [view.width] * 2 * view.height
        assert 0 <= view.progress <= 1
        assert view.layout == (None if play.status == "playing" else play.layout)
        assert play.view(reveal=False).layout is None
        assert play.message or not turn


def test_every_position_survives_saving_without_a_new_deal(positions, monkeypatch):
    monkeypatch.setattr(positions[0].rules, "deal", None)
    assert [saved.load(saved.dump(play)) for play in positions] == positions


def test_a_replay_gives_every_position_again(positions):
    assert [play for _, play in replay(positions[-1])] == positions


def test_logged_moves_read_back(positions):
    for play, (move, time) in zip(positions, positions[-1].moves(), strict=False):
        assert (read_move(play, str(move)), time) == (move, 1000 * play.turn)


def test_a_link_gives_the_same_layout(positions):
    assert begin(links.decode(positions[-1].code)).layout == positions[-1].layout


def test_a_finished_game_takes_no_move(positions):
    with pytest.raises(IllegalMove, match="over") as refusal:
        after(positions[-1], random_move(positions[-1], Random(1)))
    copy = pickle.loads(pickle.dumps(refusal.value))
    assert (copy.code, copy.message) == ("game_over", refusal.value.message)


def test_every_event_has_words_and_no_save_holds_them(positions):
    for play in positions[1:]:
        assert {event.name for event in play.events} <= play.rules.EVENT_SENTENCES.keys()
        assert str(play.message).encode() not in saved.dump(play)


def test_an_unknown_event_gives_no_words():
    play = after(start("gopher"), "flag 1 2")
    newer = play._replace(events=(Event("from_a_newer_version"), *play.events))
    assert str(saved.load(saved.dump(newer)).message) == "Flagged 1 2."


def test_games_and_messages_can_be_hashed_and_pickled(positions):
    for play in positions[0], positions[-1]:
        assert pickle.loads(pickle.dumps((play, play.message))) in {(play, play.message)}


def test_the_clock_runs_from_the_first_move_to_the_last(positions):
    first, *middle, last = positions
    assert first.elapsed(900_000) == 0
    assert all(play.elapsed(900_000) == 895_000 for play in middle)
    assert last.elapsed(900_000) == 1000 * (last.turn - 1)


def test_rewinding(positions):
    *_, before, last = positions
    past = rewind(last, before.turn, now=10**9)
    assert past.view() == before.view()
    assert past.elapsed(10**9) == before.elapsed(before.moved_at)
    with pytest.raises(IllegalMove, match="no turn"):
        rewind(last, last.turn + 1, now=0)


def test_a_clock_set_back_does_not_undo_time():
    play = after(after(start("escape"), "c", now=1000), "c", now=4000)
    assert after(play, "c", now=0).elapsed(0) == 3000


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("text", ["", "jump", "1", "1 2 3", "1.5 2", "9" * 5000 + " 1"], ids=len)
def test_malformed_moves(game, text):
    with pytest.raises(MalformedMove):
        read_move(start(game), text)
