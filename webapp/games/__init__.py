"""The game service: every game of every kind is started, moved, hinted and reviewed here.

What differs between kinds of play is a `Policy`, which a feature defines and registers.

To add a kind of play (`daily/` is the smallest):

1. Add its package to the import contracts in `pyproject.toml`.
2. Subclass `Policy` with `@register`, and override what differs from solo play.
3. Start its games with `deal` and then `add_own`, or `add_held` for a seat, from `new_games.py`.
4. List its routes in `web/blueprints.py`. Moves, hints, reviews and history then work unchanged,
   and `@page_extras` adds to the game's page and its result card.
"""
