"""Routes and presenters for games of every kind: playing, links, hints, reviews and history."""
