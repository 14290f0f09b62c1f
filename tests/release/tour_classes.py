"""Classes, seats and rounds, as docs/class-interface.md describes them."""

from io import BytesIO

from tests.release.boards import (
    CAVE,
    CAVE_LOSS,
    CAVE_WIN,
    COIN_TOSS,
    FIELD,
    MEADOW,
    MEADOW_PROOF,
    dig_all,
)
from tests.release.visiting import DAY, language_of, path_of

_SLOT = 5 * 60 * 1000


class Room:
    """A class: its teacher's browser and its addresses."""

    def __init__(self, teacher, made):
        self.teacher, self.code = teacher, made["code"]
        self.host, self.projector = made["host_url"], made["projector_url"]
        self.key = self.host.rpartition("/")[2]
        self.seat = f"/classes/{self.code}"

    @classmethod
    def make(cls, teacher, name, **fields):
        return cls(teacher, teacher.post("/classes", name=name, **fields))

    def get(self, path=""):
        return self.teacher.get(self.host + path)

    def post(self, path, **fields):
        return self.teacher.post(self.host + path, **fields)

    def join(self, name, **fields):
        student = self.teacher.site.browser(name)
        student.post("/join", code=self.code, name=name, **fields)
        return student

    def play(self, student, *moves, **fields):
        game = path_of(student.post(f"{self.seat}/play", **fields))
        if moves:
            student.play(game, *moves)
        return game

    def next(self, student, number):
        """The student's game or puzzle in that assignment."""
        return student.post(f"{self.seat}/assignments/{number}/next")

    def students(self):
        return {one["name"]: one for one in self.get("/students")["students"]}


def in_a_class_each(site, *parts):
    for part in parts:
        part(site, Room.make(site.browser("teacher"), part.__name__))
        # So that neither one part's wrong codes nor its number of moves bears on the next.
        site.now += 2 * _SLOT - site.now % _SLOT


def tour(site):
    in_a_class_each(site, hosting, seats, rosters, lesson, reasoning, terms, homework)
    in_a_class_each(site, retries, editor, language, pages)


def hosting(site, room):
    teacher, other = room.teacher, site.browser("colleague")
    teacher.post("/classes", name=" ")
    for browser in (teacher, other):
        browser.get("/classes")
        browser.get(f"{room.seat}/host")
    for path in ("", "/rounds", "/students", "/results", "/results.csv", "/settings"):
        room.get(path)
    teacher.get(room.projector)
    room.post("/settings", name="7B «Zoë»", locked=1, generated_names=1, show_leaderboard=0)
    room.post("/settings", locked="perhaps")
    room.post("/settings", locked=0, remembered=0)
    teacher.get("/classes")
    other.post(f"{room.host}/settings", remembered=1)
    other.get("/classes")
    with site.by_chance("name"):
        other.post("/join", code=room.code, name="ignored")

    renewed = Room(teacher, room.post("/links"))
    room.get()
    teacher.get(room.projector)
    other.get("/classes")
    teacher.get(renewed.projector.replace("/screen/", "/host/"))
    renewed.post("/delete")
    renewed.get()
    other.get(room.seat)
    other.get("/join")


def seats(site, room):
    ann, new = room.join("Ann"), site.browser("newcomer")
    ann.get(f"/join?code={room.code}")
    ann.post("/join", code=room.code, name="Bea")
    with site.quietly():
        ann.post("/join", code=f" {room.code[:3]}-{room.code[3:]} ".lower(), name="ann")
    site.note("a code typed loosely", status=ann.response.status_code)
    for name in (" aNN ", "", "n" * 31):
        new.post("/join", code=room.code, name=name)
    new.post("/join")
    new.post("/join", code="222222", name="Bea")
    new.post("/join", seat_code="2222222222")
    for seat in (room.seat, "/classes/222222"):
        new.get(seat)
        new.get(f"{seat}/round")
        new.post(f"{seat}/play")
    site.browser("Bea").post("/join", code=room.get("/settings")["join_url"], name="Bea")

    room.post("/students", roster='Name\n1. Lee, Ann\n\n- "Zoë 李"\nAnn', locked=1)
    new.post("/join", code=room.code, name="Cy")
    students = room.students()
    # A seat code takes the seat from any other browser, and works in a locked class.
    new.post("/join", seat_code=students["Ann"]["seat_code"])
    ann.get(room.seat)
    new.get(room.seat)
    new.post(f"{room.seat}/leave")
    new.get("/join")
    room.teacher.post("/print/seats", host=room.key)
    room.teacher.post("/print/seats", host="wrong")

    bea, lee = (f"/students/{students[name]['id']}" for name in ("Bea", "Lee, Ann"))
    room.post(f"{bea}/rename", name="ann")
    room.post(f"{bea}/rename", name="Bee")
    room.post(f"{lee}/remove")
    room.post(f"{lee}/remove")
    room.post(f"{lee}/rename", name="Lee")
    with site.by_chance("students"):
        room.post(f"{bea}/rename", generate=1)

    guesser = site.browser("guesser")
    with site.quietly():
        for _ in range(9):
            guesser.post("/join", code="222222", name="Guess")
    guesser.post("/join", code="222222", name="Guess")
    guesser.post("/join", seat_code=students["Ann"]["seat_code"])
    site.wait(60)
    guesser.post("/join", seat_code=students["Ann"]["seat_code"])


def rosters(site, room):
    table = "First name;Last name;Email\nAnn;Lee;ann@school.example\nBo;Kim;bo@school.example"
    for roster in (
        table,
        "Ann Lee <ann@school.example>, Bo Kim <bo@school.example>",
        "Apellidos\tNombre\nLee\tAnn",
        "Ann, Bo, Cy",
        "Lee, Ann",
        f"Cy\ncy\n{'n' * 31}",
        "",
    ):
        room.post("/students", roster=roster, preview=1)
    for column in (2, [2, 1], 9):
        room.post("/students", roster=table, preview=1, column=column)
    room.get("/students")
    for roster in ("", "Cy\ncy", "Cy\t12\nDi\t13"):
        room.post("/students", roster=roster)
    with site.by_chance("roster"):
        room.post("/students", roster=(BytesIO(table.encode()), "class.csv"), column=1)
    room.post("/students", roster="007\nTRUE")
    room.get("/markbook.csv")


def reasoning(site, room):
    """A quick win by a gamble comes behind a slow one by proof."""
    quick, careful = map(room.join, ("Quick", "Careful"))
    room.post("/rounds", game="gopher", layout=MEADOW, rank="luck")
    room.post("/rounds", game="gopher", layout=MEADOW, rank="reasoning")
    dig_all(quick, room.play(quick, "5 4"), MEADOW.split())
    site.wait(30)
    with site.quietly():
        room.play(careful, *MEADOW_PROOF)
    room.post("/rounds/end")
    room.get("/results")
    room.get("/rounds/1")


def lesson(site, room):
    teacher = room.teacher
    ann, bob, cy, zoe = map(room.join, ("Ann", "=1+1", "May 2", 'Zoë "Z", 李'))
    room.post("/students", roster="Absent")
    bobs = f"/rounds/1/students/{room.students()['=1+1']['id']}"
    ann.post(f"{room.seat}/play")
    room.post("/rounds/start")
    room.post("/rounds", game="gopher", layout=MEADOW, lobby=1, minutes=10)
    ann.post(f"{room.seat}/play")
    room.post("/rounds/start", round=2)
    room.post("/rounds/start", round=1)
    won, lost = room.play(ann, "3 2"), room.play(bob, "5 4")

    polled = (room.host, room.host + bobs, f"{room.host}/results", room.projector)
    polls = [*map(teacher.poll, polled), bob.poll(room.seat), bob.poll(f"{room.seat}/round")]
    for again in polls:
        again()
    room.post("/rounds/pause")
    ann.play(won, "5 1")
    site.wait(100)
    polls[-1]()
    room.post("/rounds/resume")
    bob.play(lost, "2 2")
    dig_all(ann, won, MEADOW.split())
    for again in polls:
        again()

    room.play(cy, "2 2")
    going = room.play(zoe, "flag 5 0")
    room.play(zoe)
    bob.post(f"{room.seat}/play", retry=1)
    for refused in (f"{going}/hint", f"{going}/odds", f"{going}/delete"):
        zoe.post(refused)
    bob.get(f"{lost}/review")
    bob.post(f"{lost}/practice")
    room.get("/rounds/1")
    room.get(f"{bobs}/review")
    teacher.get(f"{room.projector}/rounds/1/questions/1")
    for seconds in (46, 80):  # Stuck, then quiet.
        site.wait(seconds)
        room.get()

    room.post("/rounds/end")
    room.post("/rounds/end")
    zoe.play(going, "3 2")
    zoe.get(f"{going}/review")
    bob.get(lost)
    bob.get(room.seat)
    bob.get("/history")
    bob.post("/history/delete")
    bob.post(f"{lost}/practice", turn=1)
    for path in ("/rounds/1", bobs, f"{bobs}/review", "/rounds/9", "/rounds/1/students/nobody"):
        room.get(path)
    for question in ("1", "1?answer=1", "2?answer=1", "4"):
        teacher.get(f"{room.projector}/rounds/1/questions/{question}")

    room.post("/rounds", game="escape", layout=CAVE, hints=1, retries=1)
    teacher.get(f"{room.projector}/rounds/1/questions/1")
    helped = room.play(ann)
    ann.post(f"{helped}/hint")
    ann.post(f"{helped}/odds")
    with site.quietly():
        ann.play(helped, *CAVE_WIN)
        room.play(cy, *CAVE_WIN)
        room.play(bob, *CAVE_LOSS)
    room.play(bob)
    room.play(bob, *CAVE_WIN, retry=1)
    room.get()
    room.post("/rounds", game="gopher", layout=MEADOW)
    for path in ("/rounds", "/rounds/2", "/results", "/results.csv"):
        room.get(path)
    teacher.get(room.projector)
    room.post("/settings", show_leaderboard=0)
    teacher.get(room.projector)
    ann.get(room.seat)
    room.get()
    room.post(f"/students/{bobs.rpartition('/')[2]}/remove")
    bob.get(lost)
    room.get("/results.csv")


def terms(site, room):
    ann, board = room.join("Ann"), {"game": "gopher", "layout": MEADOW}
    for bad in (
        {"minutes": 0},
        {"minutes": 1441},
        {"hints": "perhaps"},
        {"layout": "..."},
    ):
        room.post("/rounds", **board | bad)
    room.post("/rounds", game="gopher", preset="medium")
    room.post("/rounds", game="escape", preset="small", seed="typed", minutes=1)
    game = room.play(ann, "check")
    site.wait(60)
    ann.play(game, "check")
    ann.get(f"{room.seat}/round")
    room.post("/rounds", code=ann.get(game)["link"])
    room.post("/rounds", game="gopher", preset="small", deal="tricky", seed="typed")
    room.play(ann)
    room.get("/results.csv")


def homework(site, room):
    room.join("Ann")
    board = {"game": "gopher", "layout": MEADOW}
    for bad in (
        {"deadline": "soon"},
        {"deadline": "2020-01-01"},
        {"deadline": "2027-01-31", "minutes": 5},
        {"deadline": "2027-01-31", "utc_offset": "east"},
    ):
        room.post("/rounds", **board | bad)
    room.post("/rounds", **board, deadline="2027-01-31")
    room.post("/rounds", **board, deadline="2027-01-31T16:00+01:00", utc_offset="-05:00")
    room.post("/rounds", **board, deadline="2027-01-16 16:00", utc_offset="-05:00")
    site.wait(2 * DAY)


def retries(site, room):
    # Only the last key is remembered: another key, or none, makes the first one new again.
    for number, key in enumerate(("A", "A", "B", "A", "", "A", "A")):
        room.teacher.post("/classes", name=f"Class {number}", key=key)
        room.post("/rounds", game="gopher", layout=MEADOW, key=key)
    room.teacher.get("/classes")
    site.browser("colleague").post("/classes", name="Class 5", key="A")
    room.post("/rounds/end")
    room.post("/rounds", game="gopher", layout=FIELD, key="A")
    room.get("/rounds")

    # Each join is from a new browser, as when the answer and its cookie were lost.
    first = room.join("Ann", key="A")
    for name, key in (("Ann", "A"), ("Ann", "B"), ("Ann", ""), ("Bob", "A"), ("Ann", "A")):
        room.join(name, key=key)
    first.get(room.seat)
    site.wait(60)
    room.join("Ann", key="A")
    room.get("/students")


def editor(site, room):
    room.get("/editor")
    room.get("/editor?game=escape")
    for layout in (MEADOW, COIN_TOSS, FIELD, "S.*.\n....\n....", "...\n...", "..?"):
        room.post("/editor", game="gopher", layout=layout)
    for layout in (CAVE, "T..\n...\n..X", "T..\n...\n..."):
        room.post("/editor", game="escape", layout=layout)
    room.post("/editor", game="gopher", layout=MEADOW, columns=7, rows=4)
    room.post("/editor", game="chess")
    room.post("/rounds", game="gopher", layout=MEADOW)
    for fields in (
        {"round": 1},
        {"round": 2},
        {"game": "gopher", "seed": "paper"},
        {"game": "escape", "layout": CAVE},
        {"game": "gopher", "layout": "..."},
    ):
        room.teacher.post("/print/worksheet", host=room.key, **fields)


def language(site, room):
    """The wall and the papers are in the class's language, whoever asks."""
    teacher = room.teacher
    room.post("/settings", language="fr")
    room.post("/settings", language="es")
    papers = (
        teacher.page(room.projector),
        teacher.page("/print/plan", {"host": room.key, "week": 1}),
    )
    site.note("wall, paper, host", lang=list(map(language_of, (*papers, teacher.page(room.host)))))
    teacher.send("POST", "/classes", {"name": "1º B"}, {"Accept-Language": "es"})


def pages(site, room):
    teacher, ann, key = room.teacher, site.browser("Ann"), room.key
    teacher.page("/classes", {"name": "On paper"})
    ann.page(f"/join?code={room.code}")
    ann.page("/join", {"code": room.code, "name": "Ann"})
    teacher.page(f"{room.host}/rounds", {"game": "gopher", "layout": MEADOW})
    ann.page(f"{room.seat}/play", {})
    ann.page(f"{room.seat}/round")
    teacher.page(f"{room.host}/rounds/end", {})
    ann.page(room.seat)
    for path in ("", "/rounds/1", "/students", "/results", "/editor", "/settings"):
        teacher.page(room.host + path)
    site.note("a host's page", referrer_policy=teacher.response.headers["Referrer-Policy"])
    teacher.page(room.projector)
    teacher.page("/print/seats", {"host": key})
    teacher.page("/print/worksheet", {"host": key, "round": 1})
