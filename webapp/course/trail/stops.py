"""The trail's stops, in order. Stars are stored by id, so an id never changes.

No board depends on a recipe once it is dealt, so recipes are free to change. After a change, run
`benchmarks.trail`: a recipe that asks too much takes long to deal.

A board needs an idea each time that a player who knows only the earlier ones is stuck, and this one
goes on. Three lessons need more words:

- A full number proves no cell safe. So at its stops full numbers find every gopher at once, and
  then all the rest can be dug.
- To dig a safe cell is to leave it out. So chaining is needed when a number becomes full only
  through a cell that another number proved safe, rather than one that a 0 opened.
- "Cannot tell" proves nothing. Its stops have forks, at which single numbers prove just one cell
  safe and leave six or more in doubt.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from webapp.course.lessons import LESSONS
from webapp.sentences import Text, msg


class Lawn(NamedTuple):
    """A board of Gopher Hunt."""

    width: int
    height: int
    gophers: int


class Cave(NamedTuple):
    """A board of Escape."""

    width: int
    height: int
    distance: int
    """The exit is at least this many steps from the start, even straight through unsafe zones."""


@dataclass(frozen=True)
class Stop:
    id: str
    title: Text
    shape: Lawn | Cave
    needs: Mapping[str, int] = field(hash=False)
    """How often, at least, each lesson's idea is the simplest way on. Its own lesson is first."""

    @property
    def lesson(self) -> str:
        return next(iter(self.needs))

    @property
    def game(self) -> str:
        return LESSONS[self.lesson].game


_IN_ORDER = (
    Stop("front-lawn", msg("Front Lawn"), Lawn(7, 7, 6), {"full-number": 6}),
    Stop("daisy-roots", msg("Daisy Roots"), Lawn(8, 8, 8), {"full-number": 8}),
    Stop("doormat", msg("The Doormat"), Lawn(9, 9, 10), {"full-number": 10}),
    Stop("worm-lane", msg("Worm Lane"), Lawn(7, 7, 8), {"satisfied-number": 4}),
    Stop("carrot-cellar", msg("Carrot Cellar"), Lawn(8, 8, 12), {"satisfied-number": 5}),
    Stop("acorn-pantry", msg("Acorn Pantry"), Lawn(9, 9, 16), {"satisfied-number": 6}),
    Stop("root-ladder", msg("Root Ladder"), Lawn(7, 7, 8), {"chaining": 4}),
    Stop("ant-highway", msg("Ant Highway"), Lawn(8, 8, 11), {"chaining": 5}),
    Stop("domino-hall", msg("Domino Hall"), Lawn(9, 9, 15), {"chaining": 7}),
    Stop("foggy-fork", msg("Foggy Fork"), Lawn(8, 8, 11), {"cannot-tell": 3}),
    Stop("echo-hollow", msg("Echo Hollow"), Lawn(9, 9, 15), {"cannot-tell": 4}),
    Stop("maybe-marsh", msg("Maybe Marsh"), Lawn(10, 10, 19), {"cannot-tell": 6}),
    Stop("twin-pebbles", msg("Twin Pebbles"), Lawn(9, 9, 14), {"one-one": 3}),
    Stop("beetle-bridge", msg("Beetle Bridge"), Lawn(10, 10, 17), {"one-one": 3}),
    Stop("mushroom-grove", msg("Mushroom Grove"), Lawn(11, 11, 22), {"one-one": 3}),
    Stop("crooked-stair", msg("Crooked Stair"), Lawn(9, 9, 14), {"one-two": 2}),
    Stop("clay-kitchen", msg("Clay Kitchen"), Lawn(10, 10, 18), {"one-two": 2}),
    Stop("badger-bend", msg("Badger Bend"), Lawn(11, 11, 22), {"one-two": 2, "one-one": 1}),
    Stop("long-wall", msg("The Long Wall"), Lawn(12, 12, 19), {"one-two-one": 2}),
    Stop("fossil-gallery", msg("Fossil Gallery"), Lawn(12, 13, 21), {"one-two-one": 2}),
    Stop("three-arches", msg("Three Arches"), Lawn(12, 14, 24), {"one-two-one": 2}),
    Stop("dripping-cave", msg("Dripping Cave"), Lawn(9, 9, 15), {"subtracting": 2}),
    Stop("salt-mine", msg("Salt Mine"), Lawn(10, 10, 19), {"subtracting": 3}),
    Stop("lost-boot", msg("Lost Boot"), Lawn(11, 11, 24), {"subtracting": 3, "one-one": 1}),
    Stop("rusty-railway", msg("Rusty Railway"), Lawn(12, 12, 29), {"subtracting": 4, "one-one": 1}),
    Stop("what-if-well", msg("What-If Well"), Lawn(9, 9, 17), {"suppose": 1}),
    Stop("bat-attic", msg("Bat Attic"), Lawn(10, 10, 21), {"suppose": 1, "subtracting": 1}),
    Stop("mirror-lake", msg("Mirror Lake"), Lawn(12, 12, 30), {"suppose": 2}),
    Stop("riddle-rock", msg("Riddle Rock"), Lawn(12, 14, 38), {"suppose": 3, "subtracting": 2}),
    Stop("counting-house", msg("Counting House"), Lawn(9, 9, 17), {"total": 1}),
    Stop("gold-seam", msg("Gold Seam"), Lawn(10, 10, 22), {"total": 1, "subtracting": 1}),
    Stop(
        "crystal-vault",
        msg("Crystal Vault"),
        Lawn(11, 11, 27),
        {"total": 1, "subtracting": 2, "one-one": 1},
    ),
    Stop(
        "gopher-throne",
        msg("Gopher Throne"),
        Lawn(12, 12, 32),
        {"total": 1, "suppose": 1, "subtracting": 1},
    ),
    Stop("lantern-gate", msg("Lantern Gate"), Cave(10, 10, 8), {"escape-digit": 4}),
    Stop("glow-worm-way", msg("Glow-worm Way"), Cave(11, 11, 9), {"escape-digit": 5}),
    Stop("whisper-passage", msg("Whisper Passage"), Cave(12, 12, 10), {"escape-digit": 7}),
    Stop("loop-tunnel", msg("Loop Tunnel"), Cave(10, 10, 7), {"escape-wrap": 3}),
    Stop("round-river", msg("Round River"), Cave(11, 11, 8), {"escape-wrap": 4, "escape-digit": 1}),
    Stop(
        "upside-down-cave",
        msg("Upside-Down Cave"),
        Cave(12, 12, 9),
        {"escape-wrap": 5, "escape-digit": 2},
    ),
    Stop("two-torches", msg("Two Torches"), Cave(9, 16, 6), {"escape-two-digits": 1}),
    Stop(
        "lava-steps", msg("Lava Steps"), Cave(9, 16, 7), {"escape-two-digits": 1, "escape-digit": 2}
    ),
    Stop(
        "dragon-door",
        msg("Dragon Door"),
        Cave(10, 16, 7),
        {"escape-two-digits": 1, "escape-digit": 3},
    ),
    Stop(
        "daylight",
        msg("Daylight"),
        Cave(10, 16, 7),
        {"escape-two-digits": 1, "escape-digit": 4, "escape-wrap": 1},
    ),
)

STOPS = {stop.id: stop for stop in _IN_ORDER}
