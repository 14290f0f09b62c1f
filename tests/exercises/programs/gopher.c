/* Gopher Hunt, written from its handout alone. It numbers the columns, and floods by recursion. */
#include <stdio.h>
#include <string.h>

#define MAX 100

static char layout[MAX + 1][MAX + 2];
static char dug[MAX][MAX];
static int width, height;

static int on_board(int x, int y) {
    return x >= 0 && x < width && y >= 0 && y < height;
}

static int gopher_at(int x, int y) {
    return on_board(x, y) && layout[y][x] != '.';
}

static int gophers_around(int x, int y) {
    int total = 0;
    for (int row = y - 1; row <= y + 1; row++)
        for (int column = x - 1; column <= x + 1; column++)
            total += gopher_at(column, row);
    return total;
}

static void explore(int x, int y) {
    if (!on_board(x, y) || dug[y][x]) return;
    dug[y][x] = 1;
    if (gophers_around(x, y) > 0) return;
    for (int dy = -1; dy <= 1; dy++)
        for (int dx = -1; dx <= 1; dx++)
            explore(x + dx, y + dy);
}

static int finished(void) {
    for (int y = 0; y < height; y++)
        for (int x = 0; x < width; x++)
            if (!dug[y][x] && !gopher_at(x, y)) return 0;
    return 1;
}

static void show(void) {
    printf("\n ");
    for (int x = 0; x < width; x++) printf("%d", x % 10);
    printf("\n");
    for (int y = 0; y < height; y++) {
        putchar('|');
        for (int x = 0; x < width; x++) putchar(dug[y][x] ? '0' + gophers_around(x, y) : '+');
        puts("|");
    }
    printf("x y> ");
}

int main(int argc, char **argv) {
    FILE *file = fopen(argv[argc - 1], "r");
    if (file == NULL) return 1;
    while (fscanf(file, "%100s", layout[height]) == 1) height++;
    fclose(file);
    width = strlen(layout[0]);

    int x, y;
    show();
    while (scanf("%d %d", &x, &y) == 2) {
        if (!on_board(x, y) || dug[y][x]) {
            printf("Try another: ");
            continue;
        }
        if (gopher_at(x, y)) {
            puts("YOU LOST");
            return 0;
        }
        explore(x, y);
        if (finished()) {
            puts("YOU WON");
            return 0;
        }
        show();
    }
    return 0;
}
