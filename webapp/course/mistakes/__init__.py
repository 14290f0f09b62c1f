"""A learner's own mistakes in finished games, which come back as puzzles."""
