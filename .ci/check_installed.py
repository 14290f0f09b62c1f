"""Checks that an installed `burrow` serves its site and runs students' programs, on its own."""

import json
import os
import re
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from urllib.error import URLError
from urllib.parse import urljoin
from urllib.request import HTTPCookieProcessor, ProxyHandler, build_opener

CATALOGS = Path(__file__).parents[1] / "webapp/sentences/catalogs"
RIGHT_GAME = Path(__file__).parents[1] / "tests/exercises/programs/gopher.c"
SKIP_LINK = "Skip to the content"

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
    tags = [path.stem.replace("_", "-") for path in CATALOGS.glob("*.po")]
    assert tags and SKIP_LINK in page
    for tag in tags:
        page = fetch(f"{site}language", f"lang={tag}".encode())
        assert f'<html lang="{tag}"' in page and SKIP_LINK not in page
    print(f"The installed site served a game, {len(set(assets))} static files and {tags}.")


def check_terminal(burrow: str, folder: str) -> None:
    spanish = os.environ | {"LANGUAGE": "es"}
    words = subprocess.check_output([burrow, "play", "gopher"], cwd=folder, env=spanish, input=b"")
    assert b"Goodbye" not in words and b"Adi" in words


def check_students_programs(burrow: str, folder: Path, site: str) -> None:
    def run(*arguments: str | Path) -> None:
        subprocess.run(arguments, cwd=folder, check=True, stdout=subprocess.DEVNULL)

    run("cc", "-o", "gopher", RIGHT_GAME)
    run(burrow, "check", "gopher", "--", "./gopher")
    (folder / "bot.py").write_text(fetch(f"{site}exercises/gopher_bot.py"))
    options = "--count", "5", "--seed", "ci", "--json", "bot.json"
    run(burrow, "bot", "gopher", *options, "--", sys.executable, "bot.py")
    results = json.loads((folder / "bot.json").read_text())
    assert results["played"] == 5 and results["won"]
    print("The installed command passed a right game, and played a downloaded starter.")


if __name__ == "__main__":
    os.environ["LANGUAGE"] = "en"
    os.environ.pop("DATABASE_URL", None)
    with tempfile.TemporaryDirectory() as folder:
        check_terminal(sys.argv[1], folder)
        command = [sys.argv[1], "serve", "--port", "0", "--data", "data"]
        with subprocess.Popen(command, cwd=folder, stdout=subprocess.PIPE, text=True) as server:
            try:
                assert server.stdout
                site = server.stdout.readline().split()[-1]
                check(site)
                check_students_programs(sys.argv[1], Path(folder), site)
            finally:
                server.terminate()
