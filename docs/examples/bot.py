"""A Gopher Hunt bot to run and extend. It needs only Python. Improve `choose_move`.

python3 bot.py http://127.0.0.1:8000 [seed] [--size medium] [--level tricky]
python3 bot.py http://127.0.0.1:8000 --seat CODE [--assignment N]
"""

from __future__ import annotations  # For a Python before 3.10.

import json
import random
import sys
import time
from argparse import ArgumentParser
from http.client import HTTPException
from typing import Any
from urllib.error import HTTPError
from urllib.parse import urlencode
from urllib.request import HTTPCookieProcessor, Request, build_opener
from uuid import uuid4

GAME, TITLE = "gopher", "Gopher Hunt"
SIZES, LEVELS = "small, medium, expert or master", "easy, tricky, hard, fair or classic"


def choose_move(rows: list[str]) -> str:
    """Looks at one number at a time. Can you teach it to compare two?

    In `rows`, + is unexplored, F is a flag, and a digit counts the gophers that touch it.
    """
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


# The rest talks to the site. You need not change it.

# The cookie is what makes a game yours, so use one opener for every request.
opener = build_opener(HTTPCookieProcessor())


class Refused(Exception):
    def __init__(self, answer: Any) -> None:
        super().__init__(answer["error"])
        self.code = answer["code"]


def send(url: str, method: str = "POST", **fields: object) -> Any:
    # With a key, the site does nothing twice if the request has to be sent again.
    form = urlencode({"key": uuid4(), **fields}).encode() if method == "POST" else None
    while True:
        try:
            request = Request(url, form, {"Accept": "application/json"})
            with opener.open(request, timeout=60) as response:
                return json.load(response)
        except HTTPError as refusal:
            wait = refusal.headers.get("Retry-After", "")
            if refusal.code not in (429, 503) or not wait.isdigit():
                raise Refused(json.load(refusal)) from None
            print(f"The site asks the bot to wait {wait} s.")
            time.sleep(int(wait))


def make_move(site: str, view: Any, move: str) -> Any:
    return send(f"{site}/games/{view['id']}/moves", move=move, turn=view["turn"])


def play_one_board(site: str, seed: str, size: str, level: str) -> None:
    view = send(f"{site}/games", game=GAME, preset=size, deal=level, seed=seed)
    while view["status"] == "playing":
        move = choose_move(view["rows"])
        view = make_move(site, view, move)
        print(f"{move}: {view['message']}")
    print(*view["rows"], f"The bot {view['status']}. Try its board: {view['link']}", sep="\n")


def find_assignment(class_url: str, number: int | None) -> Any:
    """The one with this number, or else the first that is unfinished."""
    for one in send(class_url, "GET")["assignments"]:
        wanted = one["state"] in ("todo", "started") if number is None else one["number"] == number
        if wanted and one["game"] == GAME and not one["lesson"]:
            return one
    which = "unfinished assignment" if number is None else f"assignment {number}"
    sys.exit(f"Nothing to play: you have no {which} of {TITLE} boards.")


def play_assignment(site: str, seat_code: str, number: int | None) -> None:
    seat = send(f"{site}/join", seat_code=seat_code)
    print(f"The bot now has the seat of {seat['name']}, so your browser does not.")
    print(f"To get it back afterwards, choose 'I have a seat code' at {site}/join")
    class_url = f"{site}/classes/{seat['code']}"
    assignment = find_assignment(class_url, number)
    print(f"Playing assignment {assignment['number']}: {assignment['title']}")
    try:
        while True:
            # This gives the unfinished game, if there is one.
            view = send(f"{class_url}/assignments/{assignment['number']}/next")
            while view["status"] == "playing":
                view = make_move(site, view, choose_move(view["rows"]))
            print(f"The bot {view['status']} on turn {view['turn']}.")
    except Refused as refusal:
        if refusal.code not in ("assignment_done", "assignment_closed"):
            raise
        print(refusal)
    tally = find_assignment(class_url, assignment["number"])
    print("Played {played} of {boards} boards, and won {won}.".format(**tally))


def main() -> None:
    parser = ArgumentParser(description=f"Plays {TITLE}: one board, or a class's assignment.")
    parser.add_argument("site", nargs="?", default="http://127.0.0.1:8000")
    parser.add_argument("seed", nargs="?", default="", help="the same seed gives the same board")
    parser.add_argument("--size", default="small", help=f"of the one board: {SIZES}")
    parser.add_argument("--level", default="fair", help=f"of the one board: {LEVELS}")
    parser.add_argument("--seat", metavar="CODE", help="play an assignment from this seat")
    parser.add_argument("--assignment", metavar="N", type=int, help="default: the first unfinished")
    options = parser.parse_intermixed_args()
    if options.assignment is not None and options.seat is None:
        parser.error("--assignment needs --seat")
    site = options.site.rstrip("/")
    if not site.startswith(("http://", "https://")):
        parser.error("the site's address must start with http:// or https://")
    try:
        if options.seat is None:
            play_one_board(site, options.seed, options.size, options.level)
        else:
            play_assignment(site, options.seat, options.assignment)
    except Refused as refusal:
        sys.exit(str(refusal))
    except (OSError, HTTPException, json.JSONDecodeError):
        sys.exit(f"Burrow is not answering at {site}. Check the address, and run the bot again.")


if __name__ == "__main__":
    main()
