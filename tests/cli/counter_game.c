// A native game for the tests, which vary it with -D. Its state lies behind a pointer.
#include <stdio.h>
#include <stdlib.h>

#include "fray/fray.h"

#ifndef MISHAP
#define MISHAP ""
#define MISHAP_CALL ""
#endif
#ifndef OVERRIDE
#define OVERRIDE
#endif
#ifndef BONUS
#define BONUS 0
#endif

struct counter {
    int32_t *total;
};

// Shows a test that some of the library's code has run.
__attribute__((constructor)) static void leave_mark(void) {
    fclose(fopen("mark", "w"));
}

// MISHAP happens in the call MISHAP_CALL, in the matches whose total is odd.
static void tempt_fate(fray_context *fray, const struct counter *counter, const char *call) {
    if (strcmp(MISHAP_CALL, call) != 0 || fray_tick(fray) != 2 || *counter->total % 2 == 0) {
        return;
    }
    if (strcmp(MISHAP, "crash") == 0) {
        abort();
    } else if (strcmp(MISHAP, "exit") == 0) {
        exit(3);
    }
    for (volatile bool looping = strcmp(MISHAP, "loop") == 0; looping;) {
    }
}

static void init(fray_context *fray, void *state) {
    struct counter *counter = state;
    counter->total = malloc(sizeof *counter->total);
    *counter->total = (int32_t)fray_random_below(fray, 1000);
    size_t size;
    if (fray_file(fray, "handicap.txt", &size)) {
        *counter->total += (int32_t)size;
    }
}

static void step(fray_context *fray, void *state, const fray_input *inputs) {
    struct counter *counter = state;
    tempt_fate(fray, counter, "step");
    *counter->total += BONUS + (inputs[1].action ? 2 * inputs[1].action->items[0].integer : 0);
    fray_set_score(fray, 1, *counter->total);
}

static fray_value observe(fray_context *fray, const void *state, int seat) {
    const struct counter *counter = state;
    tempt_fate(fray, counter, "observe");
    fray_value seen = fray_record(fray, 1);
    seen.items[0] = fray_int(*counter->total * seat);
    return seen;
}

static void save(fray_context *fray, const void *state) {
    const struct counter *counter = state;
    fray_write(fray, counter->total, sizeof *counter->total);
}

static void load(fray_context *fray, void *state, const uint8_t *bytes, size_t size) {
    struct counter *counter = state;
    if (size != sizeof *counter->total) {
        fray_fail(fray, "a total has four bytes");
        return;
    }
    counter->total = memcpy(malloc(size), bytes, size);
}

static void release(fray_context *fray, void *state) {
    (void)fray;
    free(((struct counter *)state)->total);
}

const fray_game fray_native_game = {.contract = FRAY_CONTRACT,
                                    .name = "counter",
                                    .author = "Tests",
                                    .version = "1.0.0",
                                    .players = {1, 1},
                                    .max_ticks = 6,
                                    .player_state = FRAY_STRINGS("total: int"),
                                    .player_action = FRAY_STRINGS("add: int 0..99"),
                                    .state = {sizeof(struct counter), save, load, release},
                                    .init = init,
                                    .step = step,
                                    .observe = observe,
                                    OVERRIDE};
