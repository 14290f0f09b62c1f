"""Boards and short cuts for tests of the coach's pages."""

import random
from copy import copy

from webapp.engine import links
from webapp.engine.board import layout_of
from webapp.engine.grid import around, split_rows

RIDGE = "*.....\n..*.*.\n.*...*\n......\nS....."
"""It opens with deductions to make, below a top row that no number touches."""

LOOK_ALIKES = {
    "gopher": ("*.\n..\n..\nS.", ".*\n..\n..\nS."),
    "escape": ("T#...\n.....\n..X..\n.....", "T....\n#....\n.....\n..X.."),
}
"""Pairs of layouts that show the same at the start, and in Escape after a check."""


def hint_url(view):
    return f"/games/{view['id']}/hint"


def marked(page, kind):
    """The cells with this mark, as "x y"."""
    cells = page.select(f"#board td.mark-{kind} > *")
    return [cell["aria-label"].partition(",")[0] for cell in cells]


def follow_hints(player, view):
    while view["status"] == "playing":
        view = player.play(view, player.post(hint_url(view)).json["move"])
    return view


def finish(player, view, *, win=True):
    """Ends a Gopher Hunt game unassisted, by dealing its link again to see the layout."""
    layout = layout_of(links.decode(view["link"]))
    for index, symbol in enumerate(layout.cells):
        y, x = divmod(index, layout.width)
        if view["status"] == "playing" and view["rows"][y][x] == "+" and (symbol != "*") == win:
            view = player.play(view, f"{x} {y}")
    assert view["status"] == ("won" if win else "lost")
    return view


def open_round(host, student, **fields):
    """The host's URL, and the student's game in a new class's first round."""
    made = host.post("/classes", name="Year 7").json
    assert student.post("/join", code=made["code"], name="Ada").status_code == 201
    assert host.post(f"{made['host_url']}/rounds", game="gopher", **fields).status_code < 300
    return made["host_url"], student.post(f"/classes/{made['code']}/play").json


def lattice(side=30):
    """A layout, the digs that leave it too tangled to count, and the map after them."""
    chance, count = random.Random(1), side * side
    digs = [y * side + x for y in range(1, side, 2) for x in range(1, side, 2)]
    gophers = {index for index in range(count) if index not in digs and chance.random() < 0.4}
    counts = {index: len(gophers.intersection(around(index, side, side))) for index in digs}
    shown = {index: count for index, count in counts.items() if count}
    layout = "".join("*" if index in gophers else "." for index in range(count))
    cells = "".join(str(shown.get(index, "+")) for index in range(count))
    moves = [f"{index % side} {index // side}" for index in shown]
    return "\n".join(split_rows(layout, side)), moves, "\n".join(split_rows(cells, side))


def heard(part):
    """What a screen reader says of this part of a page."""
    return _words(part, "[aria-hidden]")


def seen(part):
    """What the eye can read there, at one step or another."""
    return _words(part, ".visually-hidden, table, .pager")


def _words(part, left_out):
    part = copy(part)
    for tag in part.select(left_out):
        tag.decompose()
    return " ".join(part.get_text().split())
