"""The production servers: granian, or waitress on Windows and where granian is not installed."""

import importlib.util
import signal
import sys
from typing import Any

from webapp import create_app
from webapp.cli import open_files, stopping

MAX_CONNECTIONS = 4096
MAX_CONNECTIONS_ON_WINDOWS = 500
"""It cannot watch more than 512 sockets."""
MAX_HEAD_BYTES = 64 * 1024
"""A request's address and headers together, which are parsed before Burrow could refuse them."""


def run(address: str, port: int, workers: int) -> None:
    # Granian's workers cannot be relied on to stop at Ctrl-C on Windows.
    if sys.platform != "win32" and importlib.util.find_spec("granian"):
        run_granian(address, port, workers)
    else:
        _run_waitress(address, port)


def run_granian(
    address: str, port: int, workers: int, factory: str = f"{__name__}:ready_site"
) -> None:
    from granian.constants import HTTPModes, Interfaces
    from granian.http import HTTP1Settings
    from granian.log import LogLevels
    from granian.server import Server

    from_terminal = stopping.terminal_signals()

    def stop_in_a_hurry(*_: object) -> None:
        server.workers_kill_timeout = stopping.HURRIED_STOP_SECONDS
        server.signal_handler_interrupt()  # type: ignore[no-untyped-call]

    def replace_granians_handlers() -> None:
        signal.signal(signal.SIGHUP, signal.SIG_IGN)
        for number in from_terminal:
            signal.signal(number, stop_in_a_hurry)

    server = Server(
        factory,
        address=address,
        port=port,
        interface=Interfaces.WSGI,
        # While it waits to learn a connection's protocol, it has no timeout for a silent one.
        http=HTTPModes.http1,
        http1_settings=HTTP1Settings(max_buffer_size=MAX_HEAD_BYTES),
        websockets=False,
        workers=workers,
        # Started as needed. With one for each connection, no stalled body takes another's.
        blocking_threads=MAX_CONNECTIONS,
        backlog=MAX_CONNECTIONS,
        backpressure=MAX_CONNECTIONS,
        respawn_failed_workers=True,
        workers_kill_timeout=stopping.STOP_SECONDS,
        log_level=LogLevels.error,
    )
    server.on_startup(replace_granians_handlers)
    server.serve(target_loader=_load_in_worker)


def ready_site() -> Any:
    from webapp.web.app import warm_up

    return warm_up(create_app())


def _load_in_worker(factory: str) -> Any:
    stopping.leave_stopping_to_parent()
    module, _, name = factory.partition(":")
    return getattr(importlib.import_module(module), name)()


def _run_waitress(address: str, port: int) -> None:
    from webapp.cli.waitress_server import WaitressServer

    most = MAX_CONNECTIONS_ON_WINDOWS if sys.platform == "win32" else MAX_CONNECTIONS
    room = open_files.connections_within(open_files.raise_limit())
    stopping.exit_on_signals()
    WaitressServer(ready_site(), address, port, min(most, room), MAX_HEAD_BYTES).run()
