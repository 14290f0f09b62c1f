"""A list of students as teachers paste it: a column, a whole table, or a mail's To line."""
