"""Choosing a board, on the home page and for a round, with scripts off."""

import pytest

from tests.classroom.school import Teacher
from tests.support.boards import TUNNEL
from webapp.engine import gopher, links
from webapp.engine.catalog import GAMES
from webapp.engine.errors import NoFairBoard
from webapp.sentences import msg

OWN_SIZE = {"gopher-width": "9", "gopher-height": "9", "gopher-gophers": "12"}


def board_shown(player):
    return links.decode(player.page.select_one("#share-link")["value"])


def checked(player):
    return [radio["id"] for radio in player.page.select(".chooser [checked]")]


@pytest.fixture
def only_classic_deals(monkeypatch):
    """The real dealers give up only after a long search."""
    deal = gopher.deal

    def refusing(size, kind, opening, stream):
        if opening and kind != "classic":
            raise NoFairBoard(msg("No board was found."))
        return deal(size, kind, opening, stream)

    monkeypatch.setattr(gopher, "deal", refusing)


def test_a_newcomer_is_offered_easy_and_logic_first(player):
    player.visit("/")
    assert checked(player) == [
        "game-gopher",
        *("gopher-preset-small", "gopher-deal-easy"),
        *("escape-preset-classic", "escape-deal-logic"),
    ]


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
    assert {f"game-{game}", f"{game}-preset-small", f"{game}-deal-{deal}"} < set(checked(player))


def test_an_own_size_replaces_the_preset_of_its_own_game_only(player):
    player.visit("/")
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
def test_with_no_board_a_looser_deal_is_one_click_away(player, seed, only_classic_deals):
    player.visit("/")
    player.submit("Play", seed=seed, **OWN_SIZE, **{"gopher-deal": "hard"})
    if not seed:
        player.submit("Go", move="0 0")
    for button in ("Use the fair deal", "Use the classic deal"):
        assert "No board was found" in player.text
        player.submit(button)
    board = board_shown(player)
    assert (board.deal, board.size) == ("classic", (9, 9, 12))


def test_a_round_with_no_board_keeps_its_terms_for_the_looser_deal(app, only_classic_deals):
    teacher = Teacher(app)
    teacher.visit(teacher.host)
    teacher.submit("Open the round", hints="1", **OWN_SIZE, **{"gopher-deal": "tricky"})
    assert "gopher-deal-tricky" in checked(teacher)
    teacher.submit("Use the fair deal")
    teacher.submit("Use the classic deal")
    assert "Custom, 9 × 9 · classic deal · hints allowed" in teacher.text
