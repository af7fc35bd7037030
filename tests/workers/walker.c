// A bot for walk. The test defines BLUNDERS, the number of random steps in a hundred.
// It heads for the nearest coin, but for its blunders; all that it does follows from what it sees.
// In one match of 50 its last 30 turns take three seconds, so that a fault can be aimed at them.

#include <stdlib.h>
#include <threads.h>

#include "fray_bot.h"

static unsigned mix(unsigned hash, Point point) {
    hash = (hash + point.x * 64 + point.y) * 2654435761u;
    return hash ^ hash >> 15;
}

static int distance(Point one, Point other) {
    return abs(one.x - other.x) + abs(one.y - other.y);
}

static PlayerAction choose(const PlayerState *state) {
    static bool dawdles;
    unsigned luck = mix(state->turns_left << 20 | BLUNDERS << 12, state->you);
    luck = mix(luck, state->others.items[0]);
    for (size_t i = 0; i < state->coins.count; i++) {
        luck = mix(luck, state->coins.items[i]);
    }
    dawdles = state->turns_left == 30 ? luck % 50 == 0 : dawdles;
    if (dawdles) {
        thrd_sleep(&(struct timespec){.tv_nsec = 100000000}, NULL);
    }
    if (luck % 100 < BLUNDERS) {
        return (PlayerAction){(Direction)(luck / 100 % DIRECTION_COUNT)};
    }
    Point you = state->you, goal = state->coins.items[0];
    for (size_t i = 1; i < state->coins.count; i++) {
        Point coin = state->coins.items[i];
        goal = distance(you, coin) < distance(you, goal) ? coin : goal;
    }
    return (PlayerAction){goal.x < you.x   ? DIRECTION_LEFT
                          : goal.x > you.x ? DIRECTION_RIGHT
                          : goal.y < you.y ? DIRECTION_UP
                                           : DIRECTION_DOWN};
}

int main(void) {
    fray_run(choose);
}
