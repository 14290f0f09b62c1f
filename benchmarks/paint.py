"""How a Gopher Hunt expert board feels in Chromium, over loopback and on slow lines.

    python -m benchmarks.paint

Click to paint runs from the release of the mouse button until the frame with the server's answer
has been drawn. Its peer is the same wait for an empty route in the same server. On a slow line
the player digs at a steady pace, and waits for no answer.
"""

import shutil
import statistics
import sys
import tempfile
import time
from pathlib import Path
from typing import Any

from playwright.sync_api import Browser, Page, sync_playwright

from benchmarks.bare import EMPTY_ROUTE
from benchmarks.site import percentile, serving
from webapp.engine import links
from webapp.engine.board import layout_of
from webapp.engine.grid import Cell, Layout, around, cell_at

CLICKS = 200
# A keen player's pace: about five clicks a second.
PRESS_MS, PAUSE_MS = 50, 150
PAINT_BUDGET_MS = 50
LAGS_MS = (50, 150, 300)
LAGGED_DIGS, DIGS_A_SECOND = 60, 6
BEHIND_BUDGET = 2
"""In round trips."""
LOAD_BUDGET_BYTES = 40_000

# A message posted from inside a frame callback arrives once that frame has been painted.
_TIMERS = """(emptyRoute) => {
  const painted = () => new Promise((done) => requestAnimationFrame(() => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = () => done(performance.now());
    port2.postMessage(0);
  }));
  addEventListener("mouseup", ({ timeStamp }) => {
    window.timing = new Promise((done) => document.addEventListener(
      "burrow:moved", async () => done(await painted() - timeStamp), { once: true }));
  }, true);
  const released = new Map();
  window.waits = [];
  addEventListener("mouseup", ({ target, timeStamp }) => {
    released.set(target.closest("td"), timeStamp);
  }, true);
  new MutationObserver((changes) => changes.forEach(async ({ target }) => {
    const since = released.get(target);
    const answered = !("pending" in target.dataset) && released.delete(target);
    if (answered) waits.push(await painted() - since);
  })).observe(document.body, { subtree: true, attributeFilter: ["data-pending"] });
  window.roundTrip = async () => {
    const start = performance.now();
    await (await fetch(emptyRoute)).text();
    return await painted() - start;
  };
}"""


def _start_expert(page: Page, seed: str) -> Any:
    fields: dict[str, str | float | bool] = {"game": "gopher", "preset": "expert", "seed": seed}
    return page.request.post("/games", form=fields, headers={"Accept": "application/json"}).json()


def first_load(browser: Browser, url: str) -> list[tuple[str, int, int]]:
    """Each file that an empty cache fetches, with its bytes of body and of headers."""
    with browser.new_context(base_url=url) as context:
        page = context.new_page()
        game, responses = _start_expert(page, "first load"), []
        page.on("response", lambda response: responses.append(response))
        page.goto(f"/games/{game['id']}", wait_until="networkidle")
        return [
            (r.url, int(r.headers["content-length"]), r.request.sizes()["responseHeadersSize"])
            for r in responses
        ]


def click_times(browser: Browser, url: str) -> tuple[list[float], list[float]]:
    """Milliseconds for digs on safe cells, and for the peer between them."""
    digs: list[float] = []
    peers: list[float] = []
    with browser.new_context(base_url=url, viewport={"width": 1366, "height": 768}) as context:
        page = context.new_page()
        while len(digs) < CLICKS:
            game = _start_expert(page, f"paint {len(digs)}")
            page.goto(f"/games/{game['id']}")
            page.evaluate(_TIMERS, EMPTY_ROUTE)
            layout = layout_of(links.decode(game["link"]))
            for index, content in enumerate(layout.cells):
                y, x = divmod(index, layout.width)
                cell = page.locator(f".turf > #c-{x}-{y}")
                if content != "*" and len(digs) < CLICKS and cell.count():
                    cell.click(delay=PRESS_MS)
                    digs.append(page.evaluate("timing"))
                    page.wait_for_timeout(PAUSE_MS)
                    peers.append(page.evaluate("roundTrip()"))
    return digs, peers


def _numbered_cells(layout: Layout) -> list[Cell]:
    """Digging one of these opens no other, so each is still there to be dug when its turn comes."""
    near = [around(index, layout.width, layout.height) for index in range(len(layout.cells))]
    return [
        cell_at(index, layout.width)
        for index, content in enumerate(layout.cells)
        if content != "*" and any(layout.cells[other] == "*" for other in near[index])
    ]


def lagged_times(browser: Browser, url: str, lag: int) -> tuple[list[float], list[float]]:
    """The same for a run of quick digs, with `lag` milliseconds added to each round trip."""
    with browser.new_context(base_url=url, viewport={"width": 1366, "height": 768}) as context:
        page = context.new_page()
        game = _start_expert(page, "lag")
        page.goto(f"/games/{game['id']}")
        page.evaluate(_TIMERS, EMPTY_ROUTE)
        cells = _numbered_cells(layout_of(links.decode(game["link"])))
        covered = [(x, y) for x, y in cells if game["rows"][y][x] == "+"][:LAGGED_DIGS]
        boxes = [page.locator(f"#c-{x}-{y}").bounding_box() for x, y in covered]
        line = {"offline": False, "latency": lag, "downloadThroughput": -1, "uploadThroughput": -1}
        network = context.new_cdp_session(page)
        network.send("Network.enable")
        network.send("Network.emulateNetworkConditions", line)
        start = time.monotonic()
        for number, box in enumerate(filter(None, boxes)):
            time.sleep(max(start + number / DIGS_A_SECOND - time.monotonic(), 0))
            page.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        for _ in range(600):
            if len(digs := page.evaluate("waits")) == LAGGED_DIGS:
                break
            time.sleep(0.1)
        if page.get_attribute("#game", "data-turn") != str(LAGGED_DIGS):
            sys.exit(f"At {lag} ms, not every dig was made.")
        return digs, [page.evaluate("roundTrip()") for _ in range(10)]


def main() -> None:
    chromium = shutil.which("chromium") or sys.exit("This benchmark needs chromium on PATH.")
    with (
        tempfile.TemporaryDirectory() as data,
        serving(Path(data), with_peer=True) as site,
        sync_playwright() as playwright,
    ):
        url = f"http://127.0.0.1:{site.port}"
        browser = playwright.chromium.launch(executable_path=chromium, args=["--no-proxy-server"])
        files = first_load(browser, url)
        digs, peers = click_times(browser, url)
        lagged = {lag: lagged_times(browser, url, lag) for lag in LAGS_MS}
    for name, body, _ in files:
        print(f"{body:7,}  {name.removeprefix(url)}")
    load = sum(body for _, body, _ in files)
    print(
        f"First load: {load:,} bytes compressed in {len(files)} files "
        f"(budget {LOAD_BUDGET_BYTES:,}), and {sum(head for *_, head in files):,} of headers"
    )
    paint, peer = percentile(digs, 0.95), percentile(peers, 0.95)
    print(f"Click to paint: median {statistics.median(digs):.1f} ms, p95 {paint:.1f} ms")
    print(f"Empty route to paint: median {statistics.median(peers):.1f} ms, p95 {peer:.1f} ms")
    print(f"Ratio at p95: {paint / peer:.2f} (budget {PAINT_BUDGET_MS} ms a click)")
    behind = []
    for lag, (waits, trips) in lagged.items():
        trip = statistics.median(trips)
        behind.append(max(waits) / trip)
        print(
            f"At {lag} ms: median {statistics.median(waits):.0f} ms, longest {max(waits):.0f} ms, "
            f"which is {behind[-1]:.2f} round trips of {trip:.0f} ms (budget {BEHIND_BUDGET})"
        )
    if load >= LOAD_BUDGET_BYTES or paint >= PAINT_BUDGET_MS or max(behind) > BEHIND_BUDGET:
        sys.exit("Over budget.")


if __name__ == "__main__":
    main()
