"""Visits to a challenge's pages in every state."""

from unittest.mock import patch

from tests.challenges.friends import RISKY_WIN, entrant, entries, make, rematch
from tests.classroom.school import LESSON, LOSING, WINNING
from tests.support.player import Player
from webapp.games import marks
from webapp.infra.solver_pool import SolversBusy


def visit_challenges(app):
    def look(player, *urls):
        for url in urls:
            player.visit(url)
            player.get(url)

    def look_around(player):
        look(player, path, f"{path}/race", f"/games/{player.view['id']}", "/", "/history")

    maker, stranger = Player(app), Player(app)
    won = maker.play(maker.start(layout=LESSON), *RISKY_WIN)
    look(maker, "/challenges", f"/games/{won['id']}", "/c/zztoken")
    for board in ({"game_id": won["id"]}, {"game": "gopher", "layout": "zz"}):
        maker.client.post("/challenges", data={"name": "", **board})
    look(stranger, make(maker, "Zzada", game="escape"))
    for page in ("c/zztoken", "daily", "history"):
        stranger.client.post("/games", data={"code": f"http://zz/{page}"})
    path = make(maker, "Zzada", game_id=won["id"])
    look(stranger, path, f"{path}/compare", f"{path}/manage")
    stranger.client.post(f"{path}/play", data={"name": "Zzada"})

    going, left = entrant(app, path, "Zzbo", WINNING[0]), entrant(app, path, "Zzcy")
    lost, rude = entrant(app, path, "Zzdi", WINNING[0], LOSING), entrant(app, path, "Zzed")
    going.post(f"/games/{going.view['id']}/hint")
    left.post(f"/games/{left.view['id']}/delete")
    table = entries(lost, path)
    look(maker, f"{path}/manage", table["Zzdi"]["replay"])
    look(lost, *(f"{path}/compare?b={entry['id']}" for entry in table.values()))
    maker.post(f"{path}/entries/{table['Zzed']['id']}/remove")
    for player in (going, left, lost, rude):
        look_around(player)
    with patch.object(marks, "review", side_effect=SolversBusy):
        entrant(app, path, "Zzfay", *WINNING)
        look(lost, path)
    look(lost, rematch(lost, path))
    look_around(lost)
    look(maker, f"{path}/manage")
    maker.post(f"{path}/delete")
    look_around(going)
