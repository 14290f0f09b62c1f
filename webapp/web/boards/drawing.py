"""Draws a view as a table, with its game's cell template."""

from collections.abc import Callable, Hashable, Sequence
from functools import lru_cache

from flask import current_app, render_template
from jinja2 import Environment
from markupsafe import Markup

from webapp.engine.board import Drawn
from webapp.engine.catalog import GAMES
from webapp.engine.playthrough import advance, begin, read_move
from webapp.engine.protocol import View
from webapp.sentences import Language, current_language
from webapp.web.boards.marks import Mark, Marks


def cell_id(x: int, y: int) -> str:
    """The id that tiles.html gives a cell's link."""
    return f"c-{x}-{y}"


def render_board(
    game: str,
    view: View,
    marks: Marks | None = None,
    *,
    cell_url: str | None = None,
    id: str = "board",
    focus: str = "",
    tab_first: bool = False,
) -> Markup:
    """With `cell_url`, each cell links to that page ("" for this one); without, it is a picture.

    `focus` is the id of a link to open the page on. That scrolls the frame to it with no script.
    `tab_first` gives that link tabindex 1, so that Tab leads on to a button that has it too.
    """
    draw, playable = _painter(game, marks or {}, cell_url), cell_url is not None
    rows = [
        Markup("".join([draw(x, y, tile) for x, tile in enumerate(tiles)]))
        for y, tiles in enumerate(view.tiles)
    ]
    table = render_template(
        "boards/board.html", game=game, view=view, rows=rows, playable=playable, id=id
    )
    if focus:
        link = f'id="{focus}"'
        table = table.replace(link, link + " autofocus" + ' tabindex="1"' * tab_first)
    return Markup(table)


def render_piece(
    game: str, view: View, columns: Sequence[int], rows: Sequence[int], marks: Marks
) -> Markup:
    """A picture of just these columns and rows, in this order, with no axes."""
    draw, tiles = _painter(game, marks, cell_url=None), view.tiles
    lines = ("".join([draw(x, y, tiles[y][x]) for x in columns]) for y in rows)
    body = Markup("".join(f"<tr>{line}</tr>" for line in lines))
    return Markup('<table class="board board-{}" translate="no">{}</table>').format(game, body)


def example_board(game: str, layout: str, *moves: str, id: str) -> Markup:
    """A picture for the rules. The engine plays it, so it cannot be wrong."""
    play = begin(Drawn(game, GAMES[game].read_layout(layout)))
    for move in moves:
        play = advance(play, read_move(play, move), now=0)
    return render_board(game, play.view(), id=id)


def changed_cells(game: str, before: View | None, after: View) -> dict[str, str]:
    """The markup of each cell that differs, by its link's id. With no `before`, of all."""
    draw = _painter(game, {}, cell_url="")
    old_rows = before.tiles if before else None
    return {
        cell_id(x, y): draw(x, y, tile)
        for y, tiles in enumerate(after.tiles)
        if old_rows is None or tiles != old_rows[y]
        for x, tile in enumerate(tiles)
        if old_rows is None or tile != old_rows[y][x]
    }


def render_tile(game: str, tile: Hashable) -> str:
    """A picture of one cell, with {0} and {1} in place of its x and y."""
    return _pattern(current_app.jinja_env, current_language(), game, tile, None, None)


def _painter(game: str, marks: Marks, cell_url: str | None) -> Callable[[int, int, Hashable], str]:
    jinja, language = current_app.jinja_env, current_language()
    by_place: dict[tuple[int, int], Mark] = {(x, y): mark for (x, y), mark in marks.items()}

    def draw(x: int, y: int, tile: Hashable) -> str:
        return _pattern(jinja, language, game, tile, by_place.get((x, y)), cell_url).format(x, y)

    return draw


@lru_cache(maxsize=2048)
def _pattern(
    jinja: Environment,
    _language: Language,
    game: str,
    tile: Hashable,
    mark: Mark | None,
    cell_url: str | None,
) -> str:
    """A cell with blanks for x and y. Jinja renders each kind of cell once, not each cell."""
    template = jinja.get_template(f"games/{game}/cell.html")
    html = template.render(tile=tile, mark=mark, cell_url=cell_url, x="\0", y="\1").strip()
    blanks = {"{": "{{", "}": "}}", "\0": "{0}", "\1": "{1}", "\n": ""}
    return html.translate(str.maketrans(blanks))
