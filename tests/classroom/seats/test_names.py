import pytest

from webapp.errors import Refusal
from webapp.players.names import generated_name, name_key, read_nickname


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("Zoë", "ZOE\u0308"),
        ("Ann Lee", " ann\u00a0\tlee"),
        ("Ann Lee", "AnnLee"),
        ("Ada", "Ａｄａ"),
        ("Ada", "A\u200dd\u200ba\u3164"),
        ("O'Neil", "O’Neil"),
        ("Straße", "STRASSE"),
        ("한", "\u1112\u1161\u11ab"),
    ],
)
def test_names_that_count_as_one(one, other):
    assert name_key(read_nickname(one)) == name_key(read_nickname(other))


def test_accents_tell_names_apart():
    assert name_key("Zoë") != name_key("Zoe")


@pytest.mark.parametrize("character", ["x", "李", "e\u0301", "कि", "👍🏽", "👩\u200d🔬"])
def test_the_limit_counts_what_a_reader_sees(character):
    read_nickname(character * 30)
    with pytest.raises(Refusal, match="at most 30"):
        read_nickname(character * 31)


def test_a_name_cannot_steer_the_text_around_it():
    assert read_nickname("\u202eAda\0\nL") == "Ada L"


def test_generated_names_outlast_their_word_lists():
    taken = set()
    for _ in range(1000):
        taken.add(name_key(read_nickname(generated_name(taken))))
    assert len(taken) == 1000
