"""The words for what an Escape action did."""

from webapp.engine.protocol import EventSentences
from webapp.sentences import msg, plural

EVENT_SENTENCES: EventSentences = {
    "paid_life": lambda *_: msg("With no energy, that cost a life."),
    "paid_last_life": lambda *_: msg("With no energy, that cost your last life. You lose."),
    "stepped_up": lambda cell, _: msg("Stepped up to {cell}.", cell=cell),
    "stepped_down": lambda cell, _: msg("Stepped down to {cell}.", cell=cell),
    "stepped_left": lambda cell, _: msg("Stepped left to {cell}.", cell=cell),
    "stepped_right": lambda cell, _: msg("Stepped right to {cell}.", cell=cell),
    "safe": lambda *_: msg("Safe."),
    "unsafe": lambda _, lives: plural(
        "Unsafe zone, {count} life left.", "Unsafe zone, {count} lives left.", lives
    ),
    "unsafe_last_life": lambda *_: msg("Unsafe zone, no lives left. You lose."),
    "extra_life": lambda _, lives: msg("An extra life! You have {lives}.", lives=lives),
    "won": lambda *_: msg("You found the exit. You win!"),
    "checked": lambda cell, safe: plural(
        "Checked {cell}: {count} of its 4 neighbours is safe.",
        "Checked {cell}: {count} of its 4 neighbours are safe.",
        safe,
        cell=cell,
    ),
    "bombed": lambda _, zones: plural(
        "The bomb cleared {count} new zone.", "The bomb cleared {count} new zones.", zones
    ),
    "uncovered_exit": lambda cell, _: msg("It uncovered the exit at {cell}.", cell=cell),
    "uncovered_life": lambda cell, _: msg("It uncovered an extra life at {cell}.", cell=cell),
    "bombs_left": lambda _, bombs: plural("{count} bomb left.", "{count} bombs left.", bombs),
    "walked": lambda cell, steps: plural(
        "Walked {count} step to {cell}.", "Walked {count} steps to {cell}.", steps, cell=cell
    ),
    "stopped_by_unsafe": lambda *_: msg("Stopped, since the next zone is unsafe."),
    "stopped_by_energy": lambda *_: msg("Stopped with no energy. Another step costs a life."),
}
