"""Boards on any page: drawing them, marking their cells, and pointing at those in a text."""
