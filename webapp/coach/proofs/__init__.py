"""The one prover, behind every hint, review, loss, puzzle, class question and printed key.

A `Prover` works on a `Position` with the lessons' ideas, and gives a `Proof` made of `Step`s. Each
game's `Wording` tells the steps as `Line`s, which are sentences that also say what to draw.
"""
