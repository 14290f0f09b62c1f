"""The course: lessons, their puzzles, and each player's mastery.

A new lesson goes in `lessons.py`, `puzzles/recipes.py` and `puzzles/examples.py`. A new kind of
proof also needs an `Idea`, a rule in `coach/proofs/ideas.py`, and its words. Each sentence of the
coach needs a position in `tests/support/coach_sentences.py` and a check in `tests/coach/claims/`.
Puzzles are stored whole, so their generators are free to change.
"""
