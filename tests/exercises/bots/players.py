"""Bots for the tests, and `burrow bot` run as a student runs it."""

import json
import sys

from tests.support.programs import burrow
from tests.support.server import ROOT

STARTERS = ROOT / "webapp/exercises/starters"
QUITTER = ["true"]

_RANDOM = """
import random, sys
while line := sys.stdin.readline():
    width, height, *more = map(int, line.split())
    rows = [sys.stdin.readline()[1:-2] for _ in range(height)]
    random.seed(line + "".join(rows))
    digs = [f"{x} {y}" for y in range(height) for x in range(width) if rows[y][x] == "+"]
    print(random.choice(digs if len(more) == 1 else "wasd"), flush=True)
"""


def python(*arguments):
    """With -I and -S it starts quickly, buffers its output, and has only the standard library."""
    return [sys.executable, "-I", "-S", *map(str, arguments)]


def starter(game):
    return python(STARTERS / f"{game}_bot.py")


def shell(script):
    return ["sh", "-c", script]


RANDOM = python("-c", _RANDOM)


def run_bot(folder, options, command, **environment):
    """The finished process, and its JSON if it wrote any. No move can be too slow."""
    file = folder / "results.json"
    arguments = [*options.split(), "--timeout", 60, "--json", file, "--", *command]
    done = burrow("bot", *arguments, **environment)
    return done, json.loads(file.read_text() or "null")
