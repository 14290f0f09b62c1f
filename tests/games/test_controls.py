"""Escape's pencil marks, walks and checks after a step, over HTTP."""

import random

import pytest

from tests.classroom.school import Teacher
from tests.support.sql import run_sql
from webapp.engine import actions, saved
from webapp.engine.board import Drawn
from webapp.engine.escape import read_layout
from webapp.engine.playthrough import advance, begin, replay
from webapp.engine.protocol import Move
from webapp.games.game import Game
from webapp.games.policy import Policy

HALL = "T......\n.#.....\n...+...\n.....X."
EAST = ("right",) * 5
STEPS = {"up": (0, -1), "down": (0, 1), "left": (-1, 0), "right": (1, 0)}


def hall(player, *moves, layout=HALL):
    return player.play(player.start("escape", layout=layout), *moves)


def post(player, view, route, **fields):
    return player.post(f"/games/{view['id']}/{route}", **fields)


def now(player, view):
    return player.get(f"/games/{view['id']}").json


def place(view):
    return view["x"], view["y"]


def refusal(answer):
    return answer.status_code, answer.json["code"]


def link_of(view):
    return view["link"].removeprefix("http://localhost")


def test_a_mark_is_saved_and_changes_nothing_else(player, pass_time):
    view = hall(player)
    for cell, mark in [
        ("1 1", "safe"),
        ("(1, 1)", " Unsafe"),
        ("１ １", "unsafe"),
        ("1,0", "safe"),
    ]:
        assert post(player, view, "pencil", cell=cell, mark=mark).status_code == 200
    pass_time(5000)
    assert now(player, view) == view | {"pencil": {"safe": [[1, 0]], "unsafe": [[1, 1]]}}
    assert player.play(view, "right")["pencil"] == {"safe": [], "unsafe": [[1, 1]]}
    rubbed_out = post(player, view, "pencil", cell="1 1", mark="none").json
    assert (rubbed_out["pencil"], rubbed_out["seconds"]) == (view["pencil"], 0)


def test_marks_sway_neither_the_coach_nor_the_review(player, friend, pass_time):
    seen = []
    for one, marks in ((player, []), (friend, [("2 0", "unsafe"), ("1 1", "safe")])):
        view = hall(one, "right", "check")
        for cell, mark in marks:
            post(one, view, "pencil", cell=cell, mark=mark)
        help_ = [post(one, view, kind).json | {"id": None} for kind in ("hint", "odds")]
        one.play(view, "right", "right", "right", "right", "up")
        review = one.get(f"/games/{view['id']}/review").json
        seen.append((help_, review["moves"]))
    assert seen[0] == seen[1]


def test_marks_are_no_evidence():
    play = begin(Drawn("escape", read_layout(HALL)))
    marked = Game(saved.load(saved.dump(actions.pencil(play, "1 0", "safe"))), Policy())
    assert marked.pencilled_view.tiles != play.view().tiles
    assert marked.pencilled_view.evidence == play.view().evidence
    assert marked.view == play.view()


@pytest.mark.parametrize(
    ("route", "fields", "code", "words"),
    [
        ("pencil", {"cell": "0 0", "mark": "safe"}, "illegal_move", "0 0 is explored"),
        ("pencil", {"cell": "7 0", "mark": "safe"}, "bad_field", "off the board"),
        ("pencil", {"cell": "3 3", "mark": "maybe"}, "bad_field", "safe, unsafe or none"),
        ("pencil", {"mark": "safe"}, "bad_field", "a column and a row"),
        ("walk", {"cell": "9" * 5000 + " 1"}, "bad_field", "a column and a row"),
        ("walk", {"cell": "3 3"}, "illegal_move", "only to an explored zone"),
        ("walk", {"cell": "1 0"}, "illegal_move", "You are here"),
        ("walk", {"cell": "0 0", "check": "zz"}, "bad_field", "on or off"),
        ("walk", {"cell": "0 0", "turn": 0}, "stale_turn", "another tab"),
        ("pencil", {"cell": "3 3", "mark": "safe", "turn": 0}, "stale_turn", "another tab"),
    ],
)
def test_a_refusal_names_its_cause_and_changes_nothing(
    player, pass_time, route, fields, code, words
):
    view = hall(player, "right")
    answer = post(player, view, route, **fields).json
    assert answer["code"] == code
    assert words in answer["error"]
    url = f"/games/{view['id']}/{route}"
    assert words in player.client.post(url, data=fields).text
    assert player.visit(url).select_one("#board")
    assert now(player, view) == view


def test_only_a_players_own_unfinished_escape_takes_them(player, friend):
    mine, won = hall(player, "right"), hall(player, "left", "left", "up")
    for route in ("walk", "pencil"):
        fields = {"cell": "0 0", "mark": "safe"}
        assert refusal(post(friend, mine, route, **fields)) == (404, "no_such_game")
        assert refusal(post(player, won, route, **fields)) == (422, "game_over")
        assert refusal(post(player, player.start(), route, **fields)) == (422, "illegal_move")
        assert refusal(player.post(f"/b/torn/{route}", **fields)) == (404, "bad_link")


def test_a_walk_is_priced_first_and_goes_across_the_wrap(player, pass_time):
    view = hall(player, *EAST, "right", "left")
    plan = player.get(f"/games/{view['id']}/walk?cell=1 0").json
    assert (plan["route"], plan["cost"]) == ([[6, 0], [0, 0], [1, 0]], 3)
    assert now(player, view) == view
    after = post(player, view, "walk", cell="1 0").json
    assert (place(after), after["turn"], after["energy"]) == ((1, 0), 10, view["energy"] - 3)
    assert after["message"] == "Walked 3 steps to 1 0."


@pytest.mark.both_databases
def test_a_walk_sent_twice_happens_once(player, pass_time):
    view = hall(player, *EAST)
    first, again = (post(player, view, "walk", cell="1 0", turn=5, key="k").json for _ in "12")
    assert first == again
    assert first["turn"] == 9
    post(player, view, "pencil", cell="3 3", mark="safe", key="other")
    assert post(player, view, "walk", cell="1 0", turn=5, key="k").json["turn"] == 9
    assert refusal(post(player, view, "walk", cell="3 0", turn=5, key="tab")) == (409, "stale_turn")


def test_a_walk_stops_before_an_unsafe_zone_and_crosses_none(player):
    view = hall(player, "right", "down", "up", "right", "right")
    after = post(player, view, "walk", cell="1 1").json
    assert (place(after), after["lives"]) == ((1, 0), 2)
    assert "the next zone is unsafe" in after["message"]
    assert refusal(post(player, view, "walk", cell="1 1")) == (422, "illegal_move")
    player.play(view, "down", "down")
    assert "No way there" in post(player, view, "walk", cell="0 0").json["error"]


def test_a_walk_stops_when_the_energy_is_gone(player):
    view = hall(player, *EAST, *["check"] * 21)
    after = post(player, view, "walk", cell="0 0", check="on").json
    assert (place(after), after["energy"], after["lives"]) == ((3, 0), 0, 3)
    assert "no energy" in after["message"]
    assert "no energy" in post(player, view, "walk", cell="0 0").json["error"]


def test_a_walk_takes_the_exit_only_when_sent_there(player):
    layout = "TX...\n.....\n.....\n....."
    view = hall(player, "bomb", "down", "right", "right", "up", layout=layout)
    after = post(player, view, "walk", cell="0 0").json
    assert (after["status"], after["turn"]) == ("playing", 9)
    player.play(view, "left")
    assert post(player, view, "walk", cell="1 0", check="on").json["status"] == "won"


def distances(play):
    """By plain relaxation, from the layout and the log, with nothing of the walk's own."""
    width, height, view = play.layout.width, play.layout.height, play.view()
    known = {(i % width, i // width): z for i, z in enumerate(view.zones) if z.explored}
    found = {tuple(view.position): 0}
    for distance in range(len(known)):
        for (x, y), far in list(found.items()):
            closed = known[x, y].unsafe or play.layout.cells[y * width + x] == "X"
            if far == distance and not (far and closed):
                for across, down in STEPS.values():
                    if (other := ((x + across) % width, (y + down) % height)) in known:
                        found.setdefault(other, far + 1)
    return known, found


@pytest.mark.parametrize("checking", [False, True])
def test_any_walk_is_shortest_costs_what_it_said_and_takes_no_life(checking):
    chance, arrived, stopped = random.Random(11), 0, 0
    for _ in range(100):
        cells = chance.sample("TX++####" + "." * 34, 42)
        layout = "\n".join("".join(cells[y * 7 : y * 7 + 7]) for y in range(6))
        play = begin(Drawn("escape", read_layout(layout)))
        for verb in ["bomb", *chance.choices([*STEPS, "check"], k=chance.randint(10, 41))]:
            if (next_ := advance(play, Move(verb), 0)).status == "playing":
                play = next_
        (known, found), before = distances(play), play.view()
        for goal in chance.sample(sorted(known), 4):
            text = "{} {}".format(*goal)
            plan = actions.plan_walk(play, text, checking=checking)
            assert len(plan.route) == min(
                max(found.get(goal, 0) - known[goal].unsafe, 0), before.energy
            )
            if not plan.moves:
                continue
            end = actions.walk(text, checking=checking)(play, 0)[-1]
            after = end.view()
            assert before.energy - after.energy == end.turn - play.turn == len(plan.moves)
            assert after.lives >= before.lives
            assert (after.position == goal) == (plan.stop is None)
            assert list(replay(end))[-1][1].state == end.state
            digits = [sum(z.safe_neighbours is not None for z in v.zones) for v in (before, after)]
            assert digits[1] - digits[0] == len(plan.moves) - len(plan.route)
            arrived, stopped = arrived + (plan.stop is None), stopped + bool(plan.stop)
    assert arrived > 150
    assert stopped > 10


def test_a_check_follows_a_step_to_an_unchecked_zone_only(player):
    view = hall(player)
    seen = [
        post(player, view, "moves", move=move, check="on").json
        for move in ("right", "bomb", "right", "left")
    ]
    assert [one["turn"] for one in seen] == [2, 3, 5, 6]
    assert seen[0]["message"] == ("Safe. Checked 1 0: 3 of its 4 neighbours are safe.")
    assert post(player, view, "walk", cell="1 1", check="on").json["turn"] == 8


def test_a_check_does_not_hide_that_its_step_cost_a_life(player):
    after = post(player, hall(player, "right"), "moves", move="down", check="on").json
    assert (after["turn"], after["lives"]) == (3, 2)
    assert after["message"].startswith("Unsafe zone, 2 lives left. Checked 1 1")


def test_a_check_after_a_step_never_costs_a_life(player):
    view = hall(player, *["check"] * 27)
    after = post(player, view, "moves", move="right", check="on").json
    assert (after["turn"], after["energy"], after["lives"]) == (28, 0, 3)


def test_the_choice_to_check_is_remembered_for_pages_and_leaves_bots_alone(player):
    link = link_of(hall(player))
    player.visit(link)
    player.submit("#checking")
    assert player.url.endswith(link)
    assert player.submit("#pad-right").select_one("#game")["data-turn"] == "2"
    view = hall(player, "right")
    assert view["turn"] == 1
    player.visit(f"/games/{view['id']}")
    player.submit("#typed button", move="right")
    player.follow("#c-0-0")
    assert "costs 4 energy" in player.text
    player.submit("Walk")
    assert now(player, view)["turn"] == 7
    player.submit("#checking")
    player.submit("#pad-down")
    assert now(player, view)["turn"] == 8


def test_without_scripts_a_typed_zone_is_selected_and_takes_a_mark(player):
    view = hall(player, "check", "right", "right")
    choose = player.visit(f"/games/{view['id']}").select_one("#choose")["action"]
    page = player.visit(f"{choose}?cell=0, 0")
    ids = {kind: {a["id"] for a in page.select(f".mark-{kind} a")} for kind in ("counted", "route")}
    assert ids == {"counted": {"c-1-0", "c-6-0", "c-0-1", "c-0-3"}, "route": {"c-1-0", "c-0-0"}}
    assert page.select_one("#c-6-0 .tail-right")
    assert page.select_one("#c-0-3 .tail-down")
    player.visit(f"{choose}?cell=1 1")
    assert "pencilled unsafe" in player.submit("Pencil unsafe").select_one("#c-1-1")["aria-label"]
    player.follow("#c-1-1")
    assert not player.submit("Rub out").select_one("#board .pencil-unsafe")


def test_without_scripts_a_step_onto_a_known_unsafe_zone_comes_with_a_warning(player):
    view = hall(player, "right", "down", "up")
    for zone, step, unsafe in (("1,1", "down", True), ("0,0", "left", False)):
        bar = player.visit(f"/games/{view['id']}?at={zone}").select_one("#selection")
        assert ("costs a life" in bar.text) == unsafe
        assert bar.select_one(f"[value={step}]").has_attr("class") != unsafe
    assert player.play(view, "down")["lives"] == view["lives"] - 1


def test_a_mark_makes_a_shared_board_the_visitors_own_game_once(app, player, friend):
    link = link_of(hall(friend))
    assert player.get(f"{link}/walk?cell=3 3").json["cost"] == 0
    assert refusal(player.post(f"{link}/walk", cell="3 3")) == (422, "illegal_move")
    assert len(run_sql(app, "SELECT id FROM games")) == 1
    first, again = (player.post(f"{link}/pencil", cell="1 1", mark="unsafe", key="k") for _ in "12")
    assert (first.status_code, first.json["turn"]) == (201, 0)
    assert first.json["pencil"]["unsafe"] == [[1, 1]]
    assert again.json == first.json


def test_a_round_sees_every_step_and_closes_the_controls(app):
    teacher = Teacher(app)
    student = teacher.admit("Ada")
    teacher.open(game="escape", layout=HALL)
    view = student.begin()
    assert run_sql(app, "SELECT started_at FROM attempts") == [(None,)]
    post(student, view, "moves", move="right", check="on")
    student.play(view, "right")
    assert post(student, view, "walk", cell="0 0").json["turn"] == 5
    assert run_sql(app, "SELECT started_at FROM attempts")[0][0] is not None
    for act, code in (("pause", "round_paused"), ("end", "round_ended")):
        teacher.do(f"/rounds/{act}")
        for route, cell in (("walk", "2 0"), ("pencil", "3 3")):
            assert refusal(post(student, view, route, cell=cell, mark="safe")) == (409, code)
            assert refusal(student.get(f"/games/{view['id']}/walk?cell={cell}")) == (409, code)
        student.visit(f"/games/{view['id']}/walk?cell=2 0")
        assert "This walk costs" not in student.text
        assert not student.page.select(".mark-route")
