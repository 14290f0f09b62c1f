"""The pages of a question to the whole class."""
