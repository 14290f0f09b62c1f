/* A Gopher Hunt bot. Run it with:
   cc -o gopher_bot gopher_bot.c && burrow bot gopher -- ./gopher_bot */

#include <stdio.h>
#include <string.h>

int width, height, total_gophers;
char map[100][101]; /* map[y][x]. The bot writes G on a gopher, and S on a safe cell. */

/* How many cells around x y show this symbol. Each is changed to `to`. */
int around(int x, int y, char symbol, char to) {
    int count = 0;
    for (int j = y - 1; j <= y + 1; j++)
        for (int i = x - 1; i <= x + 1; i++)
            if (i >= 0 && i < width && j >= 0 && j < height && map[j][i] == symbol) {
                map[j][i] = to;
                count++;
            }
    return count;
}

int dig_first(char symbol) {
    for (int y = 0; y < height; y++) {
        char *found = strchr(map[y], symbol);
        if (found) return printf("%d %d\n", (int)(found - map[y]), y);
    }
    return 0;
}

/* Looks at one number at a time. Can you teach it to compare two? */
void choose_move(void) {
    for (int y = 0; y < height; y++)
        for (int x = 0; x < width; x++)
            if (around(x, y, '+', '+') + around(x, y, 'G', 'G') == map[y][x] - '0')
                around(x, y, '+', 'G');
    for (int y = 0; y < height; y++)
        for (int x = 0; x < width; x++)
            if (around(x, y, 'G', 'G') == map[y][x] - '0')
                around(x, y, '+', 'S');

    /* If nothing is proved, guess. */
    if (!dig_first('S')) dig_first('+');
}

int main(void) {
    while (scanf("%d %d %d", &width, &height, &total_gophers) == 3) {
        for (int y = 0; y < height; y++)
            if (scanf(" |%100[^|]|", map[y]) != 1) return 1;
        choose_move();
        /* Without the flush, the move would never arrive. To debug, use fprintf(stderr, ...). */
        fflush(stdout);
    }
    return 0;
}
