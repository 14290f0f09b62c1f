"""Help during a game: hints and odds. Either marks the game as assisted."""

from typing import NamedTuple

from webapp.coach.protocol import Hint, Odds
from webapp.engine import gopher
from webapp.errors import Refusal
from webapp.games import queries
from webapp.games.game import Game, get_game
from webapp.games.new_games import add_own
from webapp.games.solving import hint_for, odds_for
from webapp.infra.solver_pool import SolversBusy
from webapp.players import limits
from webapp.players.player import Player
from webapp.players.transactions import writing
from webapp.sentences import Text, msg


class Help(NamedTuple):
    hint: Hint | None = None
    odds: Odds | None = None
    problem: Text | None = None
    """Why some of it is missing."""


def give_hint(player: Player, game: Game, key: str | None) -> tuple[str, Hint]:
    """With the game's id, since a shared board becomes the player's own game."""
    _check_allowed(game)
    hint = hint_for(player, game.name, game.view)
    return _note_help(player, game, key, assisted=True), hint


def show_odds(player: Player, game: Game, key: str | None) -> tuple[str, Odds]:
    _check_allowed(game)
    odds = odds_for(player, game.name, game.view)
    return _note_help(player, game, key, assisted=True, shows_odds=True), odds


def hide_odds(player: Player, game: Game) -> str:
    if game.id is None:
        raise Refusal(msg("A shared board shows no odds, so there are none to switch off."))
    with writing(player) as tx:
        row = get_game(tx, player.id, game.id, lock=True).row
        if row and row.shows_odds and row.status == "playing":
            queries.change(tx, row, shows_odds=False)
    return game.id


def help_on_page(player: Player, game: Game, *, with_hint: bool) -> Help:
    """Only a post can mark a game as assisted, so no address alone gives any help."""
    if not (game.row and game.row.assisted) or game.why_no_hints():
        return Help()
    hint = None
    try:
        hint = hint_for(player, game.name, game.view) if with_hint else None
        return Help(hint, odds_for(player, game.name, game.view) if game.row.shows_odds else None)
    except Refusal as refusal:
        return Help(hint, problem=refusal.message)
    except SolversBusy:
        return Help(
            hint, problem=msg("The coach is busy with other boards. Try again in a moment.")
        )


def analyse(player: Player, view: gopher.GopherView) -> Odds:
    """The odds for a pasted map, which belongs to no game."""
    limits.spend_an_analysis(player)
    return odds_for(player, gopher.NAME, view)


def _check_allowed(game: Game) -> None:
    if refused := game.why_no_hints():
        raise refused


def _note_help(player: Player, seen: Game, key: str | None, **flags: bool) -> str:
    with writing(player) as tx:
        if seen.id is None:
            game = add_own(tx, player, seen.play, None, key)
        else:
            # The coach thought with no lock held, so the game or its policy may have changed.
            game = get_game(tx, player.id, seen.id, lock=True)
            _check_allowed(game)
        assert game.row is not None
        if game.row._replace(**flags) != game.row:  # type: ignore[arg-type]
            row = queries.change(tx, game.row, **flags)
            if not game.row.assisted:
                game.policy.on_help(tx, row)
    return game.row.id
