"""`burrow serve` and `wsgi.py` as real processes."""

import socket
import sqlite3
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from pathlib import Path

import psutil
import pytest

from tests.support.boards import CORNER
from tests.support.flagging import Flagging
from tests.support.programs import burrow
from tests.support.server import WITH_WAITRESS, Client, is_running, wait_until
from webapp import __version__
from webapp.cli.network import rank_addresses

HEAVY_DEAL = {"game": "gopher", "width": 30, "height": 16, "gophers": 170, "seed": "heavy"}
COMMANDS = {
    "granian": None,
    "waitress": WITH_WAITRESS,
    "gunicorn": [
        *(sys.executable, "-m", "gunicorn", "--workers", "2", "--threads", "8"),
        *("--bind", "127.0.0.1:{port}", "wsgi:app"),
    ],
}


def start_with_a_solver(server):
    server.start()
    assert Client(server.url).post("/games", **HEAVY_DEAL).status == 201
    return server.family()


@pytest.mark.parametrize("name", COMMANDS)
def test_sigterm_finishes_the_request_in_flight_and_leaves_no_process(
    make_server, environment, name
):
    server = make_server(command=COMMANDS[name])
    family, game = start_with_a_solver(server), Flagging(server)
    file = Path(environment["BURROW_DATA"]) / "burrow.sqlite3"
    with closing(sqlite3.connect(file)) as other, ThreadPoolExecutor(1) as thread:
        # The move waits for this lock, so it is in flight when the signal comes.
        other.execute("BEGIN IMMEDIATE")
        move = thread.submit(game.flag, (0, 0))
        time.sleep(1)
        server.process.terminate()
        time.sleep(0.5)
        assert not move.done()
        other.rollback()
        assert move.result() == 200
    assert server.process.wait(30) == 0
    wait_until(lambda: not any(map(is_running, family)))


def test_an_idle_browser_connection_does_not_hold_up_a_stop(server):
    with closing(Client(server.url).connect()) as idle:
        idle.request("GET", "/healthz")
        idle.getresponse().read()
        server.stop()
    assert server.process.returncode == 0
    assert "Traceback" not in server.log.read_text()


def test_no_process_outlives_a_killed_parent(make_server):
    server = make_server("--workers", "2")
    family = start_with_a_solver(server)
    assert len(family) >= 4
    server.process.kill()
    wait_until(lambda: not any(map(is_running, family)))


def test_a_killed_solver_is_replaced(make_server):
    server = make_server()
    solver = start_with_a_solver(server)[-1]
    assert "webapp.infra.solver_process" in solver.cmdline()
    solver.kill()
    wait_until(lambda: not is_running(solver))
    assert Client(server.url).post("/games", **HEAVY_DEAL | {"seed": "next"}).status == 201


def test_it_prints_its_url_and_a_second_server_is_told_the_port_is_busy(server, tmp_path):
    assert f"{server.url}/" in server.log.read_text()
    assert "Only this computer can open it or its links" in server.log.read_text()
    second = burrow("serve", "--port", server.port, "--data", tmp_path / "second")
    assert (second.returncode, f"Port {server.port} is in use" in second.stderr) == (1, True)


def test_a_database_that_cannot_be_opened_gets_a_plain_message(tmp_path):
    (tmp_path / "burrow.sqlite3").write_text("Dear diary, " * 100)
    result = burrow("serve", "--port", 0, "--data", tmp_path)
    assert (result.returncode, result.stdout) == (1, "")
    assert result.stderr.startswith("Error: Cannot open the database")


def test_postgres_being_down_at_start_gets_a_plain_message_without_the_password():
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        url = f"postgresql://burrow:sesame@127.0.0.1:{closed.getsockname()[1]}/burrow"
        result = burrow("serve", "--port", 0, BURROW_DATABASE_URL=url)
    assert result.returncode == 1
    assert result.stderr.startswith("Error: ")
    assert "sesame" not in result.stderr


def test_lan_prints_an_address_and_a_qr_code_and_links_never_say_localhost(make_server):
    server = make_server("--lan", "--host", "127.0.0.1", lan_url="http://laptop.test:8000").start()
    assert "Students open http://laptop.test:8000/" in server.log.read_text()
    assert "█" in server.log.read_text()
    view = Client(server.url).post("/games", game="gopher", layout=CORNER).json
    assert view["link"].startswith("http://laptop.test:8000/b/")


def test_the_classroom_network_is_preferred_to_virtual_ones():
    adapters = [
        ("lo", "127.0.0.1"),
        ("docker0", "172.17.0.1"),
        ("eth1", "169.254.3.3"),
        ("wlan0", "192.168.1.20"),
    ]
    assert rank_addresses(adapters) == ["192.168.1.20", "172.17.0.1", "169.254.3.3"]


@pytest.mark.parametrize("virtual", ["bridge100", "utun3", "vmenet0", "vnic0", "ZeroTier Port"])
def test_a_virtual_network_with_a_lower_address_is_not_advertised(virtual):
    assert rank_addresses([(virtual, "10.0.2.1"), ("en0", "192.168.1.20")])[0] == "192.168.1.20"


@pytest.mark.skipif(not hasattr(psutil.Process, "rlimit"), reason="needs Linux's prlimit")
def test_a_macs_limit_on_open_files_is_raised_and_a_low_hard_limit_is_named(make_server):
    serve = 'ulimit -Sn 256; ulimit -Hn 700; exec "$0" -m webapp serve --port {port}'
    server = make_server(command=["sh", "-c", serve, sys.executable]).start()
    assert {process.rlimit(psutil.RLIMIT_NOFILE) for process in server.family()} == {(700, 700)}
    with ExitStack() as held:
        for _ in range(400):
            held.enter_context(socket.create_connection(("127.0.0.1", server.port)))
        assert server.answers()
    assert "only 700 files" in server.log.read_text()


@pytest.mark.skipif(sys.platform == "win32", reason="needs ulimit")
@pytest.mark.parametrize("sent", [b"", b"POST /games HTTP/1.1\r\nContent-Length: 9\r\n\r\n"])
def test_idle_connections_past_waitresss_limit_lock_nobody_out(make_server, environment, sent):
    limited = ["sh", "-c", 'ulimit -n 150; exec "$0" "$@"', *WITH_WAITRESS]
    server = make_server(command=limited).start()
    game, file = Flagging(server), Path(environment["BURROW_DATA"]) / "burrow.sqlite3"
    with ExitStack() as held, closing(sqlite3.connect(file)) as other:
        # The oldest connection is not idle: its move waits for this lock.
        other.execute("BEGIN IMMEDIATE")
        oldest = held.enter_context(closing(game.client.connect()))
        form = {"Content-Type": "application/x-www-form-urlencoded", "Cookie": game.client.cookie}
        oldest.request("POST", f"{game.path}/moves", "move=flag+0+0", form)
        for _ in range(160):
            held.enter_context(socket.create_connection(("127.0.0.1", server.port))).sendall(sent)
        assert server.answers()
        other.rollback()
        assert oldest.getresponse().status in (303, 503), "answered, however long that all took"
    assert "Traceback" not in server.log.read_text()


def test_the_version_is_known_without_an_install():
    assert burrow("--version").stdout == f"burrow, version {__version__}\n"
