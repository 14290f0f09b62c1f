"""Challenges: one board, a link, one try for each browser, and a table of how everyone did."""
