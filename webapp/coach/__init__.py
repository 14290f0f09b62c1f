"""Hints, odds and reviews, worked out from views alone."""
