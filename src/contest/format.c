#include "contest/format.h"

#include "base/memory.h"
#include "base/spelling.h"

static const struct format *const FORMATS[] = {&ROUND_ROBIN_FORMAT, &BRACKET_FORMAT,
                                               &LADDER_FORMAT};

const struct format *format_find(const char *name, struct error *error) {
    struct spelling spelling = {.typed = name};
    for (size_t i = 0; i < COUNT_OF(FORMATS); i++) {
        if (strcmp(FORMATS[i]->name, name) == 0) {
            return FORMATS[i];
        }
        spelling_offer(&spelling, FORMATS[i]->name);
    }
    error_set(error, ERROR_USAGE, "there is no format called '%s'", name);
    spelling_advise(&spelling, error);
    return NULL;
}

const char *const *format_names(struct arena *arena) {
    const char **names = ARENA_ARRAY(arena, const char *, COUNT_OF(FORMATS) + 1);
    for (size_t i = 0; i < COUNT_OF(FORMATS); i++) {
        names[i] = FORMATS[i]->name;
    }
    return names;
}

void schedule_start_lot(const struct schedule *schedule, enum lot lot, uint64_t number,
                        struct random *random) {
    random_start(random, &schedule->key, number * LOT_COUNT + lot);
}

void schedule_shuffle(const struct schedule *schedule, enum lot lot, uint64_t number, int *items,
                      int count) {
    struct random random;
    schedule_start_lot(schedule, lot, number, &random);
    for (int left = count; left > 1; left--) {
        uint64_t chosen = random_below(&random, (uint64_t)left);
        int item = items[chosen];
        items[chosen] = items[left - 1];
        items[left - 1] = item;
    }
}

const int *schedule_draw_rota(struct schedule *schedule) {
    int *rota = ARENA_ARRAY(&schedule->arena, int, (size_t)schedule->entrant_count);
    for (int i = 0; i < schedule->entrant_count; i++) {
        rota[i] = i;
    }
    schedule_shuffle(schedule, LOT_BYES, 0, rota, schedule->entrant_count);
    return rota;
}

void schedule_follow_rota(const struct schedule *schedule, const int *rota, uint64_t turn, int byes,
                          int *entrants) {
    uint64_t count = (uint64_t)schedule->entrant_count;
    for (uint64_t i = 0; i < count; i++) {
        entrants[i] = rota[((turn + 1) * (uint64_t)byes + i) % count];
    }
}
