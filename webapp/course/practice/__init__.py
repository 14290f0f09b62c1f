"""Mixed practice: a run of puzzles that get harder, until the third miss."""
