"""The trail's places in order, how far a learner has come, and where they should go next."""

from collections.abc import Iterator, Mapping, Set
from typing import NamedTuple

from webapp.course.guides import GUIDES, Guide
from webapp.course.lessons import LESSONS, Lesson
from webapp.course.mastery import TRIES_BEFORE_MOVING_ON, Progress
from webapp.course.trail.models import FLAWLESS, Record
from webapp.course.trail.stops import STOPS, Stop

Place = Guide | Lesson | Stop

MOST_STARS = FLAWLESS * len(STOPS)
STOPS_BETWEEN_RUNS = 3


def _places_of(guide: Guide) -> Iterator[Place]:
    yield guide
    for lesson in LESSONS.values():
        if lesson.game == guide.game:
            yield lesson
            yield from (stop for stop in STOPS.values() if stop.lesson == lesson.id)


_BY_GAME = {game: tuple(_places_of(guide)) for game, guide in GUIDES.items()}
PLACES = tuple(place for places in _BY_GAME.values() for place in places)


class Journey(NamedTuple):
    course: Mapping[str, Progress]
    records: Mapping[str, Record]
    unfinished: Set[str] = frozenset()
    """The stops that have a game waiting."""
    mistakes: int = 0
    """How many of their own are waiting for a practice run."""
    practised_at: int = 0

    def record(self, stop: Stop) -> Record:
        return self.records.get(stop.id, Record(stop.id))

    @property
    def stars(self) -> int:
        return sum(record.stars for record in self.records.values())

    @property
    def begun(self) -> bool:
        return self._latest() is not None

    def is_done(self, place: Place) -> bool:
        """A guided board stores nothing, so it counts as done once its game has been begun."""
        if isinstance(place, Guide):
            return any(map(self._worked_at, _BY_GAME[place.game]))
        if isinstance(place, Lesson):
            return self.course[place.id].state == "mastered"
        return self.record(place).stars > 0

    @property
    def here(self) -> Place | None:
        """None once every lesson is mastered and every star is won."""
        return next(self._onward(), None)

    @property
    def next_stop(self) -> Stop | None:
        return next((place for place in self._onward() if isinstance(place, Stop)), None)

    @property
    def practice_is_due(self) -> bool:
        return self.mistakes > 0 and self.at_a_break

    @property
    def at_a_break(self) -> bool:
        """After every few stops, or one that was given up. It lapses if they play on instead."""
        latest = self._latest()
        if not isinstance(latest, Stop) or self._is_in_hand(latest):
            return False
        since = [one for one in self.records.values() if one.played_at > self.practised_at]
        record = self.record(latest)
        return record in since and (record.given_up or len(since) % STOPS_BETWEEN_RUNS == 0)

    def _onward(self) -> Iterator[Place]:
        """What is left to do, the most fitting first. Skipped places come only after the end."""
        latest = self._latest()
        if latest and self._is_in_hand(latest):
            yield latest
        for game in sorted(_BY_GAME, key=lambda game: not latest or game != latest.game):
            places = _BY_GAME[game]
            ahead = max((at + 1 for at, one in enumerate(places) if self.is_done(one)), default=0)
            yield from (place for place in places[ahead:] if not self._is_given_up(place))
        # The longest left alone first, so that nothing is offered again and again.
        yield from sorted((one for one in PLACES if not self.is_done(one)), key=self._worked_at)
        short = (stop for stop in STOPS.values() if self.record(stop).stars < FLAWLESS)
        yield from sorted(short, key=self._worked_at)

    def _latest(self) -> Place | None:
        # Of places with one time, as after bringing them to a seat, it is the furthest.
        return max(filter(self._worked_at, reversed(PLACES)), key=self._worked_at, default=None)

    def _worked_at(self, place: Place) -> int:
        if isinstance(place, Lesson):
            # Practice goes back to mastered lessons, and must not take the learner with it.
            progress = self.course[place.id]
            return progress.mastered_at or progress.seen_at or 0
        return self.record(place).played_at if isinstance(place, Stop) else 0

    def _is_in_hand(self, place: Place) -> bool:
        if isinstance(place, Stop):
            return place.id in self.unfinished
        return not (self.is_done(place) or self._is_given_up(place))

    def _is_given_up(self, place: Place) -> bool:
        if isinstance(place, Lesson):
            return self.course[place.id].tried >= TRIES_BEFORE_MOVING_ON
        return isinstance(place, Stop) and self.record(place).given_up
