"""Each hint and judged move names the latest lesson that it needs, and none beyond its level."""

from random import Random

import pytest

from tests.coach.claims.facts import GopherFacts
from tests.course.puzzle_facts import puzzles_of
from tests.engine.driving import after, start
from webapp.classroom.questions.asked_cells import pose
from webapp.coach.gopher import hint
from webapp.coach.gopher.position import dug_by, position_of
from webapp.coach.levels import last_idea
from webapp.coach.proofs.prover import Prover
from webapp.coach.protocol import Technique, Verdict
from webapp.coach.review import review
from webapp.course.lessons import LESSONS, lesson_to_learn
from webapp.course.loss_proofs import mistake_told
from webapp.course.puzzles import solve
from webapp.engine.gopher import read_map
from webapp.engine.grid import cell_at
from webapp.engine.playthrough import replay

ON_THE_COUNTER = ("Full numbers give away", "The board hides", "You have found")
BEYOND_TRICKY = ("Suppose", "uses them all", "That leaves")
BEYOND = {"tricky": BEYOND_TRICKY, "easy": (*BEYOND_TRICKY, "needs", "stand in a line")}


def careless_game(deal, seed):
    """Hints and lucky digs, until a gopher is dug. One that is hard to prove is dug at once."""
    chance = Random(seed)
    play = start("gopher", width=8, height=8, gophers=12, deal=deal, seed=seed)
    while play.status == "playing":
        view, whim = play.view(), chance.random()
        risks = position_of(view).chances().risks
        empty = [cell for cell in sorted(risks) if play.layout.cells[cell] != "*"]
        sure = {cell for cell in risks if risks[cell] == 1}
        if subtle := sure - GopherFacts(view).settled(pairs=True)[1]:
            move = cell_at(min(subtle), 8)
        elif whim < 0.08:
            move = cell_at(chance.choice(sorted(sure or risks.keys() - empty)), 8)
        else:
            move = cell_at(chance.choice(empty), 8) if whim < 0.4 else hint(view).move
        play = after(play, str(move))
    return play


def turns(play):
    """Each move, with the view before it."""
    views = (past.view() for _, past in replay(play))
    return list(zip(views, review(play).entries, strict=False))


@pytest.mark.parametrize(("deal", "levels"), [("easy", {"easy"}), ("tricky", {"easy", "tricky"})])
def test_no_hint_review_or_loss_goes_beyond_the_level(deal, levels):
    spared = set()
    for seed in range(80):
        for view, entry in turns(careless_game(deal, seed)):
            judgement, advice = entry.judgement, hint(view)
            lesson = lesson_to_learn("gopher", judgement)
            assert LESSONS[advice.lesson].deal in levels
            assert lesson.deal in levels if lesson else judgement.verdict is Verdict.SAFE
            told = [advice.reason, *[mistake_told("gopher", view, entry)] * judgement.harmed]
            assert not any(words in str(text) for text in told for words in BEYOND[deal])
            if not lesson or (judgement.risk == 1 and not judgement.shows_why_unsafe):
                spared.add(judgement.verdict)
    assert spared == {Verdict.SAFE, Verdict.BLUNDER}


def test_a_tricky_board_is_won_by_hints_in_sentences_that_its_lessons_use():
    lessons = [lesson.id for lesson in LESSONS.values() if lesson.deal in ("easy", "tricky")]
    proofs = [solve(puzzle).reason for lesson in lessons for puzzle in puzzles_of(lesson, 20)]
    taught = {sentence.id for proof in proofs for sentence in proof.sentences}
    told = set()
    for seed in range(20):
        play = start("gopher", preset="small", deal="tricky", seed=seed)
        while play.status == "playing":
            advice = hint(play.view())
            told |= {sentence.id for sentence in advice.reason.sentences}
            play = after(play, str(advice.move))
        assert play.status == "won"
    # The lesson on a satisfied number tells of the counter, but a puzzle is too small to need it.
    assert all("gopher counter" in id or id.startswith(ON_THE_COUNTER) for id in told - taught)
    assert len(told & taught) > 10


def test_a_reviews_shortcuts_name_the_lesson_that_the_whole_proof_needs():
    named, others = set(), 0
    for seed in range(40):
        for view, entry in turns(careless_game("classic", seed)):
            judgement = entry.judgement
            if judgement.risk in (0, 1):
                prover = Prover(position_of(view))
                proof = prover.prove(dug_by(view, entry.move), hazard=judgement.harmed)
                assert judgement.technique is proof.technique
                # A review looks for a pair of numbers near the cell, and may find another there.
                others += judgement.lesson != proof.lesson
                assert judgement.lesson == proof.lesson or proof.technique is Technique.TWO_NUMBERS
            else:
                assert judgement.lesson == hint(view).lesson
            named.add(judgement.lesson)
    assert len(named) == 10 and others <= 2


@pytest.mark.parametrize(
    ("rows", "gophers", "lesson", "name"),
    [
        ("1+1++", 1, "satisfied-number", "This 1 is satisfied."),
        ("1+++", 1, "satisfied-number", "The gopher counter is satisfied"),
        ("11++/++++", 2, "one-one", "They make a 1-1 pattern."),
        ("++++/1211/0000", 2, "one-one", "They make a 1-1 pattern."),
        ("++++/1221/0000", 2, "one-two", "They make a 1-2 pattern."),
        ("+++++/+122+/+101+/+2122/+++++", 8, "one-two-one", "1-2-1 pattern."),
    ],
)
def test_a_hint_names_its_idea(rows, gophers, lesson, name):
    advice = hint(read_map(rows.replace("/", "\n"), gophers))
    assert (advice.lesson, name in str(advice.look)) == (lesson, True)
    assert advice.technique is LESSONS[lesson].technique


def test_the_counter_alone_is_one_number():
    advice = hint(read_map("1+++", 1))
    assert (advice.technique, str(advice.move)) == (Technique.ONE_NUMBER, "dig 2 0")


@pytest.mark.parametrize("deal", ["easy", "tricky"])
def test_a_class_question_about_a_mistake_stays_within_the_level(deal):
    for seed in range(25):
        play = careless_game(deal, seed)
        for view, entry in turns(play):
            if entry.judgement.better:
                posed = pose(view, entry.judgement, last_idea(play.board))
                answer = solve(posed.puzzle, posed.view())
                assert not any(words in str(answer.reason) for words in BEYOND[deal])


def test_a_review_does_not_tell_a_supposition_twice(player):
    moves = ("3 4", "4 5", "3 3", "5 6", "5 8", "5 5", "2 2", "6 7")
    game = player.play(player.start(preset="small", deal="hard", seed="L8"), *moves)
    page = player.visit(f"/games/{game['id']}/review?move=8")
    told = " ".join(step.get_text() for step in page.select("#proof ol li"))
    assert told.count("Suppose that 6 7 were safe.") == 1
    assert "is satisfied, so 6 8 and 6 9 are safe" in told
