"""Corners of a lawn that take a supposition, or the total, even when all the rest is open.

Such places are too rare to search for at each deal, above all those where a guess seldom finds a
cell that is proved safe, as in these. Each is written as the five rows of a top left corner. The
dealer turns it, mirrors it, deals the rest of the board around it, and then tries the whole.
"""

from collections.abc import Mapping

CORNERS: Mapping[str, tuple[str, ...]] = {
    "suppose": (
        "*...* ..*.. ...*. .**.* .*..*",
        "*.*.. ....* ..*.* *..** ..*..",
        "...** ..*.. ..... *..** *...*",
        "...*. ..*.. ...*. *..** *...*",
        "..*** ..*.* ..... *..*. *...*",
        ".*.*. ..*.. .*... *..*. .....",
        "*.*.. ....* ..*.* .*..* .*.*.",
        "*.*.. ....* ..*.* .*..* *..*.",
        "**.*. ..*.* ..... *..*. *...*",
        "*...* ..*.. ...*. .*..* .....",
        "*.... *..*. ..*.* .***. .....",
        "*.*.. ....* ..*.* *..** .....",
        "**... ....* ..*.* *.*.* .....",
        ".*... ..... *..*. *.**. .*.*.",
    ),
    "total": (
        "**..* ...** ..... .*... ..*..",
        "...** **... ..*.. ...** .*..*",
        "...*. **... ..*.. ...** .*..*",
        "...** **.*. ..*.. ...*. .*..*",
        "...** ...** *.... .*... **...",
        "*..*. ..**. ..... **... ***..",
        "..*.* *..** ..... .*... ..*..",
        "*..*. *.... ..*.* .*... .*.*.",
        "*..** ...** .*..* **... .....",
    ),
}
