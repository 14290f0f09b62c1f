"""`burrow check`: marks a student's own game against the engine."""
