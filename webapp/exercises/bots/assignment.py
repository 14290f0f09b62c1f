"""A bot in a class's assignment, which it plays from a student's seat as a browser would."""

from collections.abc import Callable
from typing import NamedTuple

from webapp.engine.catalog import GAMES
from webapp.engine.errors import IllegalMove, MalformedMove
from webapp.engine.protocol import Status
from webapp.errors import Refusal
from webapp.exercises.bots.bot import Bot, Fault
from webapp.exercises.bots.forfeits import losing_move
from webapp.exercises.bots.protocol import Sight
from webapp.exercises.bots.site import Json, Site, SiteError
from webapp.exercises.program import printable
from webapp.sentences import Text, msg

_BAD_MOVE = (MalformedMove.code, IllegalMove.code)
_SEAT_TAKEN = ("no_such_game", "no_such_class", "not_seated")
_MOST_FALSE_STARTS = 3
"""A bot that makes no move in its first few games would only throw the other boards away."""
_LONGEST_MOVE = 1000
"""Past the site's limit for a move, but within its limit for a request."""


class Tally(NamedTuple):
    """Of the whole assignment, with the games of earlier runs."""

    played: int
    won: int
    gambles: int | None
    """None while the site keeps them secret, or has not counted them."""
    moves: int


class Seat(NamedTuple):
    name: str
    class_code: str


def take_seat(site: Site, seat_code: str) -> Seat:
    # A seat code goes only to a site that answers as Burrow does.
    if "seats" not in site.get("/join"):
        raise site.not_burrow()
    seat = site.post("/join", seat_code=seat_code)
    return Seat(seat["name"], seat["code"])


class Assignment:
    def __init__(self, site: Site, seat: Seat, game: str, number: int | None) -> None:
        """With no number, it is the first unfinished assignment of this game."""
        self._site, self._game, self._name = site, game, seat.name
        listing = f"/classes/{seat.class_code}/assignments"
        terms = _choose(site.get(listing)["assignments"], game, number)
        self._path = f"{listing}/{terms['number']}"
        self.number: int = terms["number"]
        self.title = printable(terms["title"])
        self.boards: int = terms["boards"]
        self._played_before: int = terms["played"]
        self.url = site.url + self._path

    def play(self, bot: Bot, tell: Callable[[int, Status, Fault | None], None]) -> Text | None:
        """Plays until it is done, or else says why not. `tell` hears of each game as it ends."""
        number, has_moved = self._played_before, False
        try:
            while True:
                number += 1
                # This gives the unfinished game, if there is one.
                game = _Game(self._site, self._site.post(f"{self._path}/next"))
                start = game.turn
                fault = bot.play(game.sight, game.move)
                has_moved = has_moved or not fault or game.turn > start
                while game.sight.status == "playing":
                    game.move(losing_move(self._game, game.sight))
                tell(number, game.sight.status, fault)
                failed = 0 if has_moved else number - self._played_before
                if failed == _MOST_FALSE_STARTS and number < self.boards:
                    return msg(
                        "The bot made no move in {count} games in a row, so the run stops here to "
                        "save your other boards. Mend it without {option}, then run it again.",
                        count=failed,
                        option="--site",
                    )
        except SiteError as error:
            if error.code == "assignment_done":
                return None
            # With nothing played there are no figures to give, and it is just a refusal.
            if error.code == "assignment_closed" and (has_moved or number > 1):
                return error.message
            if error.code in _SEAT_TAKEN:
                taken = msg(
                    "The seat or its game is gone: a browser or another bot may have taken the "
                    "seat. Run the same command again to go on."
                )
                raise SiteError(taken) from None
            raise

    def tally(self) -> Tally:
        work = self._site.get(self._path)
        marks = [game["gambles"] for game in work["games"] if game["status"] != "playing"]
        # While shared boards are secret, only the leaderboard has the gambles.
        own = [row["gambles"] for row in work["leaderboard"] or () if row["name"] == self._name]
        gambles = next(iter(own), None) if None in marks else sum(marks)
        moves = sum(game["turn"] for game in work["games"])
        return Tally(work["played"], work["won"], gambles, moves)


class _Game:
    def __init__(self, site: Site, view: Json) -> None:
        self._site, self._view = site, view

    @property
    def sight(self) -> Sight:
        return Sight.of_json(self._view)

    @property
    def turn(self) -> int:
        return int(self._view["turn"])

    def move(self, text: str) -> Sight:
        path, turn = f"/games/{self._view['id']}", self.turn
        try:
            self._view = self._site.post(f"{path}/moves", move=text[:_LONGEST_MOVE], turn=turn)
        except SiteError as error:
            if error.code in _BAD_MOVE:
                raise Refusal(error.message, code=error.code) from None
            if error.code not in ("stale_turn", "game_over"):
                raise
            # The last move of an earlier run arrived late, or the site was restored from a backup.
            self._view = self._site.get(path)
        return self.sight


def _choose(assignments: list[Json], game: str, number: int | None) -> Json:
    title = GAMES[game].TITLE
    fitting = [one for one in assignments if one["game"] == game and one["boards"]]
    if number is None:
        fitting.sort(key=lambda one: one["number"])
        unfinished = [one for one in fitting if one["state"] in ("todo", "started")]
        # Once all is done, running the command again gives the latest one's result.
        if chosen := unfinished or fitting[-1:]:
            return chosen[0]
        raise SiteError(msg("This seat has no open assignment of {game} boards.", game=title))
    named = next((one for one in assignments if one["number"] == number), None)
    if named is None:
        raise SiteError(
            msg("This seat has no assignment {number}, or it is not open yet.", number=number)
        )
    if named in fitting:
        return named
    if named["boards"]:
        other = GAMES[named["game"]].TITLE
        raise SiteError(
            msg(
                "Assignment {number} is for {other}, not {game}.",
                number=number,
                other=other,
                game=title,
            )
        )
    raise SiteError(msg("Assignment {number} has no boards for a bot to play.", number=number))
