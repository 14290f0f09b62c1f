"""Whether a program said that the game was won or lost.

Right programs use those words for other things too: "Dig to win:", "You lost a life", "You lose,
you did not win". So each use is weighed, and the weightiest counts. Past the first move, the
reading does not depend on the true result, so always saying the same cannot pass for both.
"""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from webapp.engine.protocol import Status
from webapp.exercises.checks.maps import Map, prompt_before

_WORD = re.compile(r"(?<![a-z])(?:(win|won)|lose|lost)(?![a-z]|['’]t)")
_SOMEWHERE = {"won": re.compile(r"w[io]n(?![a-z])"), "lost": re.compile(r"los[et](?![a-z])")}
_DENIED = re.compile(r"(\bnot|n['’]t|\bcannot|\bnever)( \w+)? $")
_ASIDE_BEFORE = re.compile(r"\b(to|if you|will|can|life|lives|games) $")
_ASIDE_FROM = re.compile(r"los\w( \w+){0,3} (life|lives|energy)\b|\w+( ?[:=] *\d| next time|\?)")
_OUTRIGHT = re.compile(r"(^|[^\w ]) *(you( have| just|['’]ve)? )?$")
_DENIAL, _ASIDE, _MENTION, _STATEMENT = range(4)
_MOST_LINES, _MOST_CHARACTERS = 200, 2000
_NEAR = 40


def ending(
    lines: Sequence[str], maps: Sequence[Map], checked: int, truth: Status | None = None
) -> Status:
    """What it said after the first `checked` maps."""
    start = maps[checked - 1].last_line + 1 if checked else 0
    # One map does not show what the prompt is, so the program gets the benefit of the doubt.
    if checked == 1 and truth and _SOMEWHERE[truth].search("\n".join(lines[start:]).lower()):
        return truth
    habits = _habits(lines, maps[:checked])
    prompt = _plain(prompt_before(lines[maps[checked - 1].first_line])) if checked else ""
    uses: list[tuple[int, int, int, Status]] = []
    after = range(start, len(lines))
    for number in {*after[:_MOST_LINES], *after[-_MOST_LINES:]}:
        line = _plain(lines[number])
        for habit in habits:
            line = line.replace(habit, "> ")
        if prompt and not _WORD.match(line):
            line = line.removeprefix(prompt)
        # "You lost a life" before one more map is no ending.
        least = _MENTION if maps and number < maps[-1].last_line else _ASIDE
        uses += [
            (weight, number, -place, said) for weight, place, said in _uses(line) if weight >= least
        ]
    return max(uses)[-1] if uses else "playing"


def _uses(line: str) -> Iterator[tuple[int, int, Status]]:
    for word in _WORD.finditer(line):
        before = line[max(word.start() - _NEAR, 0) : word.start()]
        if _DENIED.search(before):
            weight = _DENIAL
        elif _ASIDE_BEFORE.search(before) or _ASIDE_FROM.match(line, word.start()):
            weight = _ASIDE
        else:
            weight = _STATEMENT if _OUTRIGHT.search(before) else _MENTION
        yield weight, word.start(), "won" if word[1] else "lost"


def _habits(lines: Sequence[str], maps: Sequence[Map]) -> list[str]:
    """Lines with those words that it prints between every two maps. The longest come first."""
    gaps = [
        {
            *map(_plain, lines[one.last_line + 1 : other.first_line]),
            _plain(prompt_before(lines[other.first_line])),
        }
        for one, other in pairwise(maps)
    ]
    # After a refused move, one line may hold the prompt twice.
    texts = ["\n".join(gap) for gap in gaps]
    worded = filter(_WORD.search, set().union(*gaps))
    habits = [line for line in worded if all(line in text for text in texts)]
    return sorted(habits, key=lambda habit: (-len(habit), habit))


def _plain(line: str) -> str:
    """A counter in a prompt changes from turn to turn."""
    return re.sub(r"\d+", "0", line[-_MOST_CHARACTERS:].strip().lower())
