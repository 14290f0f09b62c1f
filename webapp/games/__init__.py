"""The game service: every game of every kind is started, moved, hinted and reviewed here.

What differs between kinds of play is a `Policy`, which a feature defines and registers.
"""
