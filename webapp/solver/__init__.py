"""Clues in; deductions, odds and no-guess layouts out."""
