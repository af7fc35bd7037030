#include "runner/audit.h"

#include <stdlib.h>

#include "base/memory.h"
#include "base/text.h"
#include "match/house.h"
#include "match/views.h"
#include "runner/player.h"
#include "schema/value.h"

enum {
    MISS_ODDS = 8,
    MISS_STREAM = FRAY_MAX_SEATS + 1
};

enum copy {
    PLAIN,
    WATCHED,
    RELOADED,
    COPY_COUNT
};

struct trial {
    const struct audit *audit;
    struct match_setup setup;
    struct match *matches[COPY_COUNT]; // Only the plain one is left after the thorough ticks.
    struct views watched, reloaded;
    struct player players[FRAY_MAX_SEATS + 1];
    struct random misses;
    bool missed; // Whether a seat has missed this turn.
    struct buffer saved;
    struct arena arena;
    struct error finding;
    struct error warning; // The first about a script, in any copy.
};

// A match outlives its scripts' mistakes, and only warns of them.
static void hear(void *data, int seat, const char *text, size_t size) {
    static const char LEAD[] = "warning: ";
    struct trial *trial = data;
    size_t lead = strlen(LEAD);
    if (seat == LOG_SCRIPT_SEAT && trial->warning.code == ERROR_NONE && size > lead &&
        memcmp(text, LEAD, lead) == 0) {
        error_set(&trial->warning, ERROR_GAME, "a script has a mistake: %.*s",
                  (int)(size - lead - 1), text + lead);
    }
}

static bool check_alive(struct trial *trial, enum copy copy) {
    const struct error *failure = match_failure(trial->matches[copy]);
    if (failure) {
        trial->finding = *failure;
    }
    return !failure;
}

static const char *find_hidden(struct trial *trial, void *storage) {
    struct script *script = trial->audit->game->script;
    return script ? script_find_hidden_change(script, storage, &trial->arena) : NULL;
}

static bool runs_lua(const struct trial *trial) {
    const struct file *file = files_first(trial->setup.rules->files);
    while (file && !text_ends_with(file->name, ".lua")) {
        file = file->next;
    }
    return file;
}

static bool blame_save(struct trial *trial, const char *what) {
    const char *hidden = find_hidden(trial, match_state(trial->matches[PLAIN]));
    const struct error *failure = match_failure(trial->matches[RELOADED]);
    error_set(&trial->finding, ERROR_GAME, "state that a save would lose: after a save and load, ");
    error_append(&trial->finding, "%s%s", failure ? "the game fails: " : what,
                 failure ? failure->message : " differs");
    if (hidden) {
        return error_append(&trial->finding, "\n  The game changes %s, which is outside `state`.",
                            hidden);
    }
    return error_append(&trial->finding, runs_lua(trial)
                                             ? "\n  Look for `#` on a list with gaps."
                                             : "\n  Look for what `save` or `load` leaves out.");
}

static bool blame_twin(struct trial *trial, const char *what) {
    const char *hidden = find_hidden(trial, match_state(trial->matches[WATCHED]));
    error_set(
        &trial->finding, ERROR_GAME,
        "nondeterminism: with the same seed and actions, %s differs when the match is watched",
        what);
    if (hidden) {
        return error_append(&trial->finding,
                            "\n  Does observe or render change %s? It is outside `state`.", hidden);
    }
    return error_append(
        &trial->finding,
        runs_lua(trial) ? "\n  Look for `#` on a list with gaps."
                        : "\n  Look for a static variable, a clock, or a pointer in the state.");
}

// Names what a seat is told differently in two copies, or returns NULL.
static const char *compare_seat(struct match *plain, struct match *other, int seat, bool asked) {
    const fray_value *first = match_observe(plain, seat);
    const fray_value *second = match_observe(other, seat);
    if (!first || !second || !value_equal(first, second)) {
        return "what observe returns";
    }
    bool listed = asked && match_legal(plain, seat);
    return listed && !value_equal(match_legal(plain, seat), match_legal(other, seat))
               ? "what legal returns"
               : NULL;
}

// Asks the other copy too, unless the match is over. Names the first difference, or returns NULL.
static const char *compare(struct trial *trial, enum copy copy, uint64_t hash,
                           const uint64_t *asked) {
    struct match *other = trial->matches[copy];
    uint64_t other_hash;
    uint64_t other_asked = 0;
    if (!match_hash(other, &other_hash) || other_hash != hash) {
        return "the state";
    }
    if (asked && (!match_ask(other, &other_asked) || other_asked != *asked)) {
        return "what waiting_for returns";
    }
    const char *difference = NULL;
    for (int seat = 1; !difference && seat <= trial->setup.seat_count; seat++) {
        if (!asked || *asked & seat_bit(seat)) {
            difference = compare_seat(trial->matches[PLAIN], other, seat, asked);
        }
    }
    return difference;
}

// Whether the watched copy still has this hash, after functions that should only have looked.
static bool check_unchanged(struct trial *trial, uint64_t before, const char *functions) {
    uint64_t after;
    if (!match_hash(trial->matches[WATCHED], &after)) {
        return check_alive(trial, WATCHED);
    }
    return after == before ||
           error_set(&trial->finding, ERROR_GAME,
                     "%s changes the state, which only init, step, join and leave may do",
                     functions);
}

static bool look_in_every_way(struct trial *trial, bool asking) {
    struct match *match = trial->matches[WATCHED];
    uint64_t hash;
    uint64_t asked;
    match_hash(match, &hash);
    for (int seat = 1; seat <= trial->setup.seat_count; seat++) {
        match_observe(match, seat);
    }
    if (!check_unchanged(trial, hash, "observe")) {
        return false;
    }
    views_render(&trial->watched, match, 0);
    bool sound = check_unchanged(trial, hash, "render");
    for (int seat = 0; sound && seat <= trial->setup.seat_count; seat++) {
        sound = audit_assets(match, views_now(&trial->watched, seat), &trial->finding);
    }
    if (sound && asking) {
        match_ask(match, &asked);
        sound = check_unchanged(trial, hash, "waiting_for or legal");
    }
    return sound;
}

static void reload(struct trial *trial) {
    trial->saved.size = 0;
    if (match_save(trial->matches[RELOADED], &trial->saved)) {
        match_free(trial->matches[RELOADED]);
        trial->matches[RELOADED] = match_load(&trial->setup, buffer_span(&trial->saved));
    }
}

// `asked` is NULL at the end of the match.
static bool examine(struct trial *trial, const uint64_t *asked) {
    uint64_t hash;
    match_hash(trial->matches[PLAIN], &hash);
    if (!check_alive(trial, PLAIN) || !look_in_every_way(trial, asked)) {
        return false;
    }
    const char *difference = compare(trial, WATCHED, hash, asked);
    if (difference) {
        return check_alive(trial, WATCHED) && blame_twin(trial, difference);
    }
    reload(trial);
    difference = compare(trial, RELOADED, hash, asked);
    if (!difference &&
        (!views_render(&trial->reloaded, trial->matches[RELOADED], 0) ||
         views_compare(&trial->watched, &trial->reloaded, trial->setup.seat_count, 0) >= 0)) {
        difference = "the picture";
    }
    return !difference || blame_save(trial, difference);
}

static bool blame_house_save(struct trial *trial, struct house *house) {
    const char *hidden = find_hidden(trial, house_memory(house));
    error_set(
        &trial->finding, ERROR_GAME,
        "state that a save would lose: after a save and load, the house bot plays differently");
    return hidden &&
           error_append(&trial->finding, "\n  It changes %s, which is outside `memory`.", hidden);
}

// A copy of the bot that is made from its save must choose as the bot does.
static bool take_house_turn(struct trial *trial, struct player *player, bool thorough) {
    struct match *match = trial->matches[PLAIN];
    const fray_value *state = match_observe(match, player->seat);
    struct house *copy = house_create(&trial->setup, player->seat);
    trial->saved.size = 0;
    bool sound = !thorough || (house_save(player->own, &trial->saved, &trial->finding) &&
                               house_load(copy, buffer_span(&trial->saved), &trial->finding));
    if (sound) {
        player->kind->ask(player, state);
        sound =
            check_alive(trial, PLAIN) &&
            (!player->missed || error_set(&trial->finding, ERROR_GAME,
                                          "the house bot misses a turn: %s", player->miss.message));
    }
    if (sound && thorough) {
        fray_value action;
        sound = (house_act(copy, match, state, &action, &trial->finding) &&
                 match_judge(match, player->seat, &action, &trial->finding) &&
                 value_equal(&action, match_input(match, player->seat)->action)) ||
                blame_house_save(trial, player->own);
    }
    house_free(copy);
    return sound;
}

static bool take_turn(struct trial *trial, struct player *player, bool thorough) {
    struct match *match = trial->matches[PLAIN];
    const fray_value *legal = match_legal(match, player->seat);
    if ((legal && legal->count == 0) ||
        (trial->audit->missing && random_below(&trial->misses, MISS_ODDS) == 0)) {
        trial->missed = true;
        return true;
    }
    if (player->kind == &HOUSE_PLAYER) {
        return take_house_turn(trial, player, thorough);
    }
    player->kind->ask(player, match_observe(match, player->seat));
    trial->missed = trial->missed || player->missed;
    return check_alive(trial, PLAIN);
}

static bool step(struct trial *trial, enum copy copy) {
    match_step(trial->matches[copy]);
    return check_alive(trial, copy) ||
           (trial->missed &&
            error_append(&trial->finding,
                         "\n  A seat missed this turn, so its actions[seat] is nil."));
}

// The copies step first: the actions that they are given last only until the plain one has.
static bool step_copies(struct trial *trial) {
    uint64_t hash;
    match_hash(trial->matches[WATCHED], &hash);
    for (int seat = 1; seat <= trial->setup.seat_count; seat++) {
        const fray_input *input = match_input(trial->matches[PLAIN], seat);
        for (enum copy copy = WATCHED; input->action && copy < COPY_COUNT; copy++) {
            struct error ignored; // A refusal shows as a difference at the next tick.
            match_submit(trial->matches[copy], seat, input->commands[0], &ignored);
        }
    }
    if (!check_unchanged(trial, hash, "allows")) {
        return false;
    }
    if (!step(trial, WATCHED)) {
        return false;
    }
    match_step(trial->matches[RELOADED]); // A failure of this one alone is the save's.
    return true;
}

static bool play_tick(struct trial *trial, bool thorough) {
    struct match *match = trial->matches[PLAIN];
    uint64_t asked;
    trial->missed = false;
    match_ask(match, &asked);
    bool sound = check_alive(trial, PLAIN) && (!thorough || examine(trial, &asked));
    for (int seat = 1; sound && seat <= trial->setup.seat_count; seat++) {
        sound = !(asked & seat_bit(seat)) || take_turn(trial, &trial->players[seat], thorough);
    }
    return sound && (!thorough || step_copies(trial)) && step(trial, PLAIN);
}

static bool check_end(struct trial *trial) {
    struct match *match = trial->matches[PLAIN];
    if (match_tick(match) < trial->audit->thorough_ticks && !examine(trial, NULL)) {
        return false;
    }
    for (int seat = 1; seat <= trial->setup.seat_count; seat++) {
        struct player *player = &trial->players[seat];
        match_observe(match, seat);
        if (!player->kind->save(player, &trial->saved, &trial->finding)) {
            return false;
        }
    }
    views_render(&trial->watched, match, 0);
    return check_alive(trial, PLAIN);
}

static bool play(struct trial *trial) {
    struct match *match = trial->matches[PLAIN];
    bool sound = check_alive(trial, PLAIN);
    while (sound && trial->warning.code == ERROR_NONE && !match_standing(match)->finished &&
           match_tick(match) < trial->audit->max_ticks) {
        sound = play_tick(trial, match_tick(match) < trial->audit->thorough_ticks);
    }
    sound = sound && check_end(trial);
    if (trial->warning.code != ERROR_NONE) { // Whatever else went wrong has most likely followed.
        trial->finding = trial->warning;
        return false;
    }
    return sound;
}

static struct trial *start_trial(const struct audit *audit) {
    struct trial *trial = memory_zeroed(sizeof *trial);
    trial->audit = audit;
    trial->setup = (struct match_setup){.rules = &audit->game->rules,
                                        .options = audit->options,
                                        .key = random_key_of(audit->seed),
                                        .seat_count = audit->seat_count,
                                        .log = {hear, trial}};
    random_start(&trial->misses, &trial->setup.key, MISS_STREAM);
    for (int copy = 0; copy < (audit->thorough_ticks > 0 ? COPY_COUNT : 1); copy++) {
        bool hopeless = copy > PLAIN && match_failure(trial->matches[PLAIN]);
        trial->matches[copy] = hopeless ? NULL : match_start(&trial->setup);
    }
    for (int seat = 1; seat <= audit->seat_count; seat++) {
        struct player *player = &trial->players[seat];
        const char *name = audit->house_seats & seat_bit(seat) ? "house" : "random";
        player_prepare(player, name, NULL, trial->setup.rules, &trial->finding);
        player->seat = seat;
        player->match = trial->matches[PLAIN];
        player->kind->begin(player);
    }
    return trial;
}

static void end_trial(struct trial *trial, const struct result *result) {
    for (int seat = 1; seat <= trial->setup.seat_count; seat++) {
        struct player *player = &trial->players[seat];
        if (player->kind->end) {
            player->kind->end(player, NULL, result);
        }
        player_release(player);
    }
    for (int copy = 0; copy < COPY_COUNT; copy++) {
        match_free(trial->matches[copy]);
    }
    views_free(&trial->watched);
    views_free(&trial->reloaded);
    buffer_free(&trial->saved);
    arena_free(&trial->arena);
    free(trial);
}

void audit_play(const struct audit *audit, struct result *result) {
    struct trial *trial = start_trial(audit);
    if (play(trial)) {
        result_of_match(result, trial->matches[PLAIN]);
    } else {
        result_of_abort(result, audit->seat_count, 0, match_tick(trial->matches[PLAIN]),
                        trial->finding.message);
    }
    end_trial(trial, result);
}
