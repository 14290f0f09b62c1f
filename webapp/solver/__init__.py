"""Clues in; suppositions, odds and no-guess layouts out."""
