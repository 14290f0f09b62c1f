"""The routes of assignments and the markbook."""
