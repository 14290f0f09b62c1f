"""Judging what a program printed against its script."""

from collections.abc import Sequence
from enum import Enum, auto
from itertools import groupby, zip_longest
from typing import NamedTuple

from webapp.engine.grid import Cell
from webapp.engine.protocol import Status
from webapp.exercises.checks.endings import ending
from webapp.exercises.checks.maps import Map, find_maps
from webapp.exercises.checks.runs import Run
from webapp.exercises.checks.script import Script

_MOST_FINAL_MAPS = 2
"""A program may show the last position, and then what was hidden."""


class Kind(Enum):
    WRONG_SIZE = auto()
    WRONG_MAP = auto()
    NO_MAP = auto()
    EARLY_END = auto()
    NO_END = auto()
    WRONG_END = auto()
    PLAYS_ON = auto()
    NO_EXIT = auto()


class Fault(NamedTuple):
    kind: Kind
    turn: int
    """How many moves had been read."""
    script: Script
    run: Run
    found: tuple[str, ...] = ()
    cells: Sequence[Cell] = ()
    """Where the map that was found differs."""
    said: Status = "playing"


def find_fault(script: Script, run: Run, alike: str) -> Fault | None:
    width, height = script.layout.width, script.layout.height
    fault = _judge(script, run, find_maps(run.lines, width, height), alike)
    if fault is None or fault.kind not in (Kind.WRONG_SIZE, Kind.WRONG_MAP, Kind.NO_MAP):
        return fault
    # Lines that cannot be rows were passed over. If they were meant as the map, show them.
    meant = _judge(script, run, find_maps(run.lines, width, height, meant=True), alike)
    return meant if meant and meant.found and meant.turn >= fault.turn else fault


def _judge(script: Script, run: Run, maps: list[Map], alike: str) -> Fault | None:
    blur = str.maketrans(alike, alike[:1] * len(alike))

    def blurred(rows: Sequence[str]) -> list[str]:
        return [row.translate(blur) for row in rows]

    turns = script.turns
    shown = [number for number, turn in enumerate(turns) if turn.view.status == "playing"]
    read, skipped = 0, None
    # A legal move can leave the map as it was, and a refused one need not repeat it. So each
    # stretch of equal maps has a least and a most length.
    for rows, group in groupby(shown, lambda number: blurred(turns[number].view.rows)):
        stretch, count = list(group), 0
        while count < len(stretch) and read < len(maps) and blurred(maps[read].rows) == rows:
            count, read = count + 1, read + 1
        owed = [number for number in stretch if not turns[number].refused]
        # It may draw the map as it refuses a move, and then again before it reads the next.
        for _ in range(len(stretch) - len(owed)):
            read += read < len(maps) and blurred(maps[read].rows) == rows
        if count < len(owed):
            # A refused move with no map of its own may be the one that went wrong.
            turn = skipped if skipped is not None and not count else stretch[count]
            found = maps[read].rows if read < len(maps) else ()
            cells = _differences(blurred(turns[turn].view.rows), blurred(found))
            fault = Fault(Kind.WRONG_MAP, turn, script, run, found, cells)
            return _map_fault(fault, maps, read, last=owed[count] == shown[-1])
        skipped = stretch[count] if count < len(stretch) and turns[stretch[count]].refused else None
    return None if script.status == "playing" else _end_fault(script, run, maps, read)


def _map_fault(fault: Fault, maps: list[Map], read: int, *, last: bool) -> Fault:
    """Says more exactly what is wrong, where the map after `read` right ones is not right."""
    run, layout = fault.run, fault.script.layout
    # The map that ends a game may look like anything. But so may a wrong one just before it.
    final = read == len(maps) or (read == len(maps) - 1 and not last)
    if read and final and (said := ending(run.lines, maps, read)) != "playing":
        return Fault(Kind.EARLY_END, fault.turn, fault.script, run, said=said)
    cut_short = run.end != 0 and read == len(maps) - 1 and len(fault.found) < layout.height
    if not fault.found or cut_short:
        return Fault(Kind.NO_MAP, fault.turn, fault.script, run)
    if [len(row) for row in fault.found] != [layout.width] * layout.height:
        return fault._replace(kind=Kind.WRONG_SIZE, cells=())
    return fault


def _end_fault(script: Script, run: Run, maps: list[Map], read: int) -> Fault | None:
    said = ending(run.lines, maps, read, script.status)
    if said == "playing":
        kind = Kind.NO_END
    elif said != script.status:
        kind = Kind.WRONG_END
    elif len(maps) - read > _MOST_FINAL_MAPS:
        kind = Kind.PLAYS_ON
    elif not isinstance(run.end, int):
        kind = Kind.NO_EXIT
    else:
        return None
    return Fault(kind, len(script.turns) - 1, script, run, said=said)


def _differences(expected: Sequence[str], found: Sequence[str]) -> list[Cell]:
    return [
        Cell(x, y)
        for y, rows in enumerate(zip(expected, found, strict=False))
        for x, (one, other) in enumerate(zip_longest(*rows))
        if one != other
    ]
