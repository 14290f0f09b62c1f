"""Wrote data/, from release 327691a. It is kept to show how, and to pin more of that release.

Copy this folder into a checkout of that commit, and there, with pg_dump on the path and
BURROW_TEST_POSTGRES_URL naming a PostgreSQL 15 server:

    python -m tests.release.record

The tours run on new SQLite sites. The old site is built once on each database and dumped; then the
release answers from each dump. Chance is seeded, so both share one recording, and a second run
changes no file.
"""

import json
import random
import re
import sqlite3
import subprocess
import tempfile
from collections import Counter
from contextlib import closing, contextmanager
from pathlib import Path
from unittest.mock import patch

from tests.release import old_site, tour_outage
from tests.release.recordings import DATA, checking
from tests.release.tours import TOURS
from tests.release.visiting import running
from tests.support.postgres import fresh_database

RELEASE = "327691a"
_CODE = "[2-9CDFHJKMNPQRTVWXY]"
# The release's random values, by their shapes. Plain digits are a map's, or a wrong code.
_RANDOM = re.compile(
    r"(?<![\w.+])(?!\d+\b(?!-))"
    r"(?:(?P<game>[0-9a-f]{16})|(?P<student>[0-9a-f]{24})|(?P<secret>[0-9a-f]{32})"
    rf"|(?P<class>{_CODE}{{6}})|(?P<seat>{_CODE}{{5}}-{_CODE}{{5}}))(?![\w+])"
)


def main():
    subprocess.run(["git", "diff", "--quiet", RELEASE, "--", "webapp", "templates"], check=True)
    for name, tour in TOURS.items():
        with _afresh(name) as folder, _recording(name) as keep:
            tour(keep, folder)
    with fresh_database() as url, _afresh("outage") as folder, _recording("outage") as keep:
        tour_outage.tour(keep, folder, url)

    dump = _dump_the_old_site()
    with _afresh("revisit") as folder, _recording("site", stored=dump) as keep:
        old_site.load_sqlite(folder)
        old_site.revisit(keep, data=folder)
    with fresh_database() as url, _afresh("revisit") as folder, checking("site") as check:
        old_site.load_postgres(url)
        old_site.revisit(check, data=folder, database_url=url)


def _dump_the_old_site():
    with _afresh("build") as folder:
        visitors = _build(data=folder)
        with closing(sqlite3.connect(folder / "burrow.sqlite3")) as database:
            dump = list(database.iterdump())
    _write("site_sqlite.sql", dump)
    _write("site_visitors.json", [json.dumps(visitors, ensure_ascii=False, indent=1)])
    with fresh_database() as url, _afresh("build") as folder:
        assert _build(data=folder, database_url=url) == visitors
        command = ["pg_dump", "--inserts", "--no-owner", "--no-privileges", url]
        lines = subprocess.check_output(command, encoding="utf-8").split("\n")
    # Without psql's own commands, so that psycopg can load it.
    _write("site_postgres.sql", [one for one in lines if one and not one.startswith(("\\", "--"))])
    return "\n".join(dump)


def _build(**settings):
    def accepted(step):
        assert step["status"] < 400, step

    with running(accepted, **settings) as site:
        return old_site.build(site)


@contextmanager
def _afresh(seed):
    chance = random.Random(seed)
    seeded = {"token_bytes": chance.randbytes, "choice": chance.choice}
    with patch.multiple("secrets", **seeded), tempfile.TemporaryDirectory() as folder:
        yield Path(folder)


@contextmanager
def _recording(name, stored=""):
    """Random values become placeholders, except those that are `stored` and so must come back."""
    lines, placeholders, counts = [], {}, Counter()

    def mask(match):
        value, kind = match[0], match.lastgroup
        if value not in stored and value not in placeholders:
            counts[kind] += 1
            placeholders[value] = f"<{kind}:{counts[kind]}>"
        return placeholders.get(value, value)

    yield lambda step: lines.append(_RANDOM.sub(mask, json.dumps(step, ensure_ascii=False)))
    # A byte-order mark is spelled out, where an editor cannot drop it.
    _write(f"{name}.jsonl", [line.replace("\ufeff", r"\ufeff") for line in lines])


def _write(name, lines):
    (DATA / name).write_text("".join(f"{line}\n" for line in lines), "utf-8")


if __name__ == "__main__":
    main()
