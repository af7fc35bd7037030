#include "runner/rewind.h"

#include <stdlib.h>

#include "base/files_mods.h"
#include "base/memory.h"
#include "match/options.h"
#include "runner/understudy.h"

// The kinds that have a section in a savegame. None of them is ever busy.
static const struct player_kind *const REMEMBERING[] = {&HOUSE_PLAYER, &RANDOM_PLAYER,
                                                        &MOVES_PLAYER};

// A replay holds no player's memory. It is found by asking the player all its turns again.
struct rewinding {
    struct rerun *rerun;
    uint64_t followed; // The seats whose understudies have done all that the replay says.
    struct player understudies[FRAY_MAX_SEATS + 1]; // By seat.
    struct buffer sections[FRAY_MAX_SEATS + 1];
};

static bool remembers(const char *name, const struct rules *rules) {
    for (size_t i = 0; i < COUNT_OF(REMEMBERING); i++) {
        if (REMEMBERING[i]->recognize(name, rules)) {
            return true;
        }
    }
    return false;
}

// What is wrong with a player is reported when it is prepared for the match itself.
static void cast_understudies(struct rewinding *rewinding, const char *const *names) {
    const struct rerun *rerun = rewinding->rerun;
    for (int seat = 1; seat <= rerun->replay->header.seat_count; seat++) {
        const char *name = names[seat - 1];
        struct player *player = &rewinding->understudies[seat];
        struct error ignored;
        if (strcmp(name, rerun->replay->header.players[seat - 1]) == 0 &&
            remembers(name, rerun->rules) &&
            player_prepare(player, name, NULL, rerun->rules, &ignored) &&
            understudy_begin(player, rerun, seat, &ignored)) {
            rewinding->followed |= seat_bit(seat);
        }
    }
}

// One that answers otherwise, such as a file of other moves, is a new player and starts afresh.
static void ask_understudies(struct rewinding *rewinding) {
    const struct rerun *rerun = rewinding->rerun;
    for (int seat = 1; seat <= rerun->replay->header.seat_count; seat++) {
        struct player *player = &rewinding->understudies[seat];
        if (rewinding->followed & rerun->asked & seat_bit(seat)) {
            understudy_ask(player);
            rewinding->followed &= understudy_agrees(player, rerun) ? UINT64_MAX : ~seat_bit(seat);
        }
    }
}

static bool follow(struct rewinding *rewinding, uint32_t tick, const char *const *names,
                   struct error *error) {
    struct rerun *rerun = rewinding->rerun;
    for (enum record record; (record = rerun_next(rerun)) != RECORD_NONE;) {
        if (record == RECORD_FRAME && rerun->replay->frame_count == 1) {
            cast_understudies(rewinding, names);
        }
        if (record == RECORD_FRAME && rerun->replay->tick == tick) {
            return true;
        }
        if (record == RECORD_STEP) {
            ask_understudies(rewinding);
        }
    }
    return rerun_agreed(rerun, error) && error_set(error, ERROR_USAGE, "it has no tick %u", tick);
}

static bool save_players(struct rewinding *rewinding, struct savegame *savegame,
                         struct error *error) {
    for (int seat = 1; seat <= savegame->seat_count; seat++) {
        struct player *player = &rewinding->understudies[seat];
        struct buffer *section = &rewinding->sections[seat];
        if (rewinding->followed & seat_bit(seat) && !player->kind->save(player, section, error)) {
            return error_prefix(error, "seat %d's memory cannot be carried over: ", seat);
        }
        savegame->players[seat] = (struct saved_player){
            rewinding->rerun->replay->header.players[seat - 1], buffer_span(section)};
    }
    return true;
}

static bool save(struct rewinding *rewinding, struct buffer *out, struct error *error) {
    const struct rerun *rerun = rewinding->rerun;
    const struct replay_header *header = &rerun->replay->header;
    struct buffer match = {0};
    if (!match_save(rerun->match, &match)) {
        *error = *match_failure(rerun->match);
        buffer_free(&match);
        return false;
    }
    struct savegame savegame = {
        .game_name = header->game.name,
        .seed = header->seed,
        .options = options_to_json(rerun->rules,
                                   options_of_host(rerun->match, match_scratch(rerun->match)),
                                   match_scratch(rerun->match)),
        .seat_count = header->seat_count,
        .mounts = files_mount_paths(rerun->rules->files),
        .mods = files_mod_locations(rerun->rules->files),
        .sources = files_first(rerun->rules->files),
        .match = buffer_span(&match),
    };
    bool saved = save_players(rewinding, &savegame, error);
    if (saved) {
        savegame_encode(out, &savegame);
    }
    buffer_free(&match);
    return saved;
}

// A change to a native game may show only in the state's hash, and the next one may come later.
static bool confirm(struct rerun *rerun, struct error *error) {
    enum record record = RECORD_FRAME;
    while (!rerun->seen_entry && record != RECORD_HASH && record != RECORD_NONE) {
        record = rerun_next(rerun);
    }
    return rerun_agreed(rerun, error);
}

static void dismiss_understudies(struct rewinding *rewinding) {
    const struct result stopped = {.end = END_ABORTED};
    for (int seat = 1; seat <= FRAY_MAX_SEATS; seat++) {
        struct player *player = &rewinding->understudies[seat];
        if (player->match) {
            understudy_end(player, &stopped);
        }
        player_release(player);
        buffer_free(&rewinding->sections[seat]);
    }
}

bool rewind_to(struct rerun *rerun, uint32_t tick, const char *const *names,
               struct buffer *savegame, struct error *error) {
    struct rewinding *rewinding = memory_zeroed(sizeof *rewinding);
    rewinding->rerun = rerun;
    bool saved = follow(rewinding, tick, names, error) && save(rewinding, savegame, error);
    dismiss_understudies(rewinding);
    free(rewinding);
    return saved && confirm(rerun, error);
}
