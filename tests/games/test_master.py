"""The master preset, whose size was a custom one before it had a name."""

import hashlib

import pytest

from tests.challenges.friends import make
from tests.classroom.school import Teacher
from tests.support.coaching import finish
from webapp.engine import links
from webapp.engine.board import layout_of

# What a custom 30 × 20 board with 130 gophers and the seed "oak" was: its code, and its layout.
RELEASED = {
    "easy": ("80f1804205cdz1vp8n04ehyb9z8n37r", "7ef2eb57b3d6"),
    "tricky": ("84f1804205cdz1vp8n04ehybyrn8mxr", "0ce7f7644598"),
    "hard": ("88f1804205cdz1vp8n04ehybwxby03g", "db741f6df37a"),
    "fair": ("44f1804205cdz1vp8n04ehybpgacz50", "a8707bc6c8ee"),
    "classic": ("40f1804205cdz1vp8n04ehyb1qqh8z0", "8fddece43848"),
}
LABEL = "Master, 30 × 20"


@pytest.mark.parametrize("deal", RELEASED)
def test_a_custom_link_of_its_size_is_unchanged(player, deal):
    code, layout = RELEASED[deal]
    for size in ({"preset": "master"}, {"width": 30, "height": 20, "gophers": 130}):
        assert player.start(**size, deal=deal, seed="oak")["link"].endswith(f"/b/{code}")
    assert hashlib.sha256(layout_of(links.decode(code)).cells.encode()).hexdigest()[:12] == layout


def test_it_has_its_own_best_time(player):
    finish(player, player.start(preset="master", seed="oak"))
    (record,) = player.get("/history").json["records"]
    assert record["preset"] == "master" and record["best_seconds"] is not None


def test_classes_and_challenges_take_it(app, player):
    teacher = Teacher(app)
    teacher.do("/rounds", game="gopher", preset="master")
    for who, path in (
        (teacher, teacher.host),
        (player, make(player, game="gopher", preset="master")),
    ):
        who.visit(path)
        assert LABEL in who.text
