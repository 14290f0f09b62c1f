"""A link is for ever. If one of these fails, mend the code: never regenerate the file."""

import json
from pathlib import Path

import pytest

from webapp.engine import links
from webapp.engine.board import layout_of
from webapp.engine.fields import read_board

FILES = sorted((Path(__file__).parents[1] / "data").glob("links_v*.jsonl"))
GOLDEN = [json.loads(line) for file in FILES for line in file.read_text("utf-8").splitlines()]


def test_every_version_has_a_golden_file():
    assert len(FILES) == len(links.KINDS)


@pytest.mark.parametrize("golden", GOLDEN, ids=lambda golden: golden["code"])
def test_a_link_and_a_seed_give_the_board_that_they_always_gave(golden):
    assert " ".join(layout_of(links.decode(golden["code"])).rows) == golden["layout"]
    if "fields" in golden:
        assert links.encode(read_board(golden["fields"], fresh_seed=b"")) == golden["code"]
