"""Checks that an installed `burrow` serves pages, static files and games, away from the source."""

import re
import subprocess
import sys
import tempfile
import time
from urllib.error import URLError
from urllib.parse import urljoin
from urllib.request import HTTPCookieProcessor, ProxyHandler, build_opener

browser = build_opener(HTTPCookieProcessor(), ProxyHandler({}))


def fetch(url: str, form: bytes | None = None) -> str:
    with browser.open(url, form, timeout=30) as response:
        return str(response.read().decode())


def check(site: str) -> None:
    for _ in range(100):
        try:
            fetch(f"{site}healthz")
            break
        except URLError:
            time.sleep(0.2)
    # A custom fair board is dealt by a solver process, so this checks that one starts too.
    page = fetch(f"{site}games", b"game=gopher&width=12&height=9&gophers=20&seed=ci")
    assets = re.findall(r'(?:href|src)="(/static/[^"#]+)', page)
    assert 'id="c-11-8"' in page and assets
    for asset in set(assets):
        assert fetch(urljoin(site, asset))
    print(f"The installed site served a game and {len(set(assets))} static files.")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        command = [sys.argv[1], "serve", "--port", "0", "--data", "data"]
        with subprocess.Popen(command, cwd=folder, stdout=subprocess.PIPE, text=True) as server:
            try:
                assert server.stdout
                check(server.stdout.readline().split()[-1])
            finally:
                server.terminate()
