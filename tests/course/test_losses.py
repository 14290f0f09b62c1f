"""The end of a lost game says why, shows the proof, and links to a lesson."""

import random
import re
import threading
from collections import Counter

import pytest

from tests.coach.claims.facts import EscapeFacts, GopherFacts
from tests.support.coaching import open_round
from tests.support.player import Player
from webapp.coach.review import review
from webapp.course.lessons import LESSONS, lesson_to_learn
from webapp.engine import links
from webapp.engine.board import Drawn
from webapp.engine.catalog import GAMES
from webapp.engine.grid import Cell, cell_at, index_of
from webapp.engine.playthrough import advance, begin, read_move
from webapp.games import solving
from webapp.infra.solver_pool import SolversBusy
from webapp.web.games import result

BAD_LUCK = "That was the best guess; bad luck."
NO_REASON = ("You dug up a gopher.", None)
RULES_PAGE = "/rules/escape"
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
    return line and line.get_text(), link and link["href"].removeprefix("/learn/").partition("?")[0]


def proof_of(player):
    return player.page.select_one("#loss-proof li").get_text()


def named(player, words, width):
    """The cell that the proof names after these words, if it has them."""
    found = re.search(rf"{words} (\d+) (\d+)", proof_of(player))
    return found and index_of(Cell(*map(int, found.groups())), width)


def assert_opens_on(player, words, cell):
    """The first step names the cell that was chosen as A, and shows it."""
    step = player.page.select_one("#loss-proof .step")
    assert step.p.get_text().startswith(f"{words} A.")
    assert "A" in [letter.get_text() for letter in step.select(".close-ups .letter")]
    assert proof_of(player).startswith(f"{words} {cell}.")


def test_a_blunder_gets_its_proof_on_the_board_as_it_was_and_its_lesson(player):
    assert lose(player, "0 0", layout=WALL) == ("That cell could be proved a gopher.", "one-two")
    proof = player.page.select_one("#loss-proof")
    reviewed = player.get(f"{player.url}/review").json
    assert proof_of(player) == "You dug 0 0. " + reviewed["shown"]["why_unsafe"]["text"]
    assert proof.select(".step p .letter")
    assert proof.select(".close-ups .letter")
    assert "gopher" not in {word for cell in proof.select("td") for word in cell["class"]}
    player.follow("#loss-lesson")
    assert str(LESSONS["one-two"].title) in player.text


def test_a_wrong_chord_speaks_of_the_cells_that_it_dug(player):
    line, _ = lose(player, "flag 1 0", "chord 0 1", layout=WALL)
    assert line == "One of those cells could be proved a gopher."
    assert_opens_on(player, "You dug around", "0 1")


def test_a_coin_toss_is_bad_luck(player):
    assert lose(player, "0 0", layout=COIN) == (BAD_LUCK, "safest-guess")


def test_escape_blames_a_life_thrown_away_and_not_the_last_guess(player):
    moves = ("check", "right", "left", "right", "check", "right")
    line, _ = lose(player, *moves, game="escape", layout=".#....\n#T##..\n.#....\n....X.")
    _, first, _, second, _, last = player.get(f"{player.url}/review").json["moves"]
    assert (first["better"], second["better"]) == ("bomb", "bomb")
    assert last["verdict"] == "forced guess"
    assert line == "Move 4 cost a life on a zone that could be proved unsafe."


def test_escape_says_when_the_energy_ran_out(player):
    line, lesson = lose(player, *["check"] * 12, game="escape", layout="T..\n.X.\n...")
    assert (line.startswith("Your energy ran out"), lesson) == (True, RULES_PAGE)
    assert proof_of(player).startswith(
        "Before move 10, you stood at 0 0. This was your last chance"
    )
    assert not player.page.select("#ran-out")
    player.follow("#loss-lesson")
    assert "Every action costs 1 energy" in player.text


def test_a_life_thrown_away_comes_before_the_energy(player):
    moves = ("right", "left", "right", "left", *["check"] * 9)
    line, lesson = lose(player, *moves, game="escape", layout="T#..\n....\n..X.")
    assert line == "Move 3 cost a life on a zone that could be proved unsafe."
    assert lesson == RULES_PAGE
    assert player.page.select("#ran-out")


def test_a_last_guess_is_no_bad_luck_once_the_energy_has_cost_lives(player):
    layout = "T.#...\n......\n...X..\n......\n......\n.....#"
    moves = (*["bomb"] * 3, "right", *["check"] * 33, "right")
    line, _ = lose(player, *moves, game="escape", layout=layout)
    assert line.startswith("Your energy ran out")


def test_a_needless_step_is_told_the_check_that_it_skipped(player):
    lose(player, *["right"] * 5, game="escape", layout=".......\nT#.#.#.\n...X...")
    assert proof_of(player).endswith(
        "You could have checked at 4 1 first, with no risk. "
        "Its digit would have told you how many of 4 0, 5 1 and 4 2 are safe."
    )


def test_a_needless_step_is_told_the_exit_that_was_in_sight(player):
    moves = ("right", "right", "right", "right", "bomb", "right", "check", "right")
    lose(player, *moves, game="escape", layout="T#.#..#.\n....X...\n........")
    assert proof_of(player).endswith("You could have gone to the exit at 4 1 with no risk.")


def test_a_needless_step_gets_the_deduction_and_none_of_a_hints_advice(player):
    moves = ("check", "up") * 2 + ("check", "right") * 5
    _, lesson = lose(player, *moves, game="escape", preset="small", deal="classic", seed="q2")
    deduction = "and that is 8 0. So 7 1 is safe."
    assert proof_of(player).endswith(f"{deduction} You could have gone to 7 1 with no risk.")
    assert lesson == "escape-digit"
    reviewed = player.visit(f"{player.url}/review?move=12").select_one("#proof li").get_text()
    assert f"{deduction} Choosing “left” led" in reviewed


def test_a_win_has_no_such_line(player):
    assert told(player, player.play(player.start(layout=COIN), "1 0")) == (None, None)


def test_a_class_game_tells_nothing_until_its_round_ends(app):
    host, student = Player(app), Player(app)
    host_url, view = open_round(host, student, layout=WALL)
    student.play(view, "0 0")
    assert told(student, view) == NO_REASON
    assert not student.page.select("#coach-busy")
    host.post(f"{host_url}/rounds/end")
    assert told(student, view)[1] == "one-two"


def test_the_page_opens_while_the_solvers_are_busy(player, monkeypatch):
    def busy(*_):
        raise SolversBusy

    monkeypatch.setattr(solving, "review_of", busy)
    assert lose(player, "0 0", layout=WALL) == NO_REASON
    assert "You lose" in player.text


def test_the_page_does_not_wait_for_a_slow_coach(player, monkeypatch):
    review_of, answer = solving.review_of, threading.Event()
    with monkeypatch.context() as slow:
        slow.setattr(solving, "review_of", lambda *about: answer.wait(60) and review_of(*about))
        slow.setattr(result, "GLANCE_SECONDS", 0)
        assert lose(player, "0 0", layout=WALL) == NO_REASON
    answer.set()
    player.follow("#coach-busy")
    assert player.page.select("#loss-lesson")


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
            assert_opens_on(player, "You dug", move)
            if not least and risks[dug] < 1:
                assert risks[named(player, "You could have dug", 6)] == 0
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
                harmful[play.turn] = facts, facts.ways[move], index_of(before.position, 10)
        if play.status == "lost" and play.turn in harmful:
            line, lesson = told(player, view)
            if line.startswith("Your energy"):
                assert not before.energy
                continue
            turn = int(line.split()[1]) if line.startswith("Move") else play.turn
            facts, zone, here = harmful[turn]
            risk, careful = facts.risk(zone), facts.has_careful_way
            assert lesson
            assert_opens_on(player, "You stepped onto", cell_at(zone, 10))
            if (goal := named(player, "You could have (?:gone to|checked at)", 10)) is not None:
                assert goal in facts.safe_walks(here)
                seen["safe way"] += 1
            assert ("proved unsafe" in line) == (risk == 1)
            assert careful or ("no risk" not in line and "did not need" not in line)
            seen[risk == 1] += 1
    assert len(seen) == 3


@pytest.mark.parametrize(
    ("game", "layout", "moves", "lesson"),
    [
        ("gopher", "*...\n....\n.*..\n...S", ["0 0"], "satisfied-number"),
        ("gopher", "*..*.\n.....\n.....\nS....", ["4 0"], "one-one"),
        ("escape", ".....\n.T#..\n...X.", ["right"], "escape-digit"),
        ("escape", ".#...\n#T#..\n.#.X.", ["check", "right"], "escape-digit"),
        ("escape", "#....\nT#..#\n#..X.", ["check", "left"], "escape-wrap"),
        ("escape", "#....\nT#..#\n#..X.", ["check", "right"], "escape-digit"),
        ("escape", "#....\nT#...\n#..X.", ["left", "right", "check", "right"], "escape-wrap"),
        ("escape", ".....\n.T#..\n...X.", ["check", "right"], "escape-risk"),
        ("escape", ".....\n.T#..\n...X.", ["right", "left", "right"], None),
    ],
)
def test_the_lesson_for_a_last_move(game, layout, moves, lesson):
    play = begin(Drawn(game, GAMES[game].read_layout(layout)))
    for move in moves:
        play = advance(play, read_move(play, move), 0)
    assert lesson_to_learn(game, review(play).entries[-1].judgement) == LESSONS.get(lesson)
