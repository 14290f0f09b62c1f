"""`burrow bot`: a student's solver plays through its standard input and output."""
