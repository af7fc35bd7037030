// A bot for GAME_NAME. To play it, from this folder: fray match GAME_NAME . house
// On a server: set SERVER_NAME and FRAY_TOKEN, and run `fray connect .`
//
// A list has `items` and a `count`. What is marked `?` is a pointer, and NULL when it is absent.
// fray_bot/fray_messages.h has these types in C.
// MESSAGES

#include <stdlib.h>
#include <time.h>

#include "fray_bot.h"

// The state, with its lists and strings, lasts until the next turn: copy what you want to keep.
static PlayerAction choose(const PlayerState *state) {
    // Your strategy goes here. Whatever you print is kept with its tick: try
    // fray_print_state(state).
    (void)state;
    return (PlayerAction){0};
}

int main(void) {
    struct timespec now;
    timespec_get(&now, TIME_UTC);
    srand((unsigned)now.tv_nsec);
    fray_run(choose);
    return 0;
}
