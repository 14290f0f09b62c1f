"""The games that are swept: boards that nobody touched, and all past a host's retention period."""

from webapp.games.policy import Policy
from webapp.games.restarts import restarts
from webapp.games.tables import games, known_boards
from webapp.players.retention import sweep_of_leftovers, sweep_of_work

SWEEPS = (
    sweep_of_leftovers(
        games.c.session_id,
        games.c.mode == Policy.mode,
        games.c.status == "playing",
        games.c.turn == 0,
        ~games.c.assisted,
        ~games.c.practice,
        # Drawing a board is work, and so is a pencil mark, which takes no turn.
        games.c.deal.is_not(None),
        games.c.updated_at == games.c.created_at,
    ),
    sweep_of_work(games.c.session_id),
    sweep_of_work(known_boards.c.session_id),
    sweep_of_work(restarts.c.session_id),
)
