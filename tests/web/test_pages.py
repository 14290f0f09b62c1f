"""What the pages show, and what they must not."""

import pytest

from tests.support.boards import CORNER, STRIP, TUNNEL
from webapp.engine.catalog import GAMES


def show(player, view, query=""):
    return player.visit(f"/games/{view['id']}{query}")


def label(page, x, y):
    return page.select_one(f"#c-{x}-{y}")["aria-label"]


def test_the_home_page_lists_unfinished_games_and_says_how_long_they_last(player):
    going = player.start("escape", layout=TUNNEL)
    player.play(player.start(layout=CORNER), "0 0")
    page = player.visit("/")
    assert [a["href"] for a in page.select("#unfinished li a")] == [f"/games/{going['id']}"]
    player.follow("footer nav a")
    assert "until you delete them" in player.text


@pytest.mark.parametrize(
    ("place", "names"),
    [("header", ["Play", "Learn", "Teach"]), ("footer", ["You", "Rules", "Analyse", "Privacy"])],
)
def test_every_link_of_the_frame_leads_to_its_page(player, place, names):
    links = player.visit("/").select(f"{place} nav a")
    assert [link.text for link in links] == names
    for link in links:
        page = player.visit(link["href"])
        assert player.response.status_code == 200
        assert page.select_one(f"{place} [aria-current]").text == link.text
        assert page.select_one("header a[href='/join']").text == "Join a class"


def test_a_games_folds_are_shut_until_a_move_is_typed(player):
    def open_folds():
        return [fold.summary.text for fold in player.page.select("details[open]")]

    show(player, player.start(layout=STRIP))
    assert open_folds() == []
    for move in ("nonsense", "0 1"):
        player.submit("Go", move=move)
        assert not player.page.select_one("#move").find_parent("details")
    player.follow("#c-4-1")
    player.submit("Dig")
    assert player.page.select("details:not([open]) #move")


@pytest.mark.parametrize("game", GAMES)
def test_the_rules_are_illustrated_up_to_a_win(player, game):
    page = player.visit(f"/rules/{game}")
    boards = page.select(".lessons table")
    assert len({str(board.tbody) for board in boards}) == 4
    assert boards[-1].select(".gopher, .player.exit")
    assert not boards[-1].select(".hit")
    assert page.select(".legend li")


def test_the_board_has_labelled_axes_and_a_link_in_each_cell(player):
    board = show(player, player.start(layout=STRIP)).select_one("table#board")
    assert [th.text for th in board.select("[scope=col]")] == list("01234")
    assert [th.text for th in board.select("[scope=row]")] == list("012")
    assert [td.a["id"] for td in board.select("tbody td")] == [
        f"c-{x}-{y}" for y in range(3) for x in range(5)
    ]


@pytest.mark.parametrize(
    ("game", "layouts", "moves"),
    [
        ("gopher", ("*..\n...\n...", "...\n...\n..*"), ("1 1", "flag 0 0")),
        ("escape", ("T#..\n..X.\n....\n...+", "T...\n#...\n..+.\n.X#."), ("check", "left")),
    ],
)
def test_games_that_look_alike_have_the_same_markup(player, game, layouts, moves):
    views = [player.play(player.start(game, layout=layout), *moves) for layout in layouts]
    for query in ("", "?at=0,0", "?at=2,2"):
        one, other = (show(player, view, query) for view in views)
        assert str(one.select_one("#board")) == str(other.select_one("#board"))
        offers, other_offers = (str(page.select("#selection button")) for page in (one, other))
        assert offers.replace(views[0]["id"], views[1]["id"]) == other_offers


def test_escape_tells_what_its_symbols_hide(player):
    view = player.play(player.start("escape", layout=TUNNEL), "down", "check", "bomb")
    page = show(player, view)
    assert label(page, 0, 1) == "0 1, you are here, unsafe, 4 of 4 neighbours safe"
    assert label(page, 1, 1) == "1 1, safe, extra life, bombed, one step right"
    page = show(player, player.play(view, "right", "right"))
    assert "extra life collected" in label(page, 1, 1)
    assert page.select_one(".unsafe.checked").text == "4"


def test_a_class_round_offers_no_link_layout_or_other_board(player, friend):
    hosted = friend.post("/classes", name="Year 8").json
    friend.post(hosted["host_url"] + "/rounds", game="gopher", layout=STRIP)
    player.post("/join", code=hosted["code"], name="Ada")
    view = player.post(f"/classes/{hosted['code']}/play").json
    page = show(player, player.play(view, "0 0"))
    assert "You lose" in player.text
    assert not page.select("#board .gopher, #share-link, #result-line, form[action='/games']")
    assert "/b/" not in player.response.text


def test_the_page_shows_the_servers_clock(player, pass_time):
    view = player.play(player.start(layout=STRIP), "2 1")
    pass_time(83_000)
    assert show(player, view).select_one("[data-fact=clock]").text == "1:23"
    player.play(view, "0 1", "4 1")
    pass_time(60_000)
    line = show(player, view).select_one("#result-line")["value"]
    assert line.startswith("Won in 1:23 and 3 moves")
    assert line.endswith(view["link"])


def test_share_gives_a_short_link_with_a_qr_code_and_a_preview(player, friend):
    page = show(player, player.start(preset="expert", seed="oak"))
    link = page.select_one("input#share-link[readonly]")["value"]
    assert len(link) < 70
    assert page.select_one("#share svg.qr")
    shared = friend.visit(link)
    assert shared.select_one("#board") == page.select_one("#board")
    preview = {tag["property"]: tag["content"] for tag in shared.select("meta[property]")}
    assert preview["og:title"] == "Gopher Hunt: Expert, 30 × 16"
    assert "99 gophers" in preview["og:description"]


def test_a_long_link_offers_a_download_in_place_of_the_qr_code(player):
    layout = "\n".join(
        "".join("*" if pow(3, y * 60 + x, 7919) % 3 == 0 else "." for x in range(60))
        for y in range(60)
    )
    page = show(player, player.start(layout=layout))
    assert len(page.select_one("#share-link")["value"]) > 300
    assert not page.select(".qr")
    assert player.client.get(page.select_one("#share a[download]")["href"]).text == layout + "\n"


def test_a_cut_off_link_gets_help_and_no_board(player):
    link = player.start("escape")["link"]
    page = player.visit(link[:-3])
    assert player.response.status_code == 404
    assert not page.select("#board")
    player.submit("Open the board", code=link[:-1])
    assert player.page.select_one("#other-boards[open] #code")["value"] == link[:-1]
    player.submit("Play", code=f" {link} ")
    assert player.page.select_one("#share-link")["value"] == link


def test_an_error_page_matches_the_site(player):
    page = player.visit("/nowhere")
    assert page.select_one("header nav")
    assert "no page at this address" in page.select_one("[role=alert]").text
    assert "Set-Cookie" not in player.response.headers
