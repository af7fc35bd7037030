// A round robin: every choice of entrants that fills a match plays `amount` matches.
//
// Each such table plays one heat before any plays its next, and they are taken in a scattered
// order. So a tournament that is cut short has treated all entrants much alike.
#include "contest/format.h"

// With many seats, the usual number of matches would be too few seeds to tell two entrants apart.
static const uint64_t LEAST_USUAL_HEATS = 12;
static const uint64_t TOO_MANY_TABLES = UINT32_MAX;
static const double GOLDEN_SECTION = 0.6180339887;

struct round_robin {
    uint64_t *choices; // Pascal's triangle, which goes no higher than TOO_MANY_TABLES.
    uint64_t table_count;
    uint64_t stride; // Has no factor in common with that, so it reaches every table.
    uint64_t dealt;
};

// In how many ways `chosen` entrants can be picked from `among`.
static uint64_t *choices(const struct schedule *schedule, int among, int chosen) {
    const struct round_robin *robin = schedule->own;
    return &robin->choices[among * (schedule->width + 1) + chosen];
}

static void count_choices(const struct schedule *schedule) {
    for (int among = 0; among <= schedule->entrant_count; among++) {
        *choices(schedule, among, 0) = 1;
        for (int chosen = 1; among > 0 && chosen <= schedule->width; chosen++) {
            uint64_t ways =
                *choices(schedule, among - 1, chosen - 1) + *choices(schedule, among - 1, chosen);
            *choices(schedule, among, chosen) = ways < TOO_MANY_TABLES ? ways : TOO_MANY_TABLES;
        }
    }
}

static uint64_t common_factor(uint64_t first, uint64_t second) {
    return second == 0 ? first : common_factor(second, first % second);
}

static void open_round_robin(struct schedule *schedule) {
    struct round_robin *robin = ARENA_ARRAY(&schedule->arena, struct round_robin, 1);
    size_t size = (size_t)(schedule->entrant_count + 1) * (size_t)(schedule->width + 1);
    schedule->own = robin;
    robin->choices = ARENA_ARRAY(&schedule->arena, uint64_t, size);
    count_choices(schedule);
    robin->table_count = *choices(schedule, schedule->entrant_count, schedule->width);
    robin->stride = (uint64_t)((double)robin->table_count * GOLDEN_SECTION);
    while (common_factor(robin->stride, robin->table_count) != 1) {
        robin->stride++;
    }
    if (schedule->amount == 0) {
        uint64_t tables_each = *choices(schedule, schedule->entrant_count - 1, schedule->width - 1);
        uint64_t heats = divide_up(FORMAT_USUAL_MATCHES, (uint64_t)schedule->side_count);
        heats = heats > LEAST_USUAL_HEATS ? heats : LEAST_USUAL_HEATS;
        schedule->amount = (int)divide_up(heats, tables_each) * schedule->side_count;
    }
    schedule->total = robin->table_count * (uint64_t)schedule->amount;
}

// Tables are numbered in the order of their highest entrant, then of their next highest, and so on.
static void find_entrants(const struct schedule *schedule, uint64_t table, int *entrants) {
    for (int left = schedule->width; left > 0; left--) {
        int low = left - 1;
        for (int high = schedule->entrant_count; high - low > 1;) {
            int middle = (low + high) / 2;
            *(*choices(schedule, middle, left) <= table ? &low : &high) = middle;
        }
        entrants[left - 1] = low;
        table -= *choices(schedule, low, left);
    }
}

static bool deal(struct schedule *schedule, struct heat *heat, void **note) {
    (void)note;
    struct round_robin *robin = schedule->own;
    uint64_t pass = robin->dealt / robin->table_count;
    int64_t left = schedule->amount - (int64_t)pass * schedule->side_count;
    if (left <= 0) {
        return false;
    }
    heat->number = robin->dealt++;
    heat->seed = schedule->side_count == 1 ? pass : heat->number; // Scores need the same seeds.
    heat->match_count = left < heat->match_count ? (int)left : heat->match_count;
    uint64_t table = heat->number % robin->table_count * robin->stride % robin->table_count;
    find_entrants(schedule, table, heat->entrants);
    return true;
}

const struct format ROUND_ROBIN_FORMAT = {
    .name = "round-robin",
    .open = open_round_robin,
    .deal = deal,
};
