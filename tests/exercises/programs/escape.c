/* Escape, written from its handout alone. It stores each digit, and holds its output to the end. */
#include <stdio.h>
#include <string.h>

struct zone {
    char kind;
    int explored, taken, checked, digit;
};

static struct zone board[20][30];
static const char KEYS[] = "wasd";
static const int DX[] = {0, -1, 0, 1}, DY[] = {-1, 0, 1, 0};
static int width, height, px, py;
static int lives = 3, bombs = 3, energy, hurt;

static int column(int x, int way) { return (x + DX[way] + width) % width; }
static int row(int y, int way) { return (y + DY[way] + height) % height; }
static struct zone *next_to(int x, int y, int way) { return &board[row(y, way)][column(x, way)]; }

static void load(FILE *file) {
    char line[64];
    while (fgets(line, sizeof line, file)) {
        width = strcspn(line, "\r\n");
        for (int x = 0; x < width; x++) {
            board[height][x].kind = line[x];
            if (line[x] == 'T') px = x, py = height;
        }
        height++;
    }
    board[py][px].explored = 1;
    energy = width * height;
}

static char symbol(int x, int y) {
    struct zone *zone = &board[y][x];
    int mine = x == px && y == py;
    if (!zone->explored) {
        for (int way = 0; way < 4; way++)
            if (next_to(px, py, way) == zone) return '?';
        return ' ';
    }
    if (mine && hurt) return '!';
    if (zone->checked) return '0' + zone->digit;
    if (strchr("X#+", zone->kind)) return zone->kind;
    return mine ? 'T' : 'E';
}

static void draw(void) {
    for (int y = 0; y < height; y++) {
        printf("|");
        for (int x = 0; x < width; x++) printf("%c", symbol(x, y));
        printf("|\n");
    }
    printf("Your move (w, a, s, d, c or b):\n");
}

static void step(int way) {
    px = column(px, way);
    py = row(py, way);
    struct zone *zone = &board[py][px];
    zone->explored = 1;
    hurt = zone->kind == '#';
    if (hurt) lives--;
    if (zone->kind == '+' && !zone->taken) lives++;
    zone->taken = 1;
}

static void check(void) {
    struct zone *zone = &board[py][px];
    zone->checked = 1;
    zone->digit = 0;
    for (int way = 0; way < 4; way++) zone->digit += next_to(px, py, way)->kind != '#';
    hurt = 0;
}

static void bomb(void) {
    bombs--;
    for (int way = 0; way < 4; way++) {
        int x = column(px, way), y = row(py, way);
        if (board[y][x].kind == '#' && !board[y][x].explored) {
            board[y][x].kind = '.';
            for (int side = 0; side < 4; side++) next_to(x, y, side)->digit++;
        }
        board[y][x].explored = 1;
    }
}

int main(int argc, char **argv) {
    static char buffer[1 << 20];
    setvbuf(stdout, buffer, _IOFBF, sizeof buffer);
    FILE *file = fopen(argv[argc - 1], "r");
    if (!file) return 1;
    load(file);
    fclose(file);

    char key;
    while (lives > 0 && board[py][px].kind != 'X') {
        draw();
        if (scanf(" %c", &key) != 1) return 0;
        if (key == 'b' && bombs == 0) continue;
        if (energy > 0) energy--;
        else if (--lives == 0) break;
        if (key == 'c') check();
        else if (key == 'b') bomb();
        else step(strchr(KEYS, key) - KEYS);
    }
    draw();
    puts(lives > 0 ? "win" : "lose");
    return 0;
}
