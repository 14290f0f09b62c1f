"""The end of a lost game says why, shows the proof, and links to a lesson."""

import random
from collections import Counter
from itertools import product

import pytest

from tests.coach.claims.facts import EscapeFacts, GopherFacts
from tests.support.coaching import open_round
from tests.support.player import Player
from webapp.course.lessons import LESSONS
from webapp.course.matching import lesson_for
from webapp.course.puzzles import make_puzzle, mark, view_of
from webapp.course.puzzles.ideas import RULES, reason
from webapp.course.puzzles.position import read_position
from webapp.course.puzzles.reasoning import Idea
from webapp.engine import links
from webapp.engine.board import Drawn
from webapp.engine.catalog import GAMES
from webapp.engine.grid import cell_at, index_of
from webapp.engine.playthrough import advance, begin, read_move
from webapp.engine.protocol import Move
from webapp.games import solving
from webapp.infra.solver_pool import SolversBusy

BAD_LUCK = "That was the best guess; bad luck."
WALL = "*.*\n...\n...\nS.."
"""It opens on 1-2-1."""
COIN = "*.\n..\n..\nS."


def lose(player, *moves, game="gopher", **board):
    """The line that says why, and the lesson's id."""
    view = player.play(player.start(game, **board), *moves)
    assert view["status"] == "lost"
    return told(player, view)


def told(player, view):
    page = player.visit(f"/games/{view['id']}")
    line, link = page.select_one("#why-lost"), page.select_one("#loss-lesson")
    return line and line.get_text(), link and link["href"].removeprefix("/learn/")


def test_a_blunder_gets_its_proof_on_the_board_as_it_was_and_its_lesson(player):
    assert lose(player, "0 0", layout=WALL) == ("That cell could be proved a gopher.", "one-two")
    proof = player.page.select_one("#loss-proof")
    review = player.get(f"{player.url}/review").json
    assert proof.select_one("li").get_text() == review["shown"]["why_unsafe"]["text"]
    assert proof.select(".step p .letter")
    assert proof.select(".close-ups .letter")
    assert "gopher" not in {word for cell in proof.select("td") for word in cell["class"]}
    player.follow("#loss-lesson")
    assert str(LESSONS["one-two"].title) in player.text


def test_a_wrong_chord_speaks_of_the_cells_that_it_dug(player):
    line, _ = lose(player, "flag 1 0", "chord 0 1", layout=WALL)
    assert line == "One of those cells could be proved a gopher."


def test_a_coin_toss_is_bad_luck(player):
    assert lose(player, "0 0", layout=COIN) == (BAD_LUCK, "safest-guess")


def test_escape_blames_a_life_thrown_away_and_not_the_last_guess(player):
    moves = ("check", "right", "left", "right", "check", "right")
    line, _ = lose(player, *moves, game="escape", layout=".#....\n#T##..\n.#....\n....X.")
    last = player.get(f"{player.url}/review").json["moves"][-1]
    assert last["verdict"] == "forced guess"
    assert line == "Move 4 cost a life on a zone that could be proved unsafe."


def test_escape_says_when_the_energy_ran_out(player):
    line, lesson = lose(player, *["check"] * 12, game="escape", layout="T..\n.X.\n...")
    assert (line.startswith("Your energy ran out"), lesson) == (True, None)
    assert "last chance" in player.page.select_one("#loss-proof").get_text()


def test_a_win_has_no_such_line(player):
    assert told(player, player.play(player.start(layout=COIN), "1 0")) == (None, None)


def test_a_class_game_tells_nothing_until_its_round_ends(app):
    host, student = Player(app), Player(app)
    host_url, view = open_round(host, student, layout=WALL)
    student.play(view, "0 0")
    assert told(student, view) == (None, None)
    host.post(f"{host_url}/rounds/end")
    assert told(student, view)[1] == "one-two"


def test_the_page_opens_while_the_solvers_are_busy(player, monkeypatch):
    def busy(*_):
        raise SolversBusy

    monkeypatch.setattr(solving, "review_of", busy)
    assert lose(player, "0 0", layout=WALL) == (None, None)
    assert "You lose" in player.text


def test_the_line_is_true_of_gopher_hunts_lost_at_random(player):
    seen = Counter()
    for seed in range(40):
        chance = random.Random(seed)
        view = player.start(width=6, height=5, gophers=9, deal="classic", seed=seed)
        play = begin(links.decode(view["link"]))
        while play.status == "playing":
            facts = GopherFacts(play.view())
            risks = {cell: facts.risk(cell) for cell in sorted(facts.hidden)}
            # Each seed is careless in a way of its own, so that every cause comes up.
            least = min(risks.values())
            careful = [cell for cell in risks if risks[cell] == least]
            dug = chance.choice(careful if (seed % 3 and not least) or seed % 3 == 1 else [*risks])
            move = str(cell_at(dug, 6))
            play, view = advance(play, read_move(play, move), 0), player.play(view, move)
        if play.status == "lost":
            if risks[dug] == 1:
                expected = "That cell could be proved a gopher."
            elif not least:
                expected = "That was a guess, and a cell could be proved safe."
            elif risks[dug] > least:
                expected = "You had to guess, but there was a safer guess."
            else:
                expected = BAD_LUCK
            line, lesson = told(player, view)
            assert (line, lesson == "safest-guess") == (expected, least > 0 and risks[dug] < 1)
            seen[line] += 1
    assert len(seen) == 4


def test_the_line_is_true_of_escapes_lost_at_random(player):
    seen = Counter()
    for seed in range(25):
        chance = random.Random(seed)
        view = player.start("escape", preset="small", seed=seed)
        play, harmful = begin(links.decode(view["link"])), {}
        while play.status == "playing":
            before = play.view()
            move = chance.choice(["up", "down", "left", "right", "check", "check"])
            play, view = advance(play, read_move(play, move), 0), player.play(view, move)
            if before.energy and play.view().lives < before.lives:
                facts = EscapeFacts(before)
                harmful[play.turn] = facts.risk(facts.ways[move]), facts.has_careful_way
        if play.status == "lost" and play.turn in harmful:
            line, _ = told(player, view)
            turn = int(line.split()[1]) if line.startswith("Move") else play.turn
            risk, careful = harmful[turn]
            assert ("proved unsafe" in line) == (risk == 1)
            assert careful or ("no risk" not in line and "did not need" not in line)
            seen[risk == 1] += 1
    assert len(seen) == 2


def test_the_lessons_up_to_the_one_linked_prove_the_gopher_that_was_dug():
    linked = set()
    for idea, seed in product(RULES["gopher"], range(5)):
        puzzle = make_puzzle(idea.value, bytes([seed]))
        position = read_position("gopher", puzzle.rows, puzzle.total)
        for cell in mark(puzzle, (), ()).hazard:
            lesson = Idea(lesson_for("gopher", view_of(puzzle), Move("dig", cell)).id)
            # That lesson tells of any 1 and 2 along a wall, but its rule is only the two patterns.
            last = Idea.SUBTRACTING if lesson is Idea.ONE_TWO_ONE else lesson
            assert index_of(cell, position.width) in reason(position, last).hazards
            linked.add(lesson)
    assert linked >= set(RULES["gopher"]) - {Idea.SATISFIED, Idea.ONE_ONE}


@pytest.mark.parametrize(
    ("game", "layout", "moves", "lesson"),
    [
        ("gopher", "*...\n....\n.*..\n...S", ["0 0"], "satisfied-number"),
        ("gopher", "*..*.\n.....\n.....\nS....", ["4 0"], "one-one"),
        ("escape", ".....\n.T#..\n...X.", ["right"], "escape-digit"),
        ("escape", ".#...\n#T#..\n.#.X.", ["check", "right"], "escape-digit"),
        ("escape", "#....\nT#..#\n#..X.", ["check", "left"], "escape-wrap"),
        ("escape", ".....\n.T#..\n...X.", ["check", "right"], "escape-risk"),
        ("escape", ".....\n.T#..\n...X.", ["right", "left", "right"], None),
    ],
)
def test_the_lesson_for_a_last_move(game, layout, moves, lesson):
    play = begin(Drawn(game, GAMES[game].read_layout(layout)))
    for move in moves[:-1]:
        play = advance(play, read_move(play, move), 0)
    assert lesson_for(game, play.view(), read_move(play, moves[-1])) == LESSONS.get(lesson)
