"""A list of students as teachers paste it: a column, a whole table, or a mail's To line."""

__all__ = ["Entry", "Roster", "check_entries", "less_the_seated", "no_names", "read_roster"]
