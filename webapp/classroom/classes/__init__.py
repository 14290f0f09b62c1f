"""A class itself: its code, its links, its settings, and how long it is kept."""
