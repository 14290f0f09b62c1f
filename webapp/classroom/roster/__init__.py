"""A list of students as teachers paste it: a column, a whole table, or a mail's To line."""

from webapp.classroom.roster.entries import Entry, check_entries, less_the_seated, no_names
from webapp.classroom.roster.reading import Roster, read_roster

__all__ = ["Entry", "Roster", "check_entries", "less_the_seated", "no_names", "read_roster"]
