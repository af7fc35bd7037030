#include "runner/player.h"

#include "base/clock.h"
#include "base/memory.h"
#include "base/spelling.h"
#include "match/savegame.h"

// The first that recognizes a name takes it.
static const struct player_kind *const KINDS[] = {
    &HOUSE_PLAYER, &RANDOM_PLAYER, &MOVES_PLAYER, &COMMAND_PLAYER, &HTTP_PLAYER, &SOURCE_PLAYER,
};

static bool refuse_name(const char *name, struct error *error) {
    struct spelling spelling = {.typed = name};
    spelling_offer_all(&spelling, FRAY_STRINGS("house", "random"));
    error_set(error, ERROR_NOT_FOUND, "there is no player or file called '%s'", name);
    return spelling.nearest[0]
               ? spelling_advise(&spelling, error)
               : error_append(error, "; a player is house, random, a source file, a "
                                     "folder, a zip, a URL, moves:FILE or cmd:COMMAND");
}

void player_start(struct player *player, const char *name, const struct terms *terms) {
    *player = (struct player){.name = name,
                              .terms = terms,
                              .deadline = CLOCK_NEVER,
                              .watches = {{.fd = -1}, {.fd = -1}, {.fd = -1}}};
}

bool player_prepare(struct player *player, const char *name, const struct terms *terms,
                    const struct rules *rules, struct error *error) {
    player_start(player, name, terms);
    for (size_t i = 0; i < COUNT_OF(KINDS); i++) {
        if (KINDS[i]->recognize(name, rules)) {
            player->kind = KINDS[i];
            return !KINDS[i]->prepare || KINDS[i]->prepare(player, rules, error);
        }
    }
    return refuse_name(name, error);
}

void player_release(struct player *player) {
    if (player->kind && player->kind->release) {
        player->kind->release(player);
    }
    arena_free(&player->arena);
}

bool player_restore(struct player *player, const struct saved_player *saved, struct error *error) {
    return !player->kind->load || saved->section.size == 0 ||
           strcmp(saved->name, player->name) != 0 ||
           player->kind->load(player, saved->section, error) ||
           error_prefix(error, "cannot restore seat %d's player: ", player->seat);
}

// In lock-step, a seat sends one command a tick, and sees that very tick.
void player_answer(struct player *player, fray_value action) {
    uint32_t tick = match_tick(player->match);
    fray_command command = {.sequence = tick, .seen_tick = tick, .action = action};
    player->missed = !match_submit(player->match, player->seat, command, &player->miss);
    player->busy = false;
}

void player_miss(struct player *player, const char *format, ...) {
    va_list list;
    va_start(list, format);
    error_set_list(&player->miss, ERROR_REFUSED, format, list);
    va_end(list);
    player->missed = true;
    player->busy = false;
}

void player_blame_host(struct player *player, const struct error *cause) {
    player_miss(player, "the host failed seat %d: %s", player->seat, cause->message);
    player->host_failed = true;
}
