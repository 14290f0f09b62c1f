"""The course on the web: its path, its lessons and its puzzles."""
