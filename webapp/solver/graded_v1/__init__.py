"""Version 1 of the dealer of easy, tricky and hard Gopher Hunt boards.

Frozen: links hold a seed rather than a layout, so a change to any rule, constant or order of
draws here changes boards that people have shared. Improvements belong in a new version.
"""

from .dealer import deal

__all__ = ["deal"]
