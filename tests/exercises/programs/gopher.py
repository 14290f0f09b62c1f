"""Gopher Hunt, written from its handout alone. It greets the player and prompts with input()."""

import sys
from pathlib import Path

AROUND = [(-1, -1), (0, -1), (1, -1), (-1, 0), (1, 0), (-1, 1), (0, 1), (1, 1)]


class Field:
    def __init__(self, path):
        self.rows = Path(path).read_text().splitlines()
        self.width = len(self.rows[0])
        self.height = len(self.rows)
        self.shown = [["+"] * self.width for _ in range(self.height)]
        self.covered = sum(row.count(".") for row in self.rows)

    def inside(self, x, y):
        return 0 <= x < self.width and 0 <= y < self.height

    def has_gopher(self, x, y):
        return self.rows[y][x] in "*G"

    def neighbours(self, x, y):
        return [(x + dx, y + dy) for dx, dy in AROUND if self.inside(x + dx, y + dy)]

    def count(self, x, y):
        return sum(self.has_gopher(nx, ny) for nx, ny in self.neighbours(x, y))

    def dig(self, x, y):
        waiting = [(x, y)]
        while waiting:
            x, y = waiting.pop()
            if self.shown[y][x] != "+":
                continue
            gophers = self.count(x, y)
            self.shown[y][x] = str(gophers)
            self.covered -= 1
            if gophers == 0:
                waiting.extend(self.neighbours(x, y))

    def draw(self):
        for row in self.shown:
            print("|" + "".join(row) + "|")


def main():
    field = Field(sys.argv[-1])
    print("Welcome to Gopher Hunt! Open every empty cell to win. Dig a gopher and you lose.")
    while True:
        field.draw()
        try:
            line = input("Where do you dig? ")
        except EOFError:
            return
        x, y = map(int, line.split())
        if not field.inside(x, y):
            print("That is off the board.")
        elif field.shown[y][x] != "+":
            print("You have dug there already.")
        elif field.has_gopher(x, y):
            print("A gopher! You lose.")
            return
        else:
            field.dig(x, y)
            if field.covered == 0:
                field.draw()
                print("You win!")
                return


main()
