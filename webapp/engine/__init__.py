"""The rules of both games: pure functions over frozen values.

To add a game:

1. Add `engine/<name>/`, which fits `Rules`, and `coach/<name>/`, which fits `Coach`, each to its
   `catalog.py`. A custom size with other measures needs its own fields in `fields.py`.
2. Follow the other games in `labels.py`, `actions.py`, `coach/proofs/`, `course/`, `cli/`,
   `classroom/teaching_aids.py`, `classroom/questions/`, `web/course/`, `web/boards/close_ups.py`
   and `web/challenges/picture.py`. `games/` never asks which game it has.
3. Do the same in `templates/games/`, `static/js/games/`, `static/css/games/`, and the chooser's
   and classroom's styles.
"""
