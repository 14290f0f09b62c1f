"""How a Gopher Hunt expert board feels in Chromium, over loopback.

    python -m benchmarks.paint

Click to paint runs from the release of the mouse button until the frame with the server's answer
has been drawn. Its peer is the same wait for an empty route in the same server.
"""

import shutil
import statistics
import sys
import tempfile
from pathlib import Path
from typing import Any

from playwright.sync_api import Browser, Page, sync_playwright

from benchmarks.bare import EMPTY_ROUTE
from benchmarks.site import percentile, serving
from webapp.engine import links
from webapp.engine.board import layout_of

CLICKS = 200
# A keen player's pace: about five clicks a second.
PRESS_MS, PAUSE_MS = 50, 150
PAINT_BUDGET_MS = 50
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
    if load >= LOAD_BUDGET_BYTES or paint >= PAINT_BUDGET_MS:
        sys.exit("Over budget.")


if __name__ == "__main__":
    main()
