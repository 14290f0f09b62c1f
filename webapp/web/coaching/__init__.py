"""The coach's pages: hints, odds, analysis, review and practice."""
