"""The words for what a Gopher Hunt move did."""

from webapp.engine.protocol import WON_BY_OPENING, EventSentences
from webapp.sentences import msg, plural

EVENT_SENTENCES: EventSentences = {
    "flagged": lambda cell, _: msg("Flagged {cell}.", cell=cell),
    "unflagged": lambda cell, _: msg("Removed the flag at {cell}.", cell=cell),
    "opened": lambda _, cells: plural("Opened {count} cell.", "Opened {count} cells.", cells),
    "opened_one": lambda cell, number: msg(
        "Opened 1 cell: {cell} shows {number}.", cell=cell, number=number
    ),
    "dug_gopher": lambda cell, _: msg("You dug up a gopher at {cell}. You lose.", cell=cell),
    "won": lambda *_: msg("Only gophers are left. You win!"),
    WON_BY_OPENING.name: lambda *_: msg("The opening cleared the whole board. You win!"),
}
