"""Many threads flagging different cells of one game, so that any lost move shows."""

import http.client
from concurrent.futures import ThreadPoolExecutor

from tests.support.boards import WIDE_OPEN
from tests.support.server import Client

CELLS = [(x, y) for y in range(16) for x in range(25)]


class Flagging:
    def __init__(self, server):
        self.client = Client(server.url)
        view = self.client.post("/games", game="gopher", layout=WIDE_OPEN).json
        self.path = f"/games/{view['id']}"
        self.acknowledged = set()

    def flag(self, cell, server=None):
        """The answer's status, or None if the connection failed."""
        client = Client(server.url, self.client.cookie) if server else self.client
        try:
            status = client.post(f"{self.path}/moves", move="flag {} {}".format(*cell)).status
        except (OSError, http.client.HTTPException):
            return None
        if status == 200:
            self.acknowledged.add(cell)
        return status

    def race(self, *servers, after_fifty=lambda: None):
        """400 posts from 8 threads, spread over the servers."""
        with ThreadPoolExecutor(8) as threads:
            posts = [
                threads.submit(self.flag, cell, servers[number % len(servers)])
                for number, cell in enumerate(CELLS)
            ]
            posts[50].result()
            after_fifty()
            return [post.result() for post in posts]

    def stored(self, server=None):
        client = Client(server.url, self.client.cookie) if server else self.client
        view = client.get(self.path).json
        flags = {(x, y) for x, y in CELLS if view["rows"][y][x] == "F"}
        assert view["turn"] == len(flags)
        return flags
