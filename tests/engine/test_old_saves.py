"""Saves that version 1 wrote. If one of these fails, mend the code: never regenerate the file."""

import json
from base64 import b64decode
from pathlib import Path

import pytest

from tests.engine.driving import after, shown
from webapp.engine import saved
from webapp.engine.playthrough import replay

LINES = Path(__file__).with_name("saves_v1.jsonl").read_text("utf-8").splitlines()
GOLDEN = {golden["name"]: golden for golden in map(json.loads, LINES)}


def test_the_saves_are_version_1_and_one_is_padded():
    assert {b64decode(golden["save"])[0] for golden in GOLDEN.values()} == {1}
    assert b64decode(GOLDEN["padded"]["save"]).endswith(bytes(1000))


@pytest.mark.parametrize("name", GOLDEN)
def test_an_old_save_opens_with_its_sentence_and_can_be_saved_again(name):
    golden = GOLDEN[name]
    play = saved.load(b64decode(golden["save"]))
    assert (play.status, play.turn, play.code) == (golden["status"], golden["turn"], golden["code"])
    assert shown(play) == golden["map"]
    assert (str(play.message), bool(play.message)) == (golden["message"], bool(golden["message"]))
    assert saved.load(saved.dump(play)) in {play}


@pytest.mark.parametrize("name", [name for name in GOLDEN if GOLDEN[name]["next_move"]])
def test_the_next_move_leaves_no_english(name):
    play = after(saved.load(b64decode(GOLDEN[name]["save"])), GOLDEN[name]["next_move"], now=9000)
    assert b'"message"' not in saved.dump(play)
    *_, (_, replayed) = replay(play)
    assert play == replayed
