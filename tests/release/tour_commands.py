"""The `burrow` command, as docs/terminal.md and docs/hosting.md describe it."""

import re
import subprocess
import sys
from pathlib import Path

import webapp
from tests.release.boards import CAVE, CAVE_LOSS, CAVE_WIN, FIELD
from tests.release.visiting import environment, running

COMMANDS = ("serve", "play", "deal", "backup", "restore", "move-to-postgres")


def burrow(folder, arguments, typed=(), **settings):
    # Always with a data folder, so that no fault can reach the user's own.
    variables = environment(**{"data": folder / "unused"} | settings)
    return subprocess.run(
        [sys.executable, "-m", "webapp", *arguments.split()],
        input="".join(f"{line}\n" for line in typed),
        cwd=folder,
        env=variables | {"PYTHONPATH": str(Path(webapp.__file__).parents[1])},
        capture_output=True,
        encoding="utf-8",
        timeout=120,
    )


def tour(listener, folder):
    def run(arguments, *typed, **settings):
        done = burrow(folder, arguments, typed, **settings)
        out, err = (
            text.replace(str(folder.resolve()), "FOLDER").split("\n")
            for text in (done.stdout, done.stderr)
        )
        # The lines of usage above an error are click's, and grow with the options.
        err = [line for line in err if line and not line.startswith(("Usage:", "Try "))]
        listener({"step": f"burrow {arguments}", "exit": done.returncode, "out": out, "err": err})

    for command in ("", *COMMANDS):
        done = burrow(folder, f"{command} --help")
        # As fields, since more may come.
        listed = dict.fromkeys(
            re.findall(r"^  (?:-\w, )?([a-z-]+)(?:  | [A-Z[<])", done.stdout, re.M), True
        )
        listener({"step": f"burrow {command} --help", "exit": done.returncode, "lists": listed})

    run("deal gopher --seed hello --count 2")
    run("deal gopher --seed hello --width 7 --height 5 --gophers 6 --deal classic")
    run("deal escape --seed hello --preset small")
    run("deal gopher --width 7")

    (folder / "field.txt").write_text(FIELD, "utf-8")
    (folder / "cave.txt").write_text(CAVE, "utf-16")
    run("play gopher --layout field.txt", "help", "0 0", "7 1", "0 0", "jump", "", "2 1")
    run("play 481g6021dg5yqj0", "flag 1 1", "2 0")
    run("play gopher --preset medium --seed hello", "quit")
    run("play escape --layout cave.txt", "help", "jump", *CAVE_WIN)
    run("play http://localhost/b/4r2g6040003060080g05vzam", "d", "c", *CAVE_LOSS[1:])
    run("play escape --preset small --seed hello", "check")
    run("play 481g6021dg5yqj1")
    run("play gopher --layout field.txt --seed hello")

    with running(listener, data=folder / "live") as site:
        me = site.browser("me")
        game = me.start(layout=FIELD, move="0 0")
        run("backup copy.sqlite3 --data live")
        me.play(game, "2 1")
    run("restore field.txt --data live --replace")
    run("restore copy.sqlite3 --data live")
    run("restore copy.sqlite3 --data live --replace")
    with running(listener, site.now, data=folder / "live") as site:
        site.browser("me", me.cookie).get(game)
    run("move-to-postgres --data live")
    run("backup other.sqlite3 --data live", max_games="many")
