"""Chromium, less what Safari 14 and 15 lack."""

import re

# A browser treats what it does not know as it treats a misspelling.
_NEWER_CSS = re.compile(
    r"(?<=\d)(cq[whib]|[sdl]v[wh])\b|container-type|@(container|property|layer)\b|:has\(|"
    r":focus-visible|color-mix|\bround\(|(?<=overflow: )clip|font-size-adjust|aspect-ratio|"
    r"accent-color|subgrid|scroll-initial-target|&"
)
_REMOVE_NEWER_SCRIPT = """
  delete SubmitEvent.prototype.submitter;
  delete HTMLFormElement.prototype.requestSubmit;
  delete HTMLElement.prototype.inert;
  delete Element.prototype.checkVisibility;
  delete Element.prototype.moveBefore;
  delete AbortSignal.timeout;
  delete Crypto.prototype.randomUUID;
  delete window.structuredClone;
  // Nor does Safari focus a button that is clicked.
  addEventListener("mousedown", (event) => {
    if (!event.target.closest("button")) return;
    event.preventDefault();
    document.activeElement.blur();
  });
"""


def pretend_old_safari(page, server):
    """Takes effect from the next page that loads."""

    def misspell(route):
        path = route.request.url.partition(f":{server.port}")[2]
        css = route.fetch(url=server.url + path).text()
        body = _NEWER_CSS.sub(lambda found: re.sub(r"[a-z&]", "z", found[0]), css)
        route.fulfill(content_type="text/css", body=body)

    page.route("**/*.css", misspell)
    page.add_init_script(_REMOVE_NEWER_SCRIPT)
