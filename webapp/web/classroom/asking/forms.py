"""The fields that the host's posts and the students' share."""

from collections.abc import Mapping

from webapp.classroom.asking.stages import Seen
from webapp.engine.text import read_number


def seen_in(form: Mapping[str, str]) -> Seen:
    vote = read_number("vote", form["vote"]) if form.get("vote") else None
    return Seen(form.get("question_id") or None, vote)
