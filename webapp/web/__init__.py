"""Routes, and what they share."""
