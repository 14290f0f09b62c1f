"""No acknowledged move is lost, across threads, processes and kill -9."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.support.flagging import CELLS, Flagging
from tests.support.server import Client, wait_until

pytestmark = pytest.mark.both_databases


@pytest.mark.parametrize("starts_from_nothing", [True])
def test_two_servers_start_at_once_and_lose_none_of_400_racing_posts(make_server):
    servers = [make_server().start(wait=False) for _ in range(2)]
    for server in servers:
        wait_until(server.answers)
    game = Flagging(servers[0])
    assert game.race(*servers) == [200] * 400
    assert game.stored() == set(CELLS)


def test_kill_9_under_load_loses_no_acknowledged_move(make_server):
    server = make_server("--workers", "2").start()
    game = Flagging(server)
    statuses = game.race(server, after_fifty=server.kill)
    assert {200, None} == set(statuses)
    server.start()
    assert game.stored() >= game.acknowledged


def test_of_racing_first_digs_for_one_turn_exactly_one_is_applied(server):
    client = Client(server.url)
    view = client.post("/games", game="gopher", width=30, height=16, gophers=170).json
    path = f"/games/{view['id']}"
    with ThreadPoolExecutor(8) as threads:
        answers = list(
            threads.map(lambda x: client.post(f"{path}/moves", move=f"{x} 5", turn=0), range(8))
        )
    assert sorted(answer.status for answer in answers) == [200] + [409] * 7
    winner = next(answer.json for answer in answers if answer.status == 200)
    assert client.get(path).json["rows"] == winner["rows"]
