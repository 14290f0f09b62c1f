"""A browser's lessons and stars go only with a retention period. A seat's go with its class."""

from webapp.course.practice.tables import runs
from webapp.course.tables import progress, puzzles
from webapp.course.trail.tables import stars
from webapp.players.retention import sweep_of_work

SWEEPS = (
    sweep_of_work(runs.c.session_id),
    sweep_of_work(puzzles.c.session_id),
    sweep_of_work(progress.c.session_id),
    sweep_of_work(stars.c.session_id),
)
