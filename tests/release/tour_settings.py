"""The settings and limits of docs/hosting.md."""

from tests.release.boards import FIELD
from tests.release.tour_classes import Room

SETTINGS = {
    "public_url": "https://school.example/burrow",
    "proxies": 1,
    "host_password": "open sesame",
    "max_games": 2,
    "max_seats": 2,
    "games_per_minute": 4,
    "analyses_per_minute": 1,
    "classes_per_hour": 1,
}


def tour(site):
    me, teacher, guesser = map(site.browser, ("me", "teacher", "guesser"))
    board = {"game": "gopher", "layout": FIELD}
    proxied = {"X-Forwarded-Proto": "https", "X-Forwarded-Prefix": "/burrow"}
    site.browser("proxied").send("POST", "/games", board, proxied)
    # Too many games, and then too fast.
    for _ in range(6):
        me.post("/games", **board)
    for _ in range(2):
        me.post("/analyse", map="1++", gophers=1)
    site.wait(60)
    me.post("/analyse", map="1++", gophers=1)

    teacher.post("/classes", name="7B")
    room = Room.make(teacher, "7B", password="open sesame")
    room.host = room.host.removeprefix(SETTINGS["public_url"])
    for _ in range(2):
        teacher.post("/classes", name="7C", password="open sesame")
    room.post("/students", roster="Ann\nBob\nCy")
    for name in ("Ann", "Bob", "Cy"):
        room.join(name)
    with site.quietly():
        for _ in range(10):
            guesser.post("/classes", name="7D", password="barley")
    guesser.post("/classes", name="7D", password="open sesame")
