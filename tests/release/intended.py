"""The only ways in which today's answers may differ from the latest release's.

A failing test prints each difference as a step, a field and two values. For a deliberate one, write
its entry in the changelog, and quote that here. A change that excuses nothing fails, and so does
one that is not under "Unreleased", so this list is emptied with each release.
"""

from typing import NamedTuple


class Change(NamedTuple):
    changelog: str
    step: str
    """A regular expression, searched for in the step as it is printed, with its file and line."""
    now: dict[str, object]
    """Today's values, by a regular expression for the field. `status` covers the whole answer."""


_NO_SKILLS = ',0,"","",""' * 4
_LATE = ',""' * 13 + ',"todo",0,0,"","todo",0,0'

DROPPED_STEPS = {"classes": range(223, 228)}
"""Lines that played a round with a deadline, which cannot be opened."""

CHANGES = [
    Change(
        "The page at `/results` has no `ETag`", "classes.jsonl:297 ", {"headers.ETag": "<missing>"}
    ),
    Change("opens a round with a `deadline`", "classes.jsonl:22[012] ", {"status": 422}),
    Change(
        "reads a round's `homework`", "^(chall|class|quest|site)", {"json.*homework": "<missing>"}
    ),
    Change(
        "The cookie lasts 400 days from the last visit.",
        "",
        {"cookie.Max-Age": "34560000", "cookie": {"Max-Age": "34560000"}},
    ),
    Change("reads `kept_days`", "^(?!settings).*GET /history", {"json.kept_days": None}),
    Change("or `expires_at`", "^(?!settings).*GET /c/", {"json.expires_at": None}),
    Change("owner's visit counts as use", "settings.jsonl:34 ", {"json.expires_at": 1800604802.0}),
    Change(
        "A start with no move does not make a later game a repeat.",
        "games.jsonl:29[27] ",
        {r"json.boards\[1\].id": "<any>", r"json.boards\[1\].status": "playing"},
    ),
    Change(
        "A start with no move does not make a later game a repeat.",
        "games.jsonl:293 |site_327691a.jsonl:100 ",
        {r"json.games\[0\].practice": False},
    ),
    Change(
        "A technique's score counts everyone who had the chance.",
        "assignments.jsonl:118 ",
        {
            r"json.skills\[1\].made": 10,
            r"json.skills\[1\].accuracy": 10 / 13,
            r"json.skills\[1\].first.made": 6,
            r"json.skills\[1\].first.accuracy": 6 / 8,
        },
    ),
    Change(
        "The gopher counter alone is `one number`",
        "games.jsonl:303 |site_327691a.jsonl:21 |site_60baac5.jsonl:107 ",
        {r"json.moves\[1\].technique": "one number"},
    ),
    Change("Doing less never ranks higher", "site_60baac5.*/c/", {r"json.score\[0\].points": 1}),
    Change(
        "A late joiner lacks the work that had closed.",
        "site_60baac5.jsonl:(57|58|66) ",
        {
            r"json.students\[3\].assignments": [{"number": n} for n in (1, 2, 3, 7, 9)],
            "json.students": [{"name": name} for name in ("Gus", "Hal", "Ivy", "Never came")],
            r"text\[4\]": '"Latecomer",0,0,0' + _NO_SKILLS + ',"todo",0,0' * 3 + _LATE + "\r\n",
        },
    ),
    Change(
        "A late joiner lacks the work that had closed.",
        "site_60baac5.jsonl:286 ",
        {
            r"text\[4\]": f'"Latecomer",0,2,0{_NO_SKILLS},"todo",0,0,"missed",0,0,"missed",0,0'
            f'{_LATE},"todo",0,0\r\n'
        },
    ),
    Change(
        "The ready unit's boards ask for wins",
        "assignments.jsonl:1(29|30|32|34) ",
        {
            r"json.assignments\[(3|4|9|13|14|19)\].boards": 10,
            r"json.assignments\[(3|4|9|13|14|19)\].title": "<any>",
        },
    ),
    Change(
        "Boards that an earlier edit hid are back in the markbook",
        "site_60baac5.jsonl:6[12] ",
        {
            r"json.students\[0\].assignments": [{"state": "done"}, {"state": "todo"}],
            r"text\[1\]": f'"Jo",1,0,0{_NO_SKILLS},"done",1,1,1,"todo",0,0,"","","",""\r\n',
        },
    ),
]
