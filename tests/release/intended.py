"""The only ways in which today's answers may differ from the recordings, each with its reason."""

# Sentences are no part of the interface, but each rewording is made on purpose.
REWORDED = {
    # A field is named as it is typed, as every other was.
    "For the move, give": "For move, give",
    "For the turn, give": "For turn, give",
}


def with_rewordings(line):
    for old, new in REWORDED.items():
        line = line.replace(old, new)
    return line


def without_corrections(recorded, step):
    """Today's step, less what the release got wrong."""
    if recorded["step"] == "history: GET /":
        # It listed 19 unfinished games, and left out a 20th that a finished one had pushed off.
        assert len(step["json"]["games"]) == 20
        return step | {"json": {"games": step["json"]["games"][: len(recorded["json"]["games"])]}}
    return step
