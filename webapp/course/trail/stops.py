"""The trail's stops, in order. Stars are stored by id, so an id never changes."""

from dataclasses import dataclass

from webapp.course.lessons import LESSONS
from webapp.sentences import Text, msg


@dataclass(frozen=True)
class Stop:
    id: str
    lesson: str
    title: Text
    width: int
    height: int

    @property
    def game(self) -> str:
        return LESSONS[self.lesson].game


_IN_ORDER = (
    Stop("front-lawn", "full-number", msg("Front Lawn"), 10, 10),
    Stop("daisy-roots", "full-number", msg("Daisy Roots"), 10, 10),
    Stop("doormat", "full-number", msg("The Doormat"), 10, 10),
    Stop("worm-lane", "satisfied-number", msg("Worm Lane"), 10, 10),
    Stop("carrot-cellar", "satisfied-number", msg("Carrot Cellar"), 10, 10),
    Stop("acorn-pantry", "satisfied-number", msg("Acorn Pantry"), 10, 10),
    Stop("root-ladder", "chaining", msg("Root Ladder"), 10, 10),
    Stop("ant-highway", "chaining", msg("Ant Highway"), 10, 10),
    Stop("domino-hall", "chaining", msg("Domino Hall"), 10, 10),
    Stop("foggy-fork", "cannot-tell", msg("Foggy Fork"), 10, 10),
    Stop("echo-hollow", "cannot-tell", msg("Echo Hollow"), 10, 10),
    Stop("maybe-marsh", "cannot-tell", msg("Maybe Marsh"), 10, 10),
    Stop("twin-pebbles", "one-one", msg("Twin Pebbles"), 10, 10),
    Stop("beetle-bridge", "one-one", msg("Beetle Bridge"), 10, 10),
    Stop("mushroom-grove", "one-one", msg("Mushroom Grove"), 10, 10),
    Stop("crooked-stair", "one-two", msg("Crooked Stair"), 10, 10),
    Stop("clay-kitchen", "one-two", msg("Clay Kitchen"), 10, 10),
    Stop("badger-bend", "one-two", msg("Badger Bend"), 10, 10),
    Stop("long-wall", "one-two-one", msg("The Long Wall"), 10, 10),
    Stop("fossil-gallery", "one-two-one", msg("Fossil Gallery"), 10, 10),
    Stop("three-arches", "one-two-one", msg("Three Arches"), 10, 10),
    Stop("dripping-cave", "subtracting", msg("Dripping Cave"), 10, 10),
    Stop("salt-mine", "subtracting", msg("Salt Mine"), 10, 10),
    Stop("lost-boot", "subtracting", msg("Lost Boot"), 10, 10),
    Stop("rusty-railway", "subtracting", msg("Rusty Railway"), 10, 10),
    Stop("what-if-well", "suppose", msg("What-If Well"), 10, 10),
    Stop("bat-attic", "suppose", msg("Bat Attic"), 10, 10),
    Stop("mirror-lake", "suppose", msg("Mirror Lake"), 10, 10),
    Stop("riddle-rock", "suppose", msg("Riddle Rock"), 10, 10),
    Stop("counting-house", "total", msg("Counting House"), 10, 10),
    Stop("gold-seam", "total", msg("Gold Seam"), 10, 10),
    Stop("crystal-vault", "total", msg("Crystal Vault"), 10, 10),
    Stop("gopher-throne", "total", msg("Gopher Throne"), 10, 10),
    Stop("lantern-gate", "escape-digit", msg("Lantern Gate"), 10, 10),
    Stop("glow-worm-way", "escape-digit", msg("Glow-worm Way"), 10, 10),
    Stop("whisper-passage", "escape-digit", msg("Whisper Passage"), 10, 10),
    Stop("loop-tunnel", "escape-wrap", msg("Loop Tunnel"), 10, 10),
    Stop("round-river", "escape-wrap", msg("Round River"), 10, 10),
    Stop("upside-down-cave", "escape-wrap", msg("Upside-Down Cave"), 10, 10),
    Stop("two-torches", "escape-two-digits", msg("Two Torches"), 10, 10),
    Stop("lava-steps", "escape-two-digits", msg("Lava Steps"), 10, 10),
    Stop("dragon-door", "escape-two-digits", msg("Dragon Door"), 10, 10),
    Stop("daylight", "escape-two-digits", msg("Daylight"), 10, 10),
)

STOPS = {stop.id: stop for stop in _IN_ORDER}
