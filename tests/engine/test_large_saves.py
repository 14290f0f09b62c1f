from webapp.engine import saved
from webapp.engine.fields import read_board
from webapp.engine.playthrough import advance, begin, read_move


def test_a_large_game_loads_whole_and_seldom_changes_length():
    fields = {"game": "gopher", "width": "100", "height": "100", "gophers": "2000"}
    play, lengths = begin(read_board(fields, bytes(8))), set()
    for turn in range(200):
        play = advance(play, read_move(play, f"flag {turn % 100} {turn // 100}"), now=turn)
        data = saved.dump(play)
        assert saved.load(data) == play
        lengths.add(len(data))
    assert len(lengths) == 2
