"""Waitress, with room for a newcomer when idle connections have filled it."""

import time
from typing import Any

from waitress.channel import HTTPChannel
from waitress.server import TcpWSGIServer

THREADS = 512
"""Fewer than granian's, since it starts them all at once. None waits for a body."""
# A connection that has been quiet for less may have a request on its way.
_QUIET_SECONDS = 0.5


class WaitressServer(TcpWSGIServer):  # type: ignore[misc]
    """At its own limit, waitress takes nobody until a connection has been idle for two minutes.

    This closes the one that has been idle longest. A browser opens another when it needs one.
    """

    def __init__(
        self, site: Any, address: str, port: int, max_connections: int, max_head_bytes: int
    ) -> None:
        self._max_connections = max_connections
        super().__init__(
            site,
            host=address,
            port=port,
            threads=THREADS,
            # Out of reach, since `readable` keeps the limit.
            connection_limit=2 * max_connections,
            asyncore_use_poll=True,
            # It reads a whole body before Burrow can refuse it.
            max_request_body_size=2**20,
            max_request_header_size=max_head_bytes,
            clear_untrusted_proxy_headers=False,
        )

    def readable(self) -> bool:
        """Whether to listen for a new connection."""
        return super().readable() and (not self._is_full() or self._idlest() is not None)

    def handle_accept(self) -> None:
        idlest = self._idlest() if self._is_full() else None
        # Accepted first, or it could get the other's file number, and with that its events.
        super().handle_accept()
        if idlest is not None:
            idlest.handle_close()

    def _is_full(self) -> bool:
        return len(self.active_channels) >= self._max_connections

    def _idlest(self) -> HTTPChannel | None:
        lately = time.time() - _QUIET_SECONDS
        channels = self.active_channels.values()
        idle = (one for one in channels if not one.requests and one.last_activity < lately)
        return min(idle, key=lambda one: one.last_activity, default=None)
