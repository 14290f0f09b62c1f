"""Starting a known board in the browser, and reading the result."""

from playwright.sync_api import expect

from tests.support.server import Client

# Sent from the page, since only the browser can resolve the site's host name.
_FETCH = """async ([url, fields]) => {
  const post = fields && { method: "POST", body: new URLSearchParams(fields) };
  return (await fetch(url, { headers: { Accept: "application/json" }, ...post })).json();
}"""
_QUEUE_DRAINED = """async () => {
  const { src } = document.querySelector("script[src*='/js/games/']");
  await (await import(new URL("../play/queue.js", src))).play(() => null);
}"""


def start_game(page, game, **fields):
    """Opens a new game's page, and gives its first view. The page needs scripts on."""
    view = page.evaluate(_FETCH, ["/games", {"game": game, **fields}])
    page.goto(f"/games/{view['id']}")
    # A browser gives the first focus at its next frame, and a key pressed before that is lost.
    page.wait_for_selector("[autofocus]:not(:focus)", state="detached")
    return view


def link_to(server, game, **fields):
    """The path of a board that someone else has shared."""
    view = Client(server.url).post("/games", game=game, **fields).json
    return view["link"].removeprefix(server.url)


def paste_layout(page, game, layout):
    """Starts a drawn board from the home page, as a person would."""
    page.goto("/")
    page.click(f"[for=game-{game}]")
    page.click("#other-boards summary")
    page.fill("#layout", layout)
    page.click("#start")
    page.wait_for_url("**/games/*")


def stored_view(page):
    """The server's view of the page's game."""
    return page.evaluate(_FETCH, [page.url, None])


def cell(page, x, y):
    return page.locator(f"#c-{x}-{y}")


def centre(locator):
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def expect_turn(page, turn):
    expect(page.locator("#game")).to_have_attribute("data-turn", str(turn))


def expect_result(page, words):
    expect(page.locator("#result h2")).to_have_text(words)


def touch_screen(page):
    session = page.context.new_cdp_session(page)

    def touch(kind, *place):
        points = [{"x": place[0], "y": place[1]}] if place else []
        session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})

    return touch


def settled_view(page):
    """The server's view, once every move that the page has queued is answered."""
    page.evaluate(_QUEUE_DRAINED)
    return stored_view(page)
