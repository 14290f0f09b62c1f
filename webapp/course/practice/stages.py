"""How a run gets harder: it moves on to harder lessons, and asks more of each."""

import math
from collections.abc import Iterable

from webapp.coach.protocol import Technique
from webapp.course.lessons import LESSONS
from webapp.course.mastery import Progress, lesson_to_refresh

RIGHT_PER_STAGE = 3
LAST_STAGE = 4
_SHARE_DRAWN_ON = 0.4

# None stands for the lessons on risk.
_TECHNIQUES = (
    Technique.ONE_NUMBER,
    Technique.TWO_NUMBERS,
    None,
    Technique.CASES,
    Technique.TOTAL_COUNT,
)
EASIEST_FIRST = sorted(LESSONS, key=lambda lesson: _TECHNIQUES.index(LESSONS[lesson].technique))


def stage_at(score: int) -> int:
    return min(score // RIGHT_PER_STAGE, LAST_STAGE)


def lesson_for(stage: int, course: Iterable[Progress], now: int) -> str | None:
    """The most due of a few mastered lessons: the easiest at first, and the hardest at last."""
    mastered = [one for one in course if one.mastered_by]
    mastered.sort(key=lambda one: EASIEST_FIRST.index(one.lesson))
    # At least two, so that the learner cannot know which idea to try.
    few = max(2, math.ceil(_SHARE_DRAWN_ON * len(mastered)))
    first = round(max(0, len(mastered) - few) * stage / LAST_STAGE)
    return lesson_to_refresh(mastered[first : first + few], now)
