"""Escape, written from its handout alone. It keeps sets of zones, and shows counters."""

import sys
from pathlib import Path

STEPS = {"w": (0, -1), "a": (-1, 0), "s": (0, 1), "d": (1, 0)}


class Game:
    def __init__(self, rows):
        self.width, self.height = len(rows[0]), len(rows)
        zones = {(x, y): symbol for y, row in enumerate(rows) for x, symbol in enumerate(row)}
        self.here = next(zone for zone in zones if zones[zone] == "T")
        self.exit = next(zone for zone in zones if zones[zone] == "X")
        self.unsafe = {zone for zone in zones if zones[zone] == "#"}
        self.extras = {zone for zone in zones if zones[zone] == "+"}
        self.explored = {self.here}
        self.collected = set()
        self.checked = set()
        self.just_checked = False
        self.lives = 3
        self.bombs = 3
        self.energy = self.width * self.height

    def beside(self, zone, key):
        dx, dy = STEPS[key]
        return (zone[0] + dx) % self.width, (zone[1] + dy) % self.height

    def neighbours(self, zone):
        return [self.beside(zone, key) for key in STEPS]

    def safe_around(self, zone):
        return sum(other not in self.unsafe for other in self.neighbours(zone))

    def symbol(self, zone):
        if zone not in self.explored:
            return "?" if zone in self.neighbours(self.here) else " "
        if zone == self.exit:
            return "X"
        if zone == self.here and zone in self.unsafe and not self.just_checked:
            return "!"
        if zone in self.checked:
            return str(self.safe_around(zone))
        if zone in self.unsafe:
            return "#"
        if zone in self.extras:
            return "+"
        return "T" if zone == self.here else "E"

    def draw(self):
        print(f"Lives: {self.lives} | Bombs: {self.bombs} | Energy: {self.energy}")
        for y in range(self.height):
            print("|" + "".join(self.symbol((x, y)) for x in range(self.width)) + "|")

    def pay(self):
        if self.energy > 0:
            self.energy -= 1
        else:
            self.lives -= 1

    def step(self, key):
        self.here = self.beside(self.here, key)
        self.explored.add(self.here)
        self.just_checked = False
        if self.here in self.unsafe:
            self.lives -= 1
        if self.here in self.extras and self.here not in self.collected:
            self.collected.add(self.here)
            self.lives += 1

    def check(self):
        self.checked.add(self.here)
        self.just_checked = True

    def bomb(self):
        self.bombs -= 1
        for zone in self.neighbours(self.here):
            if zone not in self.explored:
                self.unsafe.discard(zone)
            self.explored.add(zone)

    def play(self, key):
        if key == "b" and self.bombs == 0:
            print("You have no bombs left.")
            return
        self.pay()
        if self.lives == 0:
            return
        if key == "c":
            self.check()
        elif key == "b":
            self.bomb()
        else:
            self.step(key)


def main():
    game = Game(Path(sys.argv[-1]).read_text().split())
    game.draw()
    for line in sys.stdin:
        game.play(line.strip())
        if game.here == game.exit:
            print("You found the exit, and won.")
            break
        if game.lives <= 0:
            print("You have no lives left, and lost.")
            break
        game.draw()


main()
