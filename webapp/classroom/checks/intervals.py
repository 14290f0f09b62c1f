"""How far from a group's mean the truth may be, by Student's t."""

import math
from collections.abc import Sequence
from functools import cache
from statistics import fmean, stdev
from typing import NamedTuple


class Interval(NamedTuple):
    low: float
    high: float


def around_mean(values: Sequence[int], confidence: float) -> Interval:
    """Of two values or more."""
    margin = _t_value(len(values) - 1, confidence) * stdev(values) / math.sqrt(len(values))
    return Interval(fmean(values) - margin, fmean(values) + margin)


@cache
def _t_value(freedom: int, confidence: float) -> float:
    """With t = √freedom · tan(angle), the chance rises with an angle that is below a right one."""
    low, high = 0.0, math.pi / 2
    for _ in range(50):
        angle = (low + high) / 2
        low, high = (angle, high) if _chance_within(angle, freedom) < confidence else (low, angle)
    return math.sqrt(freedom) * math.tan(low)


def _chance_within(angle: float, freedom: int) -> float:
    """For whole degrees of freedom, it is a finite series in the angle's cosine."""
    odd, cosine = freedom % 2, math.cos(angle)
    total, term = 0.0, cosine**odd
    for power in range(odd, freedom - 1, 2):
        total += term
        term *= cosine**2 * (power + 1) / (power + 2)
    area = math.sin(angle) * total
    return (angle + area) * 2 / math.pi if odd else area
