from random import Random

import pytest

from webapp.sentences import Percent, compared
from webapp.web.boards.marks import odds_marks


@pytest.mark.parametrize(
    ("share", "words"), [(1 / 8, "12.5%"), (3 / 8, "37.5%"), (29 / 200, "14.5%"), (0.126, "13%")]
)
def test_a_half_is_not_rounded(share, words):
    assert str(Percent(share)) == words
    (mark,) = odds_marks([[share]])[0].values()
    assert (f"{mark.text}%", str(mark.label)) == (words, f"{words} risk")


def test_compared_risks_get_only_the_places_that_tell_them_apart():
    assert list(map(str, compared([1 / 3, 1 / 3]).values())) == ["33%"]
    shown = compared([0.1998, 0.2021, 1])
    assert [str(shown[risk]) for risk in (0.1998, 0.2021, 1)] == ["20%", "20.2%", "100%"]


def test_different_risks_never_look_alike_and_a_doubt_never_looks_certain():
    chance = Random(1)
    for _ in range(300):
        near = chance.choice([0, 1, 1 / 8, chance.random()])
        risks = {abs(near - chance.random() / 10 ** chance.randrange(2, 12)) for _ in range(3)}
        words = [str(percent) for percent in compared({0, 1, *risks}).values()]
        assert len(set(words)) == len(risks) + 2
