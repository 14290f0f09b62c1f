import pytest

from tests.engine.driving import start
from webapp.engine import gopher, links
from webapp.engine.catalog import GAMES
from webapp.engine.errors import BadBoard, BadLink
from webapp.engine.playthrough import read_move
from webapp.engine.text import whole_number

BOARDS = {"gopher": ["S..*", ".*..", "...."], "escape": ["T..#", ".#+.", "...X"]}
MAP = ["01++", "02++", "01++"]


def joined(separator, line="{}", end="\n"):
    return lambda rows: "".join(line.format(separator.join(row)) + end for row in rows)


FORMS = {
    "crlf": joined("", end="\r\n"),
    "cr": joined("", end="\r"),
    "mark": lambda rows: "\ufeff" + "\n".join(rows),
    "blank lines": lambda rows: "\n \n" + "\n".join(rows) + "\n\n\t\n",
    "double spaced": joined("", "|{}|", end="\n\n"),
    "indented": joined("", "\t  {}  "),
    "bars": joined("", "|{}|"),
    "table": joined(" | ", "| {} |"),
    "spaces": joined(" "),
    "no-break spaces": joined("\u00a0"),
    "tabs": joined("\t"),
    "commas": joined(", "),
    "semicolons": joined(";", ";{};;"),
    "quoted": joined('","', '"{}"'),
    "named separator": lambda rows: "sep=;\n" + joined(";")(rows),
    "lower case": lambda rows: "\n".join(rows).lower(),
    "code fence": lambda rows: "\n".join(["```", *rows, "```"]),
    "ellipsis": lambda rows: "\n".join(rows).replace("...", "…"),
}


@pytest.mark.parametrize("form", FORMS)
def test_pasted_forms_mean_the_same(form):
    for name, rows in BOARDS.items():
        assert list(GAMES[name].read_layout(FORMS[form](rows)).rows) == rows
    assert list(gopher.read_map(FORMS[form](MAP), 2).rows) == MAP


@pytest.mark.parametrize(
    "text",
    [
        "3 4",
        "3,4",
        "3, 4",
        "(3, 4)",
        "３ ４",
        "（３，４）",
        "  DIG\t3   4 ",
        "Dig (3,4)",
        "3\u00a04",
    ],
)
def test_typed_cells(text):
    assert str(read_move(start("gopher"), text)) == "dig 3 4"


def test_typed_actions():
    moves = [str(read_move(start("escape"), text)) for text in [*"wAsDcB", " Up ", "ｃｈｅｃｋ"]]
    assert moves == ["up", "left", "down", "right", "check", "bomb", "up", "check"]


@pytest.mark.parametrize("game", GAMES)
def test_seeds_ignore_case_and_outer_spaces(game):
    assert start(game, seed=" ÉCOLE 7b ") == start(game, seed="e\u0301cole 7B")
    assert start(game, seed="école 7b").layout != start(game, seed="école 7c").layout


@pytest.mark.parametrize("character", "a…🦉")
def test_a_seed_has_up_to_64_characters(character):
    assert start("escape", seed=character * 64).code
    with pytest.raises(BadBoard, match="64"):
        start("escape", seed=character * 65)


def test_a_count_may_have_a_thousands_separator():
    assert [whole_number(text) for text in ("2,000", "2,5", "0,500")] == [2000, None, None]


@pytest.mark.parametrize("form", ["“{}”", "`{}`", "**{}**", "{}。"])
def test_a_link_may_come_in_a_chats_punctuation(form):
    play = start("escape", seed="clover")
    assert links.decode(form.format(f"http://burrow.test/b/{play.code}")) == play.board


def test_a_games_own_address_is_not_called_a_damaged_link():
    with pytest.raises(BadLink, match="Share"):
        links.decode("http://burrow.test/games/82b345a992b505d7")


def test_g_is_a_gopher_too():
    assert gopher.read_layout("Gg\n*.").cells == "***."


@pytest.mark.parametrize(
    ("game", "rows", "cause"),
    [
        ("gopher", " / ", "no board"),
        ("gopher", "/..*/..", "Line 3 has 2 cells, but line 2 has 3"),
        ("gopher", "..*/.?.", "Line 2 has an unknown symbol, “[?]”"),
        ("gopher", ".,,*/.,.", "Line 1 has an empty cell"),
        ("gopher", "S*/S.", "Line 2 has one start"),
        ("gopher", "../..", "at least one"),
        ("gopher", "**/**", "at least one empty"),
        ("gopher", "*/.", "2 to 100 wide"),
        ("gopher", "*.", "2 to 100 high"),
        ("gopher", "*./" * 101, "2 to 100 high"),
        ("gopher", ("*" + "." * 100 + "/") * 2, "2 to 100 wide"),
        ("gopher", "." * 100_001, "too long"),
        ("escape", "T.X/.../..X", "Line 3 has one exit"),
        ("escape", "T.X/T../...", "Line 2 has one start"),
        ("escape", "T../.../...", "the exit"),
        ("escape", "X../.../...", "the start"),
        ("escape", "TX++/++++/++++", "Line 3 .* at most 9"),
        ("escape", "TX/../..", "3 to 30 wide"),
        ("escape", "TX" + "." * 29 + ("/" + "." * 31) * 2, "3 to 30 wide"),
        ("escape", "TX./...", "3 to 20 high"),
        ("escape", "TX." + "/..." * 20, "3 to 20 high"),
    ],
    ids=lambda value: value[:20],
)
def test_a_bad_layout_names_the_line_and_the_cause(game, rows, cause):
    with pytest.raises(BadBoard, match=cause):
        GAMES[game].read_layout(rows.replace("/", "\n"))


def test_a_map_ignores_text_outside_the_bars_and_the_players_marks():
    view = gopher.read_map("Help!\n   012\n0 |1Fx| here\n1 |G!+|\nTurn 3", 1)
    assert view.rows == ("1++", "+++")


@pytest.mark.parametrize(
    ("text", "gophers", "cause"),
    [
        ("|1+|\n|++", 1, "Line 2 has only one bar"),
        ("|1+|\n|9+|", 1, "Line 2 has an unknown symbol"),
        ("|1+|\n|++|", 4, "cannot hide"),
        ("|1+|\n|++|", -1, "cannot hide"),
        ("|++|\n|++|\nTurn 0\n> 0 0\n|1+|\n|++|", 1, "Line 5 starts a second map"),
    ],
)
def test_a_bad_map_names_the_cause(text, gophers, cause):
    with pytest.raises(BadBoard, match=cause):
        gopher.read_map(text, gophers)
