"""A small site as each released schema stored it, with the answers that it gave then.

Every later version must open these and give the same answers, so never change one. To add the
files for a new schema: python -m tests.support.released
"""

import json
import sqlite3
import tempfile
from contextlib import closing
from pathlib import Path
from urllib.parse import urlsplit

from tests.classroom.assignments.set_work import in_days
from tests.classroom.pupils import HintFollower
from tests.support import learning
from tests.support.boards import CORNER, STRIP, TUNNEL
from tests.support.player import Player
from webapp import create_app
from webapp.infra import clock
from webapp.infra.settings import Settings

DATA = Path(__file__).parents[1] / "data"
VERSIONS = sorted(path.stem.removeprefix("site_") for path in DATA.glob("site_*.sql"))


def load_site(version, folder):
    folder.mkdir()
    with closing(sqlite3.connect(folder / "burrow.sqlite3")) as database:
        database.executescript((DATA / f"site_{version}.sql").read_text("utf-8"))


def check_site(version, make_app, monkeypatch):
    then = json.loads((DATA / f"site_{version}.json").read_text("utf-8"))
    # Before the app starts, or its untouched boards would be swept and its rounds ended.
    monkeypatch.setattr(clock, "now", lambda: then["now"])
    app = make_app()
    for visitor in then["visitors"]:
        player = Player(app)
        player.client.set_cookie("burrow", visitor["cookie"])
        for path, answer in visitor["answers"].items():
            old, new = map(_without_corrected_figures, (answer, player.get(path).json))
            # Nothing expires by default.
            old |= dict.fromkeys(old.keys() & {"kept_days", "expires_at"})
            assert _still_given(old, new) == old, path
        for path, move in visitor["next_moves"].items():
            turn = player.post(f"{path}/moves", move=move).json["turn"]
            assert turn == visitor["answers"][path]["turn"] + 1


def _without_corrected_figures(answer):
    """Less the figures that the two test_scores.py hold, which the first schemas' code got wrong.

    A class's progress counted the starting position, and accuracy gave credit for luck.
    Rounds had a field `homework`.
    """
    if isinstance(answer, list):
        return list(map(_without_corrected_figures, answer))
    if not isinstance(answer, dict):
        return answer
    dropped = ("progress", "explored") if answer.keys() & {"attempt", "place"} else ()
    if "skills" in answer:
        dropped += ("accuracy", "skills")
    if "phase" in answer:
        dropped += ("homework",)
    return {k: _without_corrected_figures(v) for k, v in answer.items() if k not in dropped}


def _still_given(old, new):
    """The new answer without the fields that it has gained."""
    if isinstance(old, dict) and isinstance(new, dict):
        return {key: _still_given(old[key], new[key]) for key in old if key in new}
    if isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        return list(map(_still_given, old, new))
    return new


def _play_alone(player):
    going = {
        "5 5": player.play(player.start(), "flag 0 0"),
        "unflag 0 0": player.play(player.start(preset="medium"), "flag 0 0", "15 15"),
        "check": player.play(player.start("escape", preset="small", seed="old"), "bomb", "check"),
    }
    won = player.play(player.start(layout=CORNER), "flag 1 0", "0 0")
    lost = player.play(player.start("escape", layout=TUNNEL), *["down", "up"] * 2, "down")
    paths = [f"/games/{view['id']}" for view in (*going.values(), won, lost)]
    return [*paths, "/history", "/daily"], dict(zip(paths, going, strict=False))


def _hold_a_lesson(teacher, student):
    hosted = teacher.post("/classes", name="Class 7B").json
    host, seat, games = hosted["host_url"], f"/classes/{hosted['code']}", []
    student.post("/join", code=hosted["code"], name="Zoë 李")
    for board, moves in (
        ({"game": "gopher", "layout": STRIP}, ["0 1", "0 0"]),
        ({"game": "escape", "layout": TUNNEL}, ["right"]),
    ):
        teacher.post(f"{host}/rounds", **board)
        games.append(f"/games/{student.play(student.post(f'{seat}/play').json, *moves)['id']}")
    hosts_paths = ["/classes", host, f"{host}/students", f"{host}/results"]
    return (hosts_paths, {}), ([seat, *games], {games[-1]: "right"})


def _set_work_and_ask(teacher, student):
    hosted = teacher.post("/classes", name="Class 8A").json
    host, seat = hosted["host_url"], f"/classes/{hosted['code']}"
    student.post("/join", code=hosted["code"], name="Íñigo")
    teacher.post(f"{host}/settings", time_zone="Europe/Madrid")
    teacher.post(f"{host}/assignments", title="Ñandú", lesson=learning.FIRST)
    teacher.post(f"{host}/assignments", game="gopher", layout=STRIP, deadline=in_days(7))
    game = f"/games/{student.play(student.post(f'{seat}/assignments/2/next').json, '0 1')['id']}"
    (pupil,) = teacher.get(f"{host}/students").json["students"]
    teacher.post(f"{host}/assignments/2/students/{pupil['id']}/extend", deadline=in_days(9))
    asked = teacher.post(f"{host}/questions", lesson=learning.FIRST).json["question"]
    student.post(f"{seat}/question/answer", safe="{} {}".format(*asked["ask"][0]))
    teacher.post(f"{host}/questions/tally")
    hosts_paths = [f"{host}/assignments", f"{host}/markbook"]
    return (hosts_paths, {}), ([seat, f"{seat}/question", game], {game: "0 0"})


def _grade(teacher, student):
    """School ids, an order, a score from wins, and a check that is under way."""
    hosted = teacher.post("/classes", name="Class 9C").json
    host, seat = hosted["host_url"], f"/classes/{hosted['code']}"
    roster = "First name,Last name,Student ID\nAnn,Zorn,00412\nZoë,Abad,4102"
    first = teacher.post(f"{host}/students", roster=roster, sort_by="surname").json["students"][0]
    student.post("/join", seat_code=first["seat_code"])
    terms = {"boards": 2, "wins": 1, "hints": 1}
    teacher.post(f"{host}/assignments", game="gopher", preset="small", deal="easy", **terms)
    HintFollower().play(student, student.post(f"{seat}/assignments/1/next").json)
    teacher.post(f"{host}/assignments", check="before")
    puzzle = student.post(f"{seat}/assignments/2/next").json
    learning.answer(student, puzzle, **learning.right_answer(puzzle))
    return ([f"{host}/students", f"{host}/markbook"], {}), ([f"{seat}/assignments"], {})


def _race(maker, friend):
    made = maker.post("/challenges", name="Ada", game="gopher", layout=STRIP).json
    path = urlsplit(made["url"]).path
    maker.play(maker.post(f"{path}/play", name="Ada").json, "0 1", "0 0")
    game = f"/games/{friend.play(friend.post(f'{path}/play', name='Bo').json, '0 1')['id']}"
    return ([path], {}), ([path, game], {game: "0 0"})


def _study(player):
    learning.work(player, "01111")
    answered, lessons = learning.start(player), (learning.FIRST, learning.SAFEST, "escape-digit")
    learning.answer(player, answered, **learning.wrong_answer(answered))
    puzzles = [answered, *(learning.start(player, lesson) for lesson in lessons[1:])]
    return [f"/learn/{lesson}" for lesson in lessons] + [f"/puzzles/{p['id']}" for p in puzzles]


def _follow_the_trail(player):
    """A star, a restart, and a run with a miss in it."""
    view = player.post(f"/trail/{player.get('/trail').json['next']}/play").json
    while view["status"] == "playing":
        view = player.play(view, player.post(f"/games/{view['id']}/hint").json["move"])
    left = player.play(player.start(preset="master"), "5 5")
    fresh = player.start(preset="master", replaces=left["id"])
    learning.work(player, "1111")
    puzzle = player.post("/practice/puzzles").json
    learning.answer(player, puzzle, **learning.wrong_answer(puzzle))
    paths = [f"/games/{fresh['id']}", f"/games/{view['id']}", "/trail", "/practice", "/history"]
    return paths, {paths[0]: "5 5"}


def _without_teaching(answer):
    """The course's words and pictures are not stored, and are free to improve."""
    return {
        key: _without_teaching(value) if key == "result" else value
        for key, value in answer.items()
        if key not in ("title", "idea", "example", "deal", "preset", "reason", "counterexample")
    }


def _add_todays_site():
    moment = [clock.now()]

    def ticking():
        moment[0] += 100
        return moment[0]

    clock.now = ticking
    with tempfile.TemporaryDirectory() as folder:
        app = create_app(Settings(data=Path(folder), solvers=0))
        players = [Player(app) for _ in range(10)]
        visits = [
            _play_alone(players[0]),
            *_hold_a_lesson(*players[1:3]),
            *_set_work_and_ask(*players[3:5]),
            *_race(*players[5:7]),
            _follow_the_trail(players[7]),
            *_grade(*players[8:]),
        ]
        studies = {players[0]: _study(players[0]), players[2]: _study(players[2])}
        clock.now = lambda: moment[0]
        visitors = [
            {
                "cookie": player.client.get_cookie("burrow").value,
                "answers": {path: player.get(path).json for path in paths}
                | {
                    path: _without_teaching(player.get(path).json)
                    for path in studies.get(player, ())
                },
                "next_moves": next_moves,
            }
            for player, (paths, next_moves) in zip(players, visits, strict=True)
        ]
        app.extensions["burrow"].close()
        with closing(sqlite3.connect(Path(folder) / "burrow.sqlite3")) as database:
            (version,) = database.execute("SELECT * FROM alembic_version").fetchone()
            with (DATA / f"site_{version}.sql").open("x", encoding="utf-8") as dump:
                print(*database.iterdump(), sep="\n", file=dump)
    then = json.dumps({"now": moment[0], "visitors": visitors}, ensure_ascii=False)
    (DATA / f"site_{version}.json").write_text(then + "\n", "utf-8")


if __name__ == "__main__":
    _add_todays_site()
