"""A field may come as a file, as with `curl -F layout=@board.txt`."""

from io import BytesIO

import pytest

from tests.classroom.school import Teacher
from tests.support.sql import count_rows

LAYOUT = "S..*\r\n.*..\r\n"


def file(text, encoding="utf-8-sig", name="saved.txt"):
    return BytesIO(text.encode(encoding)), name


def test_any_field_reads_the_same_from_a_file(app, player):
    link = player.start(layout=LAYOUT)["link"]
    assert player.start(layout=file(LAYOUT))["link"] == link
    assert player.start(layout=["", file(LAYOUT)])["link"] == link
    assert player.post("/games", code=file(link + "\n")).json["link"] == link
    odds = player.post("/analyse", map=file("1++\n"), gophers=file("1\n")).json["odds"]
    assert odds == [[None, 1, 0]]
    assert Teacher(app).do("/students", roster=file("Zoë\n"))["students"][0]["name"] == "Zoë"


def test_a_file_input_left_empty_is_no_field(player):
    assert player.start(layout=file("", "ascii", name=""))["width"] == 10


@pytest.mark.parametrize(
    "sent", [(LAYOUT, "utf-16"), (LAYOUT, "utf-16-le"), ("é", "cp1252"), ("PK\3\4\0", "ascii")]
)
def test_a_file_that_is_not_utf_8_text_deals_nothing(app, player, sent):
    answer = player.post("/games", game="gopher", layout=file(*sent))
    assert (answer.status_code, "“layout” is not UTF-8" in answer.json["error"]) == (422, True)
    assert count_rows(app, "games") == 0
