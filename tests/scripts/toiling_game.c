// A game whose scripts can take an exact time: with the processor, or as if a busy machine had
// given it to another. Or they can call what never returns.
#include <time.h>

#include <fray/fray.h>
#include <fray/script.h>

enum {
    TOIL_MS = 10,
    STALL_MS = 80,
};

static void toil(fray_context *fray, void *state, void *arguments) {
    (void)fray, (void)state, (void)arguments;
    clock_t until = clock() + (TOIL_MS * CLOCKS_PER_SEC / 1000);
    while (clock() < until) {
    }
}

static void stall(fray_context *fray, void *state, void *arguments) {
    (void)fray, (void)state, (void)arguments;
    struct timespec left = {.tv_nsec = STALL_MS * 1000000L};
    while (nanosleep(&left, &left) != 0) {
    }
}

static void sink(fray_context *fray, void *state, void *arguments) {
    (void)fray, (void)state, (void)arguments;
    for (;;) {
    }
}

static void init(fray_context *fray, void *state) {
    (void)fray, (void)state;
}

static fray_value observe(fray_context *fray, const void *state, int seat) {
    (void)state, (void)seat;
    return fray_record(fray, 1);
}

static const fray_function FUNCTIONS[] = {
    {"toil", .call = toil},
    {"stall", .call = stall},
    {"sink", .call = sink},
    {0},
};

const fray_game fray_native_game = {
    .contract = FRAY_CONTRACT,
    .name = "toiling",
    .author = "Tests",
    .version = "1",
    .players = {1, 1},
    .tick_rate = 60,
    .capabilities = FRAY_STRINGS("entities"),
    .options = FRAY_STRINGS("map: string"),
    .player_state = FRAY_STRINGS("x: int?"),
    .player_action = FRAY_STRINGS("x: int"),
    .init = init,
    .observe = observe,
    .scripting = {.functions = FUNCTIONS},
};
