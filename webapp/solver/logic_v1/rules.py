"""What digits prove. The dealer knows the layout, which lets it tell without counting."""

from .torus import Torus, each


class Rules:
    """Each rule takes the `checked` zones and the `unknown` ones, and gives those it settles."""

    def __init__(self, torus: Torus, unsafe: int) -> None:
        self.torus = torus
        self.unsafe = unsafe
        self.safe = torus.zones ^ unsafe

    def fours(self, checked: int, unknown: int) -> int:
        """The part of the one-number rule that takes no thought: all around a 4 is safe."""
        beside = self.torus.beside
        return beside(checked & ~beside(self.unsafe)) & unknown

    def one_number(self, checked: int, unknown: int) -> int:
        """A digit settles its unknown neighbours just when they are all alike."""
        beside = self.torus.beside
        mixed = beside(unknown & self.safe) & beside(unknown & self.unsafe)
        return beside(checked & ~mixed) & unknown

    def two_numbers(self, checked: int, unknown: int) -> int:
        """Two digits settle their own zones, if one's are all unsafe and the other's all safe."""
        beside, settled = self.torus.beside, 0
        clues = [beside(digit) & unknown for digit in each(checked & beside(unknown))]
        for first in clues:
            for second in clues:
                shared = first & second
                if shared and not (first & self.safe | second & self.unsafe) & ~shared:
                    settled |= first ^ second
        return settled
