"""From the fields of a form, or the options of a command, to a board."""

from collections.abc import Mapping
from typing import Any

from webapp.engine import links
from webapp.engine.board import Board, Dealt, Drawn, seed_from_text, seeded
from webapp.engine.catalog import find_game
from webapp.engine.errors import BadBoard
from webapp.engine.grid import Size
from webapp.engine.protocol import Deal, Rules
from webapp.engine.text import quoted, read_number, tidy
from webapp.sentences import Listed, msg, paragraph

SIZE_FIELDS = ("width", "height", "gophers")
DEFAULT_DEAL: Deal = "fair"


def read_board(fields: Mapping[str, str], fresh_seed: bytes, *, fixed: bool = False) -> Board:
    """The board that `code`, or `game` with a `layout` or a size, asks for.

    `fresh_seed` serves when no seed is typed. Such a board waits for its first dig, unless `fixed`.
    """
    given = {name: text for name, text in fields.items() if text.strip()}
    if "code" in given or ("code" in fields and "game" not in given):
        return links.decode(fields["code"])
    # The home page's only box for pasting asks for a layout.
    if links.has_link(given.get("layout", "")):
        return links.decode(fields["layout"])
    game = find_game(given.get("game", ""))
    if "layout" in given or ("layout" in fields and not given.keys() & {"preset", *SIZE_FIELDS}):
        return Drawn(game.NAME, game.read_layout(fields["layout"]))
    size, deal = _read_size(game, given), _read_deal(game, given.get("deal", DEFAULT_DEAL))
    if "seed" in given:
        return seeded(game.NAME, size, deal, seed_from_text(given["seed"]))
    return (seeded if fixed else Dealt)(game.NAME, size, deal, fresh_seed)


def read_kind(given: Mapping[str, str]) -> tuple[str, str, Deal]:
    """A game, a preset and a deal, with the same defaults."""
    game = find_game(given.get("game", ""))
    return game.NAME, _read_preset(game, given), _read_deal(game, given.get("deal", DEFAULT_DEAL))


def _read_preset(game: Rules[Any], given: Mapping[str, str], *others: str) -> str:
    preset = tidy(given.get("preset", next(iter(game.PRESETS))))
    if preset not in (*game.PRESETS, *others):
        raise BadBoard(
            msg(
                "{game} has no preset called {text}. Choose one of these: {presets}.",
                game=game.TITLE,
                text=quoted(preset),
                presets=_preset_names(game),
            )
        )
    return preset


def _read_size(game: Rules[Any], given: Mapping[str, str]) -> Size:
    preset = _read_preset(game, given, "custom")
    if preset != "custom" and not given.keys() & SIZE_FIELDS:
        return game.PRESETS[preset]
    if not game.CUSTOM_SIZES:
        raise BadBoard(
            msg(
                "{game} has no custom sizes. Choose a preset ({presets}), or draw a board.",
                game=game.TITLE,
                presets=_preset_names(game),
            )
        )
    size = Size(*(_read_size_field(name, given) for name in SIZE_FIELDS))
    game.check_size(size)
    return size


def _preset_names(game: Rules[Any]) -> Listed:
    return Listed(tuple(game.PRESETS), "commas")


def _read_size_field(name: str, given: Mapping[str, str]) -> int:
    if name not in given:
        raise BadBoard(
            msg(
                "A custom board needs {fields}, and {field} is missing.",
                fields=Listed(SIZE_FIELDS),
                field=name,
            )
        )
    return read_number(name, given[name], BadBoard)


def _read_deal(game: Rules[Any], text: str) -> Deal:
    for deal in game.DEALS:
        if tidy(text) == deal:
            return deal
    problem = msg("{game} has no deal called {text}.", game=game.TITLE, text=quoted(text))
    raise BadBoard(paragraph(problem, msg("Choose {choices}.", choices=Listed(game.DEALS, "or"))))
