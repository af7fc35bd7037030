#include "server/offers.h"

#include "base/disk.h"
#include "base/files_mods.h"
#include "base/json.h"
#include "base/spelling.h"
#include "base/string_list.h"
#include "server/library.h"

struct offer {
    struct mod_card card;
    const char *location; // As game_open takes it.
    int given;            // Its place among the flags, from 1; or 0 if none names it.
};

// A --mod.
struct given_mod {
    const char *typed, *name;
    const char *location; // NULL if it can only be the name of a game's own.
};

// It is empty for a bare name. Anyone may read its problem.
static struct mod_card read_card(const struct given_mod *given, struct arena *arena) {
    struct mod_card card =
        given->location ? game_describe_mod(NULL, given->location, arena) : (struct mod_card){0};
    if (card.problem) {
        struct error error;
        error_set(&error, ERROR_USAGE, "%s", card.problem);
        error_hide_folder(&error, disk_folder_of(given->location, arena));
        card.problem = arena_string(arena, error.message);
    }
    return card;
}

// One that names no game is for each that takes scripts.
static bool is_for(const char *game, const struct edition *edition) {
    for (const char *const *name = edition->lineage; game && *name; name++) {
        if (strcmp(*name, game) == 0) {
            return true;
        }
    }
    return !game && edition->rules.scripting_option >= 0;
}

// The end of the list, if none has that name.
static struct offer *find_offer(struct offer *offers, const char *name) {
    while (offers->card.name && strcmp(offers->card.name, name) != 0) {
        offers++;
    }
    return offers;
}

// Ended by one that has no name. A path takes the place of a game's own mod of that name, but a
// bare name stands for that one.
static struct offer *list_offers(const struct server *server, const struct edition *edition,
                                 struct arena *arena) {
    struct offer *offers =
        ARENA_ARRAY(arena, struct offer, edition->own_mod_count + (size_t)server->mod_count + 1);
    for (size_t i = 0; i < edition->own_mod_count; i++) {
        offers[i] = (struct offer){edition->own_mods[i], .location = edition->own_mods[i].name};
    }
    for (int i = 0; i < server->mod_count; i++) {
        const struct given_mod *given = &server->mods[i];
        struct offer *offer = find_offer(offers, given->name);
        struct mod_card card = read_card(given, arena);
        if (offer->card.name && strcmp(given->typed, offer->location) == 0) {
            offer->given = i + 1;
        } else if (card.name && is_for(card.game, edition)) {
            *offer = (struct offer){card, given->location, i + 1};
        }
    }
    return offers;
}

static const struct offer *find_given(const struct offer *offers, int given) {
    while (offers->card.name && offers->given != given) {
        offers++;
    }
    return offers;
}

static bool refuse_name(const struct offer *offers, const struct edition *edition, const char *name,
                        struct error *error) {
    struct spelling spelling = {.typed = name};
    for (const struct offer *offer = offers; offer->card.name; offer++) {
        spelling_offer(&spelling, offer->card.name);
    }
    error_set(error, ERROR_VALUE, "mods: %s has no mod called '%.80s'", edition->name, name);
    return strchr(name, '/') ? error_append(error, "; only `fray serve --mod` takes a path")
                             : offers->card.name && spelling_advise(&spelling, error);
}

const char *const *offers_locate(const struct server *server, const struct edition *edition,
                                 const char *const *names, struct arena *arena,
                                 struct error *error) {
    struct offer *offers = list_offers(server, edition, arena);
    const char *const *locations = ARENA_ARRAY(arena, const char *, 1);
    for (int given = 1; !names && given <= server->mod_count; given++) {
        const char *location = find_given(offers, given)->location;
        locations = location ? strings_with(locations, location, arena) : locations;
    }
    for (const char *const *name = names; name && *name; name++) {
        const char *location = find_offer(offers, *name)->location;
        if (!location) {
            refuse_name(offers, edition, *name, error);
            return NULL;
        }
        if (strings_include(locations, location)) {
            error_set(error, ERROR_VALUE, "mods: '%s' is named twice", *name);
            return NULL;
        }
        locations = strings_with(locations, location, arena);
    }
    return locations;
}

void offers_write_member(struct buffer *out, const struct server *server,
                         const struct edition *edition) {
    struct arena arena = {0};
    buffer_text(out, ",\"mods\":[");
    for (const struct offer *offer = list_offers(server, edition, &arena); offer->card.name;
         offer++) {
        json_open_object(out);
        json_member_text(out, "name", offer->card.name);
        json_member_text(out, "title", offer->card.title);
        json_member_text(out, "summary", offer->card.summary);
        json_member_text(out, "error", offer->card.problem);
        buffer_byte(out, '}');
    }
    buffer_byte(out, ']');
    arena_free(&arena);
}

static bool locate_given(struct given_mod *given, const char *typed, struct arena *arena,
                         struct error *error) {
    *given = (struct given_mod){typed, .name = files_mod_name(typed, arena)};
    if (!strpbrk(typed, "/.") && !disk_is_folder(typed)) {
        return true;
    }
    struct files *files = files_without_game();
    bool found = files_add_mods(files, FRAY_STRINGS(typed), error);
    given->location = found ? arena_string(arena, files_mod_locations(files)[0]) : NULL;
    files_free(files);
    return found;
}

static bool check_offered(const struct server *server, int place, struct arena *arena,
                          struct error *error) {
    const struct given_mod *given = &server->mods[place];
    struct mod_card card = read_card(given, arena);
    if (card.problem) {
        return error_set(error, ERROR_USAGE, "%s", card.problem);
    }
    for (struct edition *const *each = library_list(server->library, arena); *each; each++) {
        if (find_given(list_offers(server, *each, arena), place + 1)->card.name) {
            return true;
        }
    }
    if (card.game) { // That game may come, or be mended.
        server_log(server, "the mod %s is for %s, which is not among the games", given->name,
                   card.game);
    }
    return given->location ||
           error_set(error, ERROR_USAGE, "it is no folder or file, and no game has such a mod");
}

static bool add_given(struct server *server, const char *typed, struct arena *scratch,
                      struct error *error) {
    if (server->mod_count == OFFERS_MAX_GIVEN) {
        return error_set(error, ERROR_USAGE, "the limit is %d", OFFERS_MAX_GIVEN);
    }
    struct given_mod *given = &server->mods[server->mod_count++];
    if (!locate_given(given, typed, &server->arena, error)) {
        return false;
    }
    for (const struct given_mod *other = server->mods; other < given; other++) {
        if (strcmp(other->name, given->name) == 0) {
            return error_set(error, ERROR_USAGE, "two mods are called %s", given->name);
        }
    }
    return check_offered(server, server->mod_count - 1, scratch, error);
}

static void hear_games(void *is_waiting, struct edition *none, const struct error *failure) {
    (void)none, (void)failure;
    *(bool *)is_waiting = false;
}

bool offers_open(struct server *server, struct error *error) {
    const char *const *typed = server->settings.mods;
    bool is_waiting = typed && *typed;
    if (!is_waiting) {
        return true;
    }
    library_refresh(server->library, hear_games, &is_waiting);
    while (is_waiting) {
        uv_run(server->loop, UV_RUN_ONCE);
    }
    struct arena scratch = {0};
    bool opened = true;
    server->mods = ARENA_ARRAY(&server->arena, struct given_mod, OFFERS_MAX_GIVEN);
    for (; opened && *typed; typed++) {
        opened =
            add_given(server, *typed, &scratch, error) || error_prefix(error, "--mod %s: ", *typed);
    }
    arena_free(&scratch);
    return opened;
}
