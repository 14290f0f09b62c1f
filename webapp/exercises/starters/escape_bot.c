/* An Escape bot. Run it with:
   cc -o escape_bot escape_bot.c && burrow bot escape -- ./escape_bot */

#include <stdio.h>
#include <string.h>

#define MOST_ZONES (30 * 20)
const char KEYS[] = "wasd";
const int DX[] = {0, -1, 0, 1}, DY[] = {-1, 0, 1, 0};

int width, height, x, y, lives, bombs, energy;
char map[MOST_ZONES + 1]; /* map[y * width + x]. The bot writes S on a new zone that is safe. */

int neighbour(int zone, int way) {
    return (zone / width + DY[way] + height) % height * width
         + (zone % width + DX[way] + width) % width;
}

/* The first step of a shortest way to any of the goal symbols, or 0 if there is no way. */
char step_towards(const char *goals, const char *avoiding) {
    char first_step[MOST_ZONES] = {0};
    int queue[MOST_ZONES + 1] = {y * width + x}, length = 1;
    for (int i = 0; i < length; i++)
        for (int way = 0; way < 4; way++) {
            int zone = neighbour(queue[i], way);
            if (first_step[zone]) continue;
            first_step[zone] = i ? first_step[queue[i]] : KEYS[way];
            if (strchr(goals, map[zone])) return first_step[zone];
            if (!strchr(avoiding, map[zone])) queue[length++] = zone;
        }
    return 0;
}

/* Knows a zone is unsafe only by stepping on it. Can you teach it to tell from a digit? */
char choose_move(void) {
    if (strchr("T+", map[y * width + x])) return 'c';
    for (int zone = 0; zone < width * height; zone++) {
        int others = 0;
        for (int way = 0; way < 4; way++) others += !strchr("#!", map[neighbour(zone, way)]);
        if (others == map[zone] - '0')
            for (int way = 0; way < 4; way++)
                if (strchr(" ?", map[neighbour(zone, way)])) map[neighbour(zone, way)] = 'S';
    }
    char step = step_towards("S", " ?#!");
    if (!step) step = step_towards(" ?S", "#!");
    return step ? step : 'd';
}

int main(void) {
    while (scanf("%d %d %d %d %d %d %d", &width, &height, &x, &y, &lives, &bombs, &energy) == 7) {
        for (int row = 0; row < height; row++)
            if (scanf(" |%30[^|]|", map + row * width) != 1) return 1;
        printf("%c\n", choose_move());
        /* Without the flush, the move would never arrive. To debug, use fprintf(stderr, ...). */
        fflush(stdout);
    }
    return 0;
}
