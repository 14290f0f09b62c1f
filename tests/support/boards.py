"""Small drawn boards whose every answer is known."""

CORNER = "...\n...\n..*"
"""One gopher, at 2 2."""

STRIP = "*...*\n.....\n*...*"
"""No dig along the middle row's ends floods, so a game lasts several moves."""

TUNNEL = "T.X\n#+.\n..."
"""Right twice wins. Down is unsafe."""

WIDE_OPEN = "\n".join(["." * 25] * 19 + ["." * 24 + "*"])
"""500 cells to flag."""
