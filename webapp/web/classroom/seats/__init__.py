"""The pages of seats: joining, the list of students, the roster and the waiting list."""
