"""The course: lessons, their puzzles, and each player's mastery."""
