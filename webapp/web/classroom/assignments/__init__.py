"""The pages of assignments and the markbook."""
