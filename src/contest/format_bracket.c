// Knockout brackets, `amount` of them, each drawn afresh.
//
// A table plays one heat, and at most its lower half goes out, until one table is left. Early
// rounds put out only as many as leave full tables later on, and whoever is not needed has a bye.
#include "contest/format.h"

enum {
    USUAL_BRACKETS = 20
};

// The same in every bracket.
struct round {
    int alive, tables;
    int out;        // How many it puts out, over all tables.
    int first_heat; // Counted within the bracket.
};

struct bracket {
    struct bracket *next; // In the queue, or among the spare ones.
    uint64_t number;
    const struct round *round;
    int dealt, settled; // Tables.
    int alive[];        // Table by table, and then those with a bye.
};

struct knockout {
    struct round *rounds;
    int heat_count; // In a bracket.
    const int *rota;
    int *survivors; // Room to work in.
    uint64_t begun;
    struct bracket *first, *last; // The queue of those that have tables to deal.
    struct bracket *spare;
};

static struct round plan_round(int alive, int width) {
    if (alive == width) {
        return (struct round){alive, .tables = 1, .out = alive - 1};
    }
    int goal = width;
    while (2 * goal < alive) {
        goal *= 2;
    }
    int half = width / 2;
    int most = alive / width * half;
    int out = alive - goal < most ? alive - goal : most;
    return (struct round){alive, .tables = (out + half - 1) / half, .out = out};
}

static void open_knockout(struct schedule *schedule) {
    struct knockout *knockout = ARENA_ARRAY(&schedule->arena, struct knockout, 1);
    size_t count = (size_t)schedule->entrant_count;
    knockout->rounds = ARENA_ARRAY(&schedule->arena, struct round, count);
    knockout->survivors = ARENA_ARRAY(&schedule->arena, int, count);
    knockout->rota = schedule_draw_rota(schedule);
    struct round *round = knockout->rounds;
    for (int alive = schedule->entrant_count; alive > 1; alive -= round++->out) {
        *round = plan_round(alive, schedule->width);
        round->first_heat = knockout->heat_count;
        knockout->heat_count += round->tables;
    }
    schedule->own = knockout;
    schedule->amount = schedule->amount ? schedule->amount : USUAL_BRACKETS;
    schedule->total =
        (uint64_t)schedule->amount * (uint64_t)(knockout->heat_count * schedule->side_count);
}

static uint64_t first_heat(const struct knockout *knockout, const struct bracket *bracket) {
    return bracket->number * (uint64_t)knockout->heat_count + (uint64_t)bracket->round->first_heat;
}

static void begin_round(struct schedule *schedule, struct bracket *bracket) {
    struct knockout *knockout = schedule->own;
    schedule_shuffle(schedule, LOT_TABLES, first_heat(knockout, bracket), bracket->alive,
                     bracket->round->tables * schedule->width);
    bracket->dealt = 0;
    bracket->settled = 0;
    bracket->next = NULL;
    *(knockout->first ? &knockout->last->next : &knockout->first) = bracket;
    knockout->last = bracket;
}

static void begin_bracket(struct schedule *schedule) {
    struct knockout *knockout = schedule->own;
    struct bracket *bracket = knockout->spare;
    if (bracket) {
        knockout->spare = bracket->next;
    } else {
        size_t size = sizeof *bracket + (size_t)schedule->entrant_count * sizeof(int);
        bracket = arena_allocate(&schedule->arena, size);
    }
    bracket->number = knockout->begun++;
    bracket->round = knockout->rounds;
    int byes = schedule->entrant_count - bracket->round->tables * schedule->width;
    schedule_follow_rota(schedule, knockout->rota, bracket->number, byes, bracket->alive);
    begin_round(schedule, bracket);
}

static int *entrants_at(const struct schedule *schedule, struct bracket *bracket, int table) {
    return &bracket->alive[(ptrdiff_t)table * schedule->width];
}

// Brackets need not wait for each other, so another begins whenever all are held up.
static bool deal(struct schedule *schedule, struct heat *heat, void **note) {
    struct knockout *knockout = schedule->own;
    if (!knockout->first && knockout->begun < (uint64_t)schedule->amount) {
        begin_bracket(schedule);
    }
    struct bracket *bracket = knockout->first;
    if (!bracket) {
        return false;
    }
    int table = bracket->dealt++;
    heat->number = first_heat(knockout, bracket) + (uint64_t)table;
    heat->seed = heat->number;
    memcpy(heat->entrants, entrants_at(schedule, bracket, table),
           (size_t)heat->width * sizeof(int));
    *note = bracket;
    if (bracket->dealt == bracket->round->tables) {
        knockout->first = bracket->next;
    }
    return true;
}

// Those with equal points keep their order, which was drawn by lot.
static void rank_table(int *entrants, const struct heat *heat) {
    for (int i = 1; i < heat->width; i++) {
        int entrant = entrants[i];
        int points = heat_points(heat, entrant);
        int place = i;
        for (; place > 0 && heat_points(heat, entrants[place - 1]) < points; place--) {
            entrants[place] = entrants[place - 1];
        }
        entrants[place] = entrant;
    }
}

// Those who had a bye go first, which makes them the last to get another.
static void keep_survivors(struct schedule *schedule, struct bracket *bracket) {
    const struct knockout *knockout = schedule->own;
    const struct round *round = bracket->round;
    size_t count = 0;
    for (int i = round->tables * schedule->width; i < round->alive; i++) {
        schedule->careers[bracket->alive[i]].byes++;
        knockout->survivors[count++] = bracket->alive[i];
    }
    for (int table = 0; table < round->tables; table++) {
        int out = round->out / round->tables + (table < round->out % round->tables);
        for (int place = 0; place < schedule->width - out; place++) {
            knockout->survivors[count++] = entrants_at(schedule, bracket, table)[place];
        }
    }
    memcpy(bracket->alive, knockout->survivors, count * sizeof(int));
}

static void settle(struct schedule *schedule, const struct heat *heat, void *note) {
    struct knockout *knockout = schedule->own;
    struct bracket *bracket = note;
    int table = (int)(heat->number - first_heat(knockout, bracket));
    rank_table(entrants_at(schedule, bracket, table), heat);
    if (++bracket->settled < bracket->round->tables) {
        return;
    }
    if (bracket->round->alive == schedule->width) {
        schedule->careers[bracket->alive[0]].titles += heat->counted > 0;
        bracket->next = knockout->spare;
        knockout->spare = bracket;
    } else {
        keep_survivors(schedule, bracket);
        bracket->round++;
        begin_round(schedule, bracket);
    }
}

const struct format BRACKET_FORMAT = {
    .name = "bracket",
    .open = open_knockout,
    .deal = deal,
    .settle = settle,
};
