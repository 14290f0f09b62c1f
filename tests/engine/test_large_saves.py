from webapp.engine import saved
from webapp.engine.fields import read_board
from webapp.engine.playthrough import advance, begin, read_move


def test_a_large_game_loads_whole_and_is_not_padded():
    fields = {"game": "gopher", "width": "100", "height": "100", "gophers": "2000"}
    play = begin(read_board(fields, bytes(8)))
    for turn in range(200):
        play = advance(play, read_move(play, f"flag {turn % 100} {turn // 100}"), now=turn)
        data = saved.dump(play)
        assert saved.load(data) == play
        assert data.endswith(play.rules.dump(play.state) + play.log)
