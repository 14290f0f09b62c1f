"""What an empty cache must fetch before the largest boards can be played."""

import pytest

from tests.web.browser.games import link_to


@pytest.mark.parametrize(("game", "preset"), [("gopher", "master"), ("escape", "classic")])
def test_a_game_loads_in_under_40_kb_with_all_its_files(open_page, server, game, preset):
    page, sizes = open_page(locale="es"), {}

    def note(response):
        sizes[response.url.rpartition("/")[2]] = int(response.headers["content-length"])

    page.on("response", note)
    page.goto(link_to(server, game, preset=preset, seed="oak"), wait_until="networkidle")
    assert {"queue.js", "board.css"} <= sizes.keys()
    assert sum(sizes.values()) < 40_000
