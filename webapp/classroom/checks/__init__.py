"""The short checks that open and close a unit, and what changed between them."""
