"""Plays one game of Gopher Hunt over HTTP, by following the coach's hints.

python3 http_bot.py http://127.0.0.1:8000 [SEED]
"""

import json
import sys
from typing import Any
from urllib.parse import urlencode
from urllib.request import HTTPCookieProcessor, Request, build_opener

site, seed = sys.argv[1].rstrip("/"), " ".join(sys.argv[2:])
# The cookie is what makes a game yours, so use one opener for every request.
opener = build_opener(HTTPCookieProcessor())


def post(path: str, **fields: object) -> Any:
    request = Request(site + path, urlencode(fields).encode(), {"Accept": "application/json"})
    with opener.open(request, timeout=60) as response:
        return json.load(response)


view = post("/games", game="gopher", seed=seed)
while view["status"] == "playing":
    move = post(f"/games/{view['id']}/hint")["move"]
    view = post(f"/games/{view['id']}/moves", move=move, turn=view["turn"])
    print(f"{move}: {view['message']}")
print(*view["rows"], f"The bot {view['status']}. Try its board: {view['link']}", sep="\n")
