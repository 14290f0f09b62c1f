"""A Gopher Hunt bot to run and extend. It needs only Python.

python3 bot.py http://127.0.0.1:8000 [seed]
"""

import json
import random
import sys
from typing import Any
from urllib.error import HTTPError
from urllib.parse import urlencode
from urllib.request import HTTPCookieProcessor, Request, build_opener

# The cookie is what makes a game yours, so use one opener for every request.
opener = build_opener(HTTPCookieProcessor())


def post(url: str, **fields: object) -> Any:
    request = Request(url, urlencode(fields).encode(), {"Accept": "application/json"})
    try:
        with opener.open(request) as response:
            return json.load(response)
    except HTTPError as refusal:
        sys.exit(json.load(refusal)["error"])


def choose_move(rows: list[str]) -> str:
    """Looks at one number at a time. Can you teach it to compare two?"""
    cells = {(x, y): symbol for y, row in enumerate(rows) for x, symbol in enumerate(row)}
    for (x, y), symbol in cells.items():
        around = [(x + dx, y + dy) for dx in (-1, 0, 1) for dy in (-1, 0, 1)]
        covered = [cell for cell in around if cells.get(cell) == "+"]
        flags = [cell for cell in around if cells.get(cell) == "F"]
        if symbol.isdigit() and covered:
            if len(flags) == int(symbol):
                return f"chord {x} {y}"
            if len(flags) + len(covered) == int(symbol):
                return "flag {} {}".format(*covered[0])
    return "dig {} {}".format(*random.choice([cell for cell in cells if cells[cell] == "+"]))


def play(site: str, seed: str = "") -> None:
    site = site.rstrip("/")
    view = post(f"{site}/games", game="gopher", preset="small", seed=seed)
    while view["status"] == "playing":
        move = choose_move(view["rows"])
        view = post(f"{site}/games/{view['id']}/moves", move=move, turn=view["turn"])
        print(f"{move}: {view['message']}")
    print(*view["rows"], f"The bot {view['status']}. Try its board: {view['link']}", sep="\n")


if __name__ == "__main__":
    play(*sys.argv[1:] or ["http://127.0.0.1:8000"])
