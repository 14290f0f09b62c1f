"""All SQL: sessions, boards, history, classes and migrations."""
