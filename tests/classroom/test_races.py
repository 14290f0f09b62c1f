"""Many requests at once, against two real server processes on one database."""

from collections import Counter
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.support.boards import WIDE_OPEN
from tests.support.server import Client, wait_until

pytestmark = pytest.mark.both_databases


def at_once(work, items):
    with ThreadPoolExecutor(16) as pool:
        return list(pool.map(work, items))


def test_a_crowded_lesson(make_server):
    servers = [make_server().start(wait=False), make_server().start()]
    wait_until(servers[0].answers)
    urls = [server.url for server in servers]
    made = Client(urls[0]).post("/classes", name="7B").json
    code, host = made["code"], made["host_url"]

    def as_host(number, path, **fields):
        return Client(urls[number % 2]).post(host + path, **fields)

    def join(number, name):
        client = Client(urls[number % 2])
        return client.post("/join", code=code, name=name).status, client

    assert Counter(at_once(lambda n: join(n, "Twin")[0], range(8))) == {201: 1, 422: 7}
    joined = at_once(lambda n: join(n, f"Student {n}"), range(300))
    assert {status for status, _ in joined} == {201}

    opened = at_once(lambda n: as_host(n, "/rounds", game="gopher", layout=WIDE_OPEN), range(6))
    assert sorted(answer.json["number"] for answer in opened) == [1, 2, 3, 4, 5, 6]

    # Each student has a tab on each server.
    tabs = [(n, Client(url, joined[n][1].cookie)) for n in range(4) for url in urls]
    games = at_once(lambda tab: tab[1].post(f"/classes/{code}/play").json["id"], tabs)
    assert games[::2] == games[1::2] and len(set(games)) == 4

    def move(step):
        if step == 120:
            return None, as_host(0, "/rounds/end").status
        (student, client), game = tabs[step % 8], games[step % 8]
        return student, client.post(
            f"/games/{game}/moves", move=f"flag {step % 25} {step // 25}"
        ).status

    answers = Counter(at_once(move, range(240)))
    assert {status for _, status in answers} == {200, 409}
    shown = {one["name"]: one["turn"] for one in Client(urls[1]).get(host).json["students"]}
    for (student, client), game in zip(tabs, games, strict=True):
        view = client.get(f"/games/{game}").json
        flags = "".join(view["rows"]).count("F")
        assert shown[f"Student {student}"] == view["turn"] == flags == answers[student, 200]

    as_host(0, "/rounds", game="gopher", layout=WIDE_OPEN)

    def finish(number):
        if number == 20:
            return as_host(1, "/delete").status
        client = joined[number][1]
        answer = client.post(f"/classes/{code}/play")
        if answer.status != 201:
            return answer.status
        return client.post(f"/games/{answer.json['id']}/moves", move="24 19").status

    assert set(at_once(finish, range(60))) <= {200, 404}
    assert Client(urls[0]).get(host).status == 404
