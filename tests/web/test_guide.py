"""The guided boards: played through their pages, and each claim held against every layout."""

from itertools import product

import pytest

from tests.support.sql import count_rows
from webapp.course.guides import GUIDES, position
from webapp.sentences import paragraph

STEPS = [(name, done) for name, guide in GUIDES.items() for done in range(len(guide.steps))]
WAYS = {"up": (0, -1), "down": (0, 1), "left": (-1, 0), "right": (1, 0)}


class Seen:
    """What follows from a text map, by trying every layout. It uses no solver."""

    def __init__(self, name, done):
        view = position(GUIDES[name], done).view()
        self.name, self.width, self.height = name, view.width, view.height
        self.at = {(x, y): s for y, row in enumerate(view.rows) for x, s in enumerate(row)}
        self.you = getattr(view, "position", None)
        self.total = getattr(view, "gophers", None)
        self.covered = {cell for cell, symbol in self.at.items() if symbol in "+F? "}
        self.numbers = [cell for cell, symbol in self.at.items() if symbol.isdigit()]

    def near(self, cell):
        x, y = cell
        if self.name == "escape":
            return {self.beside(cell, way) for way in WAYS}
        return {(x + i, y + j) for i in (-1, 0, 1) for j in (-1, 0, 1) if i or j} & set(self.at)

    def beside(self, cell, way):
        return (cell[0] + WAYS[way][0]) % self.width, (cell[1] + WAYS[way][1]) % self.height

    def hazards_near(self, cell):
        return 4 - int(self.at[cell]) if self.name == "escape" else int(self.at[cell])

    def layouts(self, numbers):
        unknown = sorted(set().union(*map(self.near, numbers)) & self.covered)
        for bits in product((0, 1), repeat=len(unknown)):
            hazards = {cell for cell, bit in zip(unknown, bits, strict=True) if bit}
            if all(len(self.near(one) & hazards) == self.hazards_near(one) for one in numbers):
                yield hazards

    def unsafe(self, cell, numbers=None):
        return {cell in hazards for hazards in self.layouts(numbers or self.numbers)} == {True}

    def safe(self, cell):
        touched = any(cell in self.near(number) for number in self.numbers)
        fits = {cell in hazards for hazards in self.layouts(self.numbers)}
        return cell not in self.covered or (touched and fits == {False})

    def flags_near(self, cell):
        return sum(self.at[one] == "F" and self.unsafe(one) for one in self.near(cell))

    def showing(self, symbol):
        (cell,) = [cell for cell in self.numbers if self.at[cell] == symbol]
        return cell


CLAIMS = {
    "A number counts the gophers around it. The 1 at {number} touches just one unexplored cell.": (
        lambda s, number: s.at[number] == "1" and len(s.near(number) & s.covered) == 1
    ),
    "So {cell} is a gopher. Press Flag, then tap it.": lambda s, cell: s.unsafe(cell),
    "The 1 at {number} already has its gopher.": (
        lambda s, number: s.at[number] == "1" and s.flags_near(number) == 1
    ),
    "So {cell} is safe. Press Dig, then tap it.": lambda s, cell: s.safe(cell),
    "The 2 at {number} needs one more gopher.": (
        lambda s, number: s.at[number] == "2" and s.flags_near(number) == 1
    ),
    "Your turn. Just one unexplored cell is safe.": (
        lambda s: sum(map(s.safe, s.covered)) == 1 == len(s.covered) - sum(map(s.unsafe, s.covered))
    ),
    "The 4 means that all four zones next to you are safe.": (
        lambda s: s.at[s.you] == "4" and all(map(s.safe, s.near(s.you)))
    ),
    "Step to {zone}.": lambda s, zone: zone in s.near(s.you) and s.safe(zone),
    "Safe, as you proved.": lambda s: s.you in s.near(s.showing("4")),
    "Your turn. The 1 means that just one zone next to you is safe.": (
        lambda s: s.at[s.you] == "1" and sum(map(s.unsafe, s.near(s.you))) == 3
    ),
    "You came from {zone}, so it is safe.": lambda s, zone: s.near(s.you) - s.covered == {zone},
    "That was a dead end. The 4 still shows safe ways on.": lambda s: (
        all(map(s.unsafe, s.near(s.showing("1")) & s.covered))
        and sum(map(s.safe, s.near(s.showing("4")) & s.covered)) > 1
    ),
    "Another 4. The edges join up, so {zone} is next to you.": lambda s, zone: (
        s.at[s.you] == "4" and zone in s.near(s.you) and zone[0] > s.you[0] + 1
    ),
    "Step left, across the edge.": lambda s: s.you[0] == 0,
}
NO_CLAIM = {
    "Gophers sleep under this lawn. Dig everywhere else.",
    "Tap {cell} to dig.",
    "Press Dig, then tap the safe cell.",
    "Find the exit. Some zones in the dark are unsafe.",
    "Press Check before you step.",
    "Check again.",
    "Find the safe zone, and step to it.",
}


@pytest.mark.parametrize(("name", "done"), STEPS)
def test_every_claim_is_true_and_every_move_but_the_opening_is_proved(name, done):
    step, seen = GUIDES[name].steps[done], Seen(name, done)
    for sentence in paragraph(step.tells, step.asks, step.clue).sentences:
        if sentence.id not in NO_CLAIM:
            assert CLAIMS[sentence.id](seen, **dict(sentence.arguments)), sentence.id
    verb, *place = step.move.split()
    if verb in WAYS:
        assert seen.safe(seen.beside(seen.you, verb))
    elif place and done:
        cell = tuple(map(int, place))
        assert seen.unsafe(cell) if verb == "flag" else seen.safe(cell)
        # The number that is pointed at, with the flags before it, is reason enough.
        number = dict((step.clue or step.tells).arguments)["number"]
        assert {one for one in seen.near(number) if seen.at[one] == "+"} == {cell}


def line(player):
    return " ".join(player.page.select_one("#line").text.split())


def tap_letter(player, letter):
    (tag,) = [tag for tag in player.page.select("#board .letter") if tag.text == letter]
    player.visit(tag.parent["href"])


def take_tool(player, tool):
    player.visit(player.page.select_one(f"#{tool}")["formaction"])
    assert [tag["id"] for tag in player.page.select("[aria-pressed=true]")] == [tool]


def test_a_newcomer_wins_gopher_hunt_and_is_led_to_a_lesson_with_nothing_stored(app, player):
    player.visit("/")
    player.follow("main .primary")
    tap_letter(player, "A")
    for tool in ("flag", "dig", "flag"):
        take_tool(player, tool)
        tap_letter(player, "B")
    assert not player.page.select("#board .letter")
    take_tool(player, "dig")
    player.follow("#c-2-3")
    assert "You win!" in line(player) and player.page.select("#board .flag")
    assert position(GUIDES["gopher"], 5).status == "won"
    assert (count_rows(app, "sessions"), count_rows(app, "games")) == (0, 0)
    player.follow("main .primary")
    assert (player.response.status_code, player.response.request.path) == (
        200,
        "/learn/full-number",
    )


def test_escape_is_won_by_taps_and_buttons_and_offers_a_logic_board(player):
    player.visit("/try/escape")
    player.submit("Check")
    tap_letter(player, "A")
    player.follow("#board .player a")
    for button in ("Left", "Left", "Check"):
        player.submit(button)
    tap_letter(player, "A")
    assert "You win!" in line(player) and player.page.select("#board .player.exit")
    player.submit("Play a whole board")
    assert "logic level" in player.page.h1.text


@pytest.mark.parametrize(
    ("path", "wrong", "shown", "right"),
    [("/try/gopher/4", "3-3", ".hit", "2-3"), ("/try/escape/3", "3-2", ".player.unsafe", "1-2")],
)
def test_a_mishap_is_shown_then_undone_with_a_clue(player, path, wrong, shown, right):
    before = player.visit(path).select_one("#board").text
    player.follow(f"#c-{wrong}")
    assert len(player.page.select(f"#board {shown}")) == 1
    assert not player.page.select("#board .gopher, #board .rock.unsafe")
    player.follow("main .primary")
    assert player.page.select_one("#board").text.replace("A", "") == before
    assert player.page.select("#board .letter")
    player.follow(f"#c-{right}")
    assert player.response.request.path != path


@pytest.mark.parametrize("name", GUIDES)
@pytest.mark.parametrize("query", ["at=0,1", "move=%3Cb%3E", "move=", "move=bomb", "missed=9+9"])
def test_any_other_move_leaves_the_step_as_it_was(player, name, query):
    before = player.visit(f"/try/{name}/1").select_one("#board")
    assert player.visit(f"/try/{name}/1?{query}").select_one("#board") == before
    assert line(player).startswith("Not that move")


def test_the_tool_stays_as_it_was_set_just_as_in_a_game(player):
    player.visit("/try/gopher/1/flag")
    tap_letter(player, "B")
    tap_letter(player, "B")
    assert line(player).startswith("Not that move") and "Press Dig" in line(player)
    assert len(player.page.select("#board .flag")) == 1


def test_any_dig_that_opens_the_same_cells_will_do(player):
    assert player.visit("/try/gopher?at=4,0") == player.visit("/try/gopher/1")


@pytest.mark.parametrize("path", ["/try/chess", "/try/gopher/6", "/try/escape/1/flag"])
def test_there_are_no_other_steps(player, path):
    player.visit(path)
    assert player.response.status_code == 404


def test_the_home_page_leads_with_the_guide_until_a_lesson_is_begun(player):
    def main_buttons():
        return [tag.text for tag in player.visit("/").select("main .primary")]

    assert main_buttons() == ["First steps in Gopher Hunt"]
    player.post("/learn/full-number/puzzles")
    assert main_buttons() == ["Continue: A full number"]
