"""Choosing a board, on the home page and for a round, with scripts off."""

import pytest

from tests.classroom.school import Teacher
from tests.support.boards import STRIP, TUNNEL
from webapp.engine import links
from webapp.engine.catalog import GAMES
from webapp.solver import fair_v1, graded_v1, logic_v1

OWN_SIZE = {"gopher-width": "9", "gopher-height": "9", "gopher-gophers": "12"}
USUAL = {
    "game-gopher",
    *("gopher-preset-small", "gopher-deal-easy"),
    *("escape-preset-classic", "escape-deal-logic"),
}


def board_shown(player):
    return links.decode(player.page.select_one("#share-link")["value"])


def checked(player):
    return {radio["id"] for radio in player.page.select(".chooser [checked]")}


def above_the_fold(player, game):
    return [radio["value"] for radio in player.page.select(f".chooser > .for-{game} input")]


@pytest.fixture
def no_boards_of_twelve(monkeypatch):
    """The real dealers give up only after a long search."""
    for dealer in fair_v1, graded_v1:

        def refusing(*asked, deal=dealer.deal):
            *_, gophers, _opening, _draw = asked
            return None if gophers == 12 else deal(*asked)

        monkeypatch.setattr(dealer, "deal", refusing)


def test_a_newcomer_is_offered_easy_and_logic_first(player):
    player.visit("/")
    assert checked(player) == USUAL
    assert above_the_fold(player, "gopher") == ["easy", "tricky", "hard"]
    assert above_the_fold(player, "escape") == ["logic", "fair", "classic"]


@pytest.mark.both_databases
def test_each_games_last_choice_outlasts_other_play_and_comes_out_of_the_fold(player, pass_time):
    player.start(preset="expert", deal="classic")
    pass_time(1)
    player.start("escape", preset="small", deal="fair")
    for _ in range(12):
        pass_time(1)
        player.start(layout=STRIP)
    player.visit("/")
    assert checked(player) == {
        "game-escape",
        *("gopher-preset-expert", "gopher-deal-classic"),
        *("escape-preset-small", "escape-deal-fair"),
    }
    assert {"expert", "classic"} < set(above_the_fold(player, "gopher"))
    assert not player.page.select("#other-boards[open]")


def test_an_own_size_is_offered_again_and_gives_way_to_another_choice(player, pass_time):
    player.start(width=9, height=9, gophers=12, deal="easy")
    for chosen, size in (
        ({}, (9, 9, 12)),
        ({"gopher-gophers": "10"}, (9, 9, 10)),
        ({"gopher-preset": "medium"}, (16, 16, 40)),
    ):
        pass_time(1)
        player.visit("/")
        player.submit("Play", seed="oak", **chosen)
        assert board_shown(player).size == size


def test_the_next_student_at_a_computer_does_not_get_the_last_ones_choice(app, player, pass_time):
    code = Teacher(app).code
    for name in ("Ada", "Ben"):
        assert player.post("/join", code=code, name=name, keep=0).status_code < 300
        player.visit("/")
        assert checked(player) == USUAL
        player.start(preset="expert")
        player.visit("/")
        assert "gopher-preset-expert" in checked(player)
        pass_time(1)
    player.post(f"/classes/{code}/leave")
    player.visit("/")
    assert checked(player) == USUAL


def test_the_choice_goes_with_a_pass_and_does_not_stay_behind(player, friend):
    player.start(preset="expert")
    code = player.post("/me/pass").json["pass_code"]
    friend.post("/me/enter", pass_code=code)
    friend.visit("/")
    assert "gopher-preset-expert" in checked(friend)
    friend.post("/me/leave")
    friend.visit("/")
    assert checked(friend) == USUAL


@pytest.mark.parametrize(
    ("game", "deal"), [(name, deal) for name, rules in GAMES.items() for deal in rules.DEALS]
)
def test_a_level_is_dealt_named_kept_and_offered_again(player, game, deal):
    assert player.visit("/").select_one(f"[for={game}-deal-{deal}] span").text
    player.submit(
        "Play", game=game, seed="oak", **{f"{game}-preset": "small", f"{game}-deal": deal}
    )
    board = board_shown(player)
    assert (board.game, board.preset, board.deal) == (game, "small", deal)
    assert f"Small, 10 × 10 · {deal} " in player.page.h1.text
    assert player.page.select_one("#new-board [name=deal]")["value"] == deal
    player.post("/daily", game="gopher")
    player.visit("/")
    assert "Medium, 16 × 16 · fair deal" in player.page.select_one("#unfinished").text
    assert "Classic, 30 × 15 · logic level" in player.page.select_one("#daily").text
    assert {f"game-{game}", f"{game}-preset-small", f"{game}-deal-{deal}"} < checked(player)


def test_an_own_size_replaces_the_preset_of_its_own_game_only(player):
    player.visit("/")
    assert "It replaces the size ticked above." in player.text
    player.submit("Play", seed="Oak", **OWN_SIZE, **{"gopher-preset": "expert"})
    same = player.start(width=9, height=9, gophers=12, seed="oak", deal="easy")
    assert board_shown(player) == links.decode(same["link"])
    player.visit("/")
    player.submit("Play", game="escape", **OWN_SIZE, **{"escape-preset": "small"})
    assert board_shown(player).preset == "small"


@pytest.mark.parametrize("field", ["code", "layout"])
def test_a_link_opens_its_board_whichever_game_is_chosen(player, friend, field):
    link = friend.start("escape", layout=TUNNEL)["link"]
    player.visit("/")
    player.submit("Play", **{field: link})
    assert board_shown(player) == links.decode(link)


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ({"game": "escape", "layout": "\nT.X\n</textarea>\n..."}, "Line 3"),
        ({**OWN_SIZE, "gopher-gophers": "73", "gopher-deal": "hard", "seed": '"a"'}, "1 to 72"),
        ({"game": "escape", "escape-deal": "classic", "seed": "s" * 65}, "at most 64"),
        ({"code": "cut-off", "gopher-preset": "medium"}, "link"),
    ],
)
def test_a_refused_start_keeps_all_that_was_chosen(player, typed, cause):
    player.visit("/")
    player.submit("Play", **typed)
    assert cause in player.page.select_one("#play [role=alert]").text
    assert player.page.select_one("#other-boards[open]")
    assert typed.items() <= player.form_of("Play")[2].items()
    assert not player.page.select(".refusal button")


@pytest.mark.parametrize("seed", ["", "no board"])
@pytest.mark.parametrize(
    ("deal", "advice", "button", "dealt"),
    [
        ("hard", "Try 16 gophers.", "Use 16 gophers", ("hard", (9, 9, 16))),
        ("fair", "choose the classic deal", "Use the classic deal", ("classic", (9, 9, 12))),
    ],
)
def test_with_no_board_what_the_words_suggest_is_one_click_away(
    player, seed, deal, advice, button, dealt, no_boards_of_twelve
):
    player.visit("/")
    player.submit("Play", seed=seed, **OWN_SIZE, **{"gopher-deal": deal})
    if not seed:
        player.submit("Go", move="0 0")
    assert advice in player.text
    player.submit(button)
    board = board_shown(player)
    assert (board.deal, board.size) == dealt


def test_with_no_logic_board_the_fair_deal_is_one_click_away(player, monkeypatch):
    monkeypatch.setattr(logic_v1, "deal", lambda *_: None)
    player.visit("/")
    player.submit("Play", game="escape")
    assert "Choose the fair deal." in player.text
    player.submit("Use the fair deal")
    assert board_shown(player).deal == "fair"


def test_a_round_with_no_board_keeps_its_terms_for_the_alternative(app, no_boards_of_twelve):
    teacher = Teacher(app)
    teacher.visit(f"{teacher.host}/rounds")
    teacher.submit("Open the round", hints="1", **OWN_SIZE, **{"gopher-deal": "tricky"})
    assert "gopher-deal-tricky" in checked(teacher)
    teacher.submit("Use 16 gophers")
    assert "Custom, 9 × 9 · tricky level · hints allowed" in teacher.text
