"""The only ways in which today's answers may differ from the recordings, each with its reason."""

import re
from dataclasses import replace

from webapp.engine import links

# Sentences are no part of the interface, but each rewording is made on purpose.
REWORDED = {
    # A field is named as it is typed, as every other was.
    "For the move, give": "For move, give",
    "For the turn, give": "For turn, give",
    # Gophers can be certain where no safe cell is.
    "Nothing is certain here": "No cell is sure to be safe",
    # Each game has deals of its own.
    "There is no deal called": "Gopher Hunt has no deal called",
    "Choose fair or classic.": "Choose easy, tricky, hard, fair or classic.",
}

_OF_A_CLASS = {"attempt", "place"}
_CSV_SECONDS_AND_PERCENT = re.compile(r',\d+,\d+(?=,"(yes|no)",\d+,"\w+"\r\n)')


def with_rewordings(line):
    for old, new in REWORDED.items():
        line = line.replace(old, new)
    return line


def without_corrected_figures(answer):
    """Either side's answer, less the figures that the two test_scores.py now hold.

    A class's progress counted the starting position, the CSV rounded unlike the screens, and
    accuracy gave credit for luck.
    """
    if isinstance(answer, dict):
        dropped = ("progress", "explored") if answer.keys() & _OF_A_CLASS else ()
        if "skills" in answer:
            dropped += ("accuracy", "skills")
        return {k: without_corrected_figures(v) for k, v in answer.items() if k not in dropped}
    if isinstance(answer, list):
        return list(map(without_corrected_figures, answer))
    return _CSV_SECONDS_AND_PERCENT.sub(",,", answer) if isinstance(answer, str) else answer


def without_corrections(recorded, step):
    """Today's step, less what the release got wrong."""
    if recorded["step"] == "history: GET /":
        # It listed 19 unfinished games, and left out a 20th that a finished one had pushed off.
        assert len(step["json"]["games"]) == 20
        return step | {"json": {"games": step["json"]["games"][: len(recorded["json"]["games"])]}}
    if recorded["step"].endswith(("roster=Cy\ncy", "roster=Cy\t12\nDi\t13")):
        # A repeated name, or a second column, refused the whole roster.
        assert (step["status"], step["json"]["added"]) == (201, 1)
        return recorded | {"step": step["step"]}
    if recorded["step"] == "solo: POST /daily game=escape":
        # The daily Escape is now a logic board, from the same seed.
        was, now = (links.decode(one["json"]["link"]) for one in (recorded, step))
        assert now == replace(was, deal="logic")
        board = {key: recorded["json"][key] for key in ("link", "rows", "x", "y")}
        return step | {"json": step["json"] | board}
    if "/history" in recorded["step"] and "games" in step.get("json", {}):
        games = [
            game | {"deal": "fair"} if game["daily"] and game["deal"] == "logic" else game
            for game in step["json"]["games"]
        ]
        return step | {"json": step["json"] | {"games": games}}
    was, now = (one.get("json", {}).get("error", "") for one in (recorded, step))
    if was.startswith("This browser has 2 games") and now.startswith("Too many new games"):
        # A rate limit left out a browser's first post, and so allowed one too many.
        return recorded
    # A debrief counted students who never saw its position, and asked one thing several times.
    # tests/classroom/test_questions.py holds the choice and the counts.
    old, new = recorded.get("json"), step.get("json")
    if isinstance(old, dict) and "questions" in old:
        asked = [(one["rows"], one["risked"]) for one in old["questions"]]
        assert new["questions"]
        assert all((one["rows"], one["risked"]) in asked for one in new["questions"])
        return step | {"json": new | {"questions": old["questions"]}}
    if "/questions/" in recorded["step"] and recorded["status"] == 200:
        assert all(type(new[key]) is type(old[key]) for key in old)
        return step | {"json": old}
    return step
