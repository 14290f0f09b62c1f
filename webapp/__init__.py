"""Burrow: two grid games on one engine."""
