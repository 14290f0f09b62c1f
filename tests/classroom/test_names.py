from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from webapp.classroom.names import generated_name, name_key, read_nickname
from webapp.classroom.roster import read_roster
from webapp.errors import Refusal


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


@pytest.mark.parametrize(
    "text",
    [
        "Zoë\n李雷\nLee, Ann",
        "\ufeffStudent name\r\nZoë\r\n\r\n李雷 \r\nLee, Ann\r\n",
        'Class 7B;;\n;;\n"Name";;\n"Zoë";;\n"李雷";;\n"Lee, Ann";;',
        "\tZoë\t\r\t李雷\t\r\tLee, Ann\t",
        "```\n1. Zoe\u0308\n2) 李雷\n- Lee,  Ann\n```",
    ],
)
def test_a_roster_as_people_paste_it(text):
    assert read_roster(text, 10) == ["Zoë", "李雷", "Lee, Ann"]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Name\n\n", "no names"),
        ("Ann\nBo\tbo@school.example", "Line 2 has 2 columns"),
        ("Ann\n\n" + "x" * 31, "Line 3: A nickname"),
        ("Name,Mark\nAnn,7", "Line 1 has 2 columns"),
        ("Ann\nBo,bo@school.example", "Line 2 has 2 columns"),
        ("Ann Lee,7B\nBo,7B", "Line 1 has 2 columns"),
        ("1,Ann\n2,Bo", "Line 1 has 2 columns"),
        ("Ann;Lee\nBo;Li", "Line 1 has 2 columns"),
        ("Surname, Forename\nLee, Ann", "Line 1 has 2 columns"),
        ('"Ann\nLee"', "line 1 runs over two lines"),
        ("a\nb\nc\nd", "at most 3 seats"),
    ],
)
def test_a_refused_roster_names_the_line_and_cause(text, cause):
    with pytest.raises(Refusal, match=cause):
        read_roster(text, 3)


@settings(derandomize=True, max_examples=200, deadline=None)
@given(st.text(st.characters() | st.sampled_from('\n\t",; \0\u0301\u200d')))
def test_any_text_is_refused_or_gives_names_that_read_back_unchanged(text):
    names = []
    with suppress(Refusal):
        names = read_roster(text, 50)
    assert [read_nickname(name) for name in names] == names
    assert len({name_key(name) for name in names}) == len(names)
