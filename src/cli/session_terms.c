// The terms on which a session's programs play: their clocks, and their confinement.
#include "cli/session.h"

#include "base/disk.h"
#include "base/files_mods.h"
#include "base/places.h"
#include "base/string_list.h"
#include "base/text.h"
#include "cli/output.h"
#include "sandbox/checkup.h"
#include "sandbox/engine.h"

static bool set_clocks(struct session *session, struct error *error) {
    struct terms *terms = &session->plan.terms;
    terms->turn_ms = (int)session->game->rules.turn_ms;
    terms->start_ms = TERMS_START_MS;
    if (!session_number(session, "--turn-ms", 0, RULES_MAX_TURN_MS, &terms->turn_ms, error)) {
        return false;
    }
    terms->bank_ms = TERMS_BANK_TURNS * terms->turn_ms;
    return session_number(session, "--bank-ms", 0, TERMS_MAX_MS, &terms->bank_ms, error) &&
           session_number(session, "--start-ms", 1, TERMS_MAX_MS, &terms->start_ms, error);
}

static bool set_confinement(struct session *session, struct error *error) {
    struct terms *terms = &session->plan.terms;
    const char *engine = session_flag(session, "--containers");
    terms->confined = engine || session_flag(session, "--sandbox");
    terms->limits = PLAY_LIMITS;
    if (!terms->confined &&
        (session_flag(session, "--memory-mib") || session_flag(session, "--processes") ||
         session_flag(session, "--disk-mib"))) {
        return error_set(error, ERROR_USAGE,
                         "limits on memory, processes and disk hold only with --sandbox");
    }
    return engine_choose(engine, error) &&
           session_number(session, "--memory-mib", 16, 1 << 20, &terms->limits.memory_mib, error) &&
           session_number(session, "--processes", 1, 4096, &terms->limits.processes, error) &&
           session_number(session, "--disk-mib", 1, 1 << 20, &terms->limits.disk_mib, error);
}

// A name that leads to nothing on the disk, such as `random`, has nothing to hide.
static void hide(struct buffer *paths, const char *name, struct arena *arena) {
    const char *path = disk_absolute(name, arena);
    if (path) {
        buffer_append(paths, &path, sizeof path);
    }
}

// Each may be a link to a folder elsewhere.
static void hide_bundled_games(struct buffer *paths, struct arena *arena) {
    const char *folder = places_shared(arena, "games");
    hide(paths, folder, arena);
    for (const char *const *name = game_list_bundled(arena); *name; name++) {
        hide(paths, arena_format(arena, "%s/%s", folder, *name), arena);
    }
}

// A confined bot runs from what was built of its source, so one list serves for all the players.
const char *const *session_secrets(const char *const *rules, const char *const *players,
                                   struct arena *arena, struct error *error) {
    const char *cache = places_cache(arena, "", error);
    if (!cache) {
        return NULL;
    }
    struct buffer paths = {0};
    hide(&paths, cache, arena);
    hide_bundled_games(&paths, arena);
    for (const char *const *location = rules; *location; location++) {
        if (**location == '/') {
            hide(&paths, *location, arena);
        }
        if (text_ends_with(*location, ".lua") || text_ends_with(*location, ".json")) {
            hide(&paths, disk_folder_of(*location, arena), arena); // It may need its neighbours.
        }
    }
    for (const char *const *player = players; *player; player++) {
        hide(&paths, strncmp(*player, "moves:", 6) == 0 ? strchr(*player, ':') + 1 : *player,
             arena);
    }
    buffer_append(&paths, &(const char *){NULL}, sizeof(const char *));
    const char *const *secrets = (void *)arena_copy(arena, paths.bytes, paths.size);
    buffer_free(&paths);
    return secrets;
}

static bool hide_secrets(struct session *session, const char *const *players, struct error *error) {
    struct arena *arena = &session->arguments->arena;
    const struct game *game = session->game;
    const char *const *rules = FRAY_STRINGS(NULL);
    if (game) {
        rules = strings_with(files_mod_locations(game->files), game->location, arena);
        rules = strings_with(rules, game->base, arena);
    }
    session->plan.terms.hidden = session_secrets(rules, players, arena, error);
    return session->plan.terms.hidden;
}

bool session_confine(struct session *session, const char *const *players, struct error *error) {
    session->workshop.log = output_log();
    session->plan.terms.workshop = &session->workshop;
    return set_confinement(session, error) &&
           (!session->plan.terms.confined || (checkup_sandbox(session->plan.terms.limits, error) &&
                                              hide_secrets(session, players, error)));
}

bool session_set_terms(struct session *session, struct error *error) {
    return set_clocks(session, error) &&
           session_confine(session, session->arguments->words + 1, error);
}
