#include "contest/ledger.h"

#include <math.h>
#include <search.h>
#include <stdlib.h>

#include "base/shortage.h"

void ledger_open(struct ledger *ledger, int entrant_count) {
    *ledger = (struct ledger){.entrant_count = entrant_count};
    ledger->careers = ARENA_ARRAY(&ledger->arena, struct career, (size_t)entrant_count);
}

static void leave_to_arena(void *table) {
    (void)table;
}

void ledger_close(struct ledger *ledger) {
    for (int i = 0; i < ledger->entrant_count; i++) {
        buffer_free(&ledger->careers[i].scores);
    }
    tdestroy(ledger->tree, leave_to_arena);
    arena_free(&ledger->arena);
}

static int compare_tables(const void *first, const void *second) {
    const struct table *left = first;
    const struct table *right = second;
    int order = left->width - right->width;
    for (int i = 0; order == 0 && i < left->width; i++) {
        order = left->entrants[i] - right->entrants[i];
    }
    return order;
}

static struct table *find_table(struct ledger *ledger, const struct heat *heat) {
    struct table key = {.width = heat->width, .entrants = heat->entrants};
    struct table **found = tfind(&key, &ledger->tree, compare_tables);
    if (found) {
        return *found;
    }
    struct arena *arena = &ledger->arena;
    size_t width = (size_t)heat->width;
    struct table *table = ARENA_ARRAY(arena, struct table, 1);
    *table = (struct table){
        .width = heat->width,
        .entrants = (void *)arena_copy(arena, heat->entrants, width * sizeof(int)),
        .ahead = ARENA_ARRAY(arena, uint64_t, width * width),
        .points_squared = ARENA_ARRAY(arena, uint64_t, width),
        .points_by_matches = ARENA_ARRAY(arena, uint64_t, width),
    };
    if (!tsearch(table, &ledger->tree, compare_tables)) {
        shortage_end();
    }
    ledger->table_count++;
    return table;
}

// The heat's share of each sum is replaced, so the table is up to date even in mid-heat.
void ledger_add_ranking(struct ledger *ledger, struct heat *heat, const double *scores) {
    heat->table = heat->table ? heat->table : find_table(ledger, heat);
    struct table *table = heat->table;
    uint64_t earlier = (uint64_t)heat->counted++;
    table->matches++;
    table->matches_squared += 2 * earlier + 1;
    for (int i = 0; i < heat->width; i++) {
        uint64_t before = (uint64_t)heat->points[i];
        for (int j = 0; j < heat->width; j++) {
            bool ahead = scores[i] > scores[j];
            bool level = scores[i] == scores[j] && i != j;
            table->ahead[i * heat->width + j] += ahead;
            heat->points[i] += ahead * LEDGER_POINTS + level * LEDGER_POINTS / 2;
        }
        uint64_t after = (uint64_t)heat->points[i];
        table->points_squared[i] += after * after - before * before;
        table->points_by_matches[i] += after * (earlier + 1) - before * earlier;
        ledger->careers[heat->entrants[i]].matches++;
        ledger->careers[heat->entrants[i]].heats += earlier == 0;
    }
    ledger->matches++;
}

static int compare_entrants(const void *first, const void *second) {
    return *(const int *)first - *(const int *)second;
}

void heat_sort(struct heat *heat) {
    qsort(heat->entrants, (size_t)heat->width, sizeof(int), compare_entrants);
}

void ledger_add_sides(struct ledger *ledger, struct heat *heat, const int *entrants,
                      const double *scores, int side_count) {
    double best = scores[0];
    int leaders = 0;
    for (int side = 0; side < side_count; side++) {
        leaders = scores[side] > best ? 1 : leaders + (scores[side] == best);
        best = scores[side] > best ? scores[side] : best;
    }
    enum outcome first = leaders > 1 ? OUTCOME_DRAW : OUTCOME_WIN;
    double by_place[FRAY_MAX_SEATS] = {0};
    for (int place = 0; place < heat->width; place++) {
        int side = 0;
        while (side + 1 < side_count && entrants[side] != heat->entrants[place]) {
            side++;
        }
        by_place[place] = scores[side];
        ledger->careers[heat->entrants[place]]
            .outcomes[scores[side] == best ? first : OUTCOME_LOSS]++;
    }
    ledger_add_ranking(ledger, heat, by_place);
}

void ledger_add_score(struct ledger *ledger, int entrant, uint64_t seed, double score) {
    struct career *career = &ledger->careers[entrant];
    while (BUFFER_COUNT(&career->scores, double) <= seed) {
        buffer_append(&career->scores, &(double){NAN}, sizeof(double));
    }
    BUFFER_ITEMS(&career->scores, double)[seed] = score;
    career->matches++;
    ledger->matches++;
}

int heat_points(const struct heat *heat, int entrant) {
    int place = 0;
    while (heat->entrants[place] != entrant) {
        place++;
    }
    return heat->points[place];
}

static void list_table(const void *node, VISIT visit, void *data) {
    const struct table ***next = data;
    if (visit == postorder || visit == leaf) { // In <search.h>, that is between its two branches.
        *(*next)++ = *(const struct table *const *)node;
    }
}

const struct table *const *ledger_tables(const struct ledger *ledger, struct arena *arena) {
    const struct table **tables = ARENA_ARRAY(arena, const struct table *, ledger->table_count + 1);
    const struct table **next = tables;
    twalk_r(ledger->tree, list_table, &next);
    return tables;
}

static int compare_pairs(const void *first, const void *second) {
    const struct pair *left = first;
    const struct pair *right = second;
    return left->first != right->first ? left->first - right->first : left->second - right->second;
}

static void list_pairs(const struct table *table, struct buffer *pairs) {
    for (int i = 0; i < table->width; i++) {
        for (int j = i + 1; j < table->width; j++) {
            struct pair pair = {table->entrants[i], table->entrants[j],
                                .ahead = table->ahead[i * table->width + j],
                                .behind = table->ahead[j * table->width + i]};
            pair.level = table->matches - pair.ahead - pair.behind;
            buffer_append(pairs, &pair, sizeof pair);
        }
    }
}

const struct pair *ledger_pairs(const struct ledger *ledger, struct arena *arena, size_t *count) {
    struct buffer list = {0};
    buffer_reserve(&list, sizeof(struct pair));
    for (const struct table *const *table = ledger_tables(ledger, arena); *table; table++) {
        list_pairs(*table, &list);
    }
    struct pair *pairs = BUFFER_ITEMS(&list, struct pair);
    qsort(pairs, BUFFER_COUNT(&list, struct pair), sizeof *pairs, compare_pairs);
    *count = 0;
    for (size_t i = 0; i < BUFFER_COUNT(&list, struct pair); i++) {
        if (*count > 0 && compare_pairs(&pairs[*count - 1], &pairs[i]) == 0) {
            pairs[*count - 1].ahead += pairs[i].ahead;
            pairs[*count - 1].level += pairs[i].level;
            pairs[*count - 1].behind += pairs[i].behind;
        } else {
            pairs[(*count)++] = pairs[i];
        }
    }
    const struct pair *merged = (void *)arena_copy(arena, pairs, *count * sizeof *pairs);
    buffer_free(&list);
    return merged;
}
