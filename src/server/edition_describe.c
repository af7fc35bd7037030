// The chore's half of an edition: it copies a game and its mods, loads the copy, and describes it.
#include "server/edition.h"

#include "base/disk.h"
#include "base/files_scripts.h"
#include "base/json.h"
#include "base/string_list.h"
#include "runner/lineage.h"
#include "schema/declaration_json.h"
#include "server/module.h"
#include "server/offers.h"

static void write_text(struct buffer *out, const char *key, const char *text) {
    if (text) {
        json_write_key(out, key);
        json_write_text(out, text);
    }
}

// With the commands that the engine adds to the game's.
static void write_console(struct buffer *out, const struct rules *rules) {
    struct arena arena = {0};
    buffer_text(out, ",\"console\":[");
    for (const struct console_command *command = rules->commands; command->name; command++) {
        json_write_comma(out);
        json_write_text(out, arena_format(&arena, "%s -- %s", command->name, command->comment));
    }
    buffer_byte(out, ']');
    arena_free(&arena);
}

// The keys are one list, in which each is followed by its action.
static void write_game(struct buffer *out, const struct rules *rules) {
    const fray_game *game = rules->game;
    write_text(out, "author", game->author);
    write_text(out, "game_version", game->version);
    for (const struct edition_number *number = EDITION_NUMBERS; number->key; number++) {
        json_write_key(out, number->key);
        json_write_integer(out, *(const int *)((const char *)game + number->offset));
    }
    declaration_write_strings(out, "capabilities", game->capabilities);
    declaration_write_strings(out, "colors", game->colors);
    declaration_write_strings(out, "live_options", game->live_options);
    write_console(out, rules);
    write_text(out, "pointer_x", game->pointer.x);
    write_text(out, "pointer_y", game->pointer.y);
    write_text(out, "pointer_down", game->pointer.down);
    json_member_flag(out, "drop_in", rules->drop_in);
    buffer_text(out, ",\"keys\":[");
    for (const fray_key *key = game->keys; key && key->key; key++) {
        json_write_comma(out);
        json_write_text(out, key->key);
        json_write_comma(out);
        json_write_text(out, key->action ? key->action : "{}");
    }
    buffer_format(out, "],\"has_house\":%s,\"declaration\":", game->house ? "true" : "false");
    declaration_write_json(out, game);
}

// A game whose module cannot be served is still played, with the stock client.
static void write_module(struct buffer *out, const char *copy, struct scrutiny scrutiny) {
    struct buffer script = {0};
    struct error error;
    if (!scrutiny.trusted) {
        write_text(out, "module_error",
                   MODULE_ENTRY " would run in players' browsers with all their rights on this "
                                "server; start the server with --trust to allow that");
    } else if (scrutiny.compile && !module_compile_game(copy, &script, &error) &&
               error.code != ERROR_SYSTEM) {
        write_text(out, "module_error", error.message);
    } else {
        buffer_text(out, ",\"has_module\":true");
    }
    buffer_free(&script);
}

static void write_own_mods(struct buffer *out, const struct game_request *request,
                           struct arena *arena) {
    const struct mod_card *cards = game_list_mods(request, arena, &(struct error){0});
    buffer_text(out, ",\"own_mods\":[");
    for (size_t i = 0; cards && cards[i].name && i < OFFERS_MAX_OWN; i++) {
        json_open_object(out);
        write_text(out, "name", cards[i].name);
        write_text(out, "title", cards[i].title);
        write_text(out, "summary", cards[i].summary);
        write_text(out, "problem", cards[i].problem);
        buffer_byte(out, '}');
    }
    buffer_byte(out, ']');
}

// A client module knows only the game that it was written for.
static bool write_lineage(struct buffer *out, const struct game *game, struct lineage *lineage,
                          struct arena *arena, struct error *error) {
    const struct place *place = lineage_base(lineage);
    struct game_request request = {place->location,
                                   .trusted = game->rules.trusted || place->bundled};
    struct game *base = lineage->count > 1 ? game_open(&request, error) : NULL;
    const fray_game *identity = (base ? base : game)->rules.game;
    const char *const *names = strings_with(NULL, identity->name, arena);
    while (place > lineage->places) {
        names = strings_with(names, (--place)->name, arena);
    }
    declaration_write_strings(out, "lineage", names);
    write_text(out, "base_author", identity->author);
    write_text(out, "base_version", identity->version);
    game_close(base);
    return base || lineage->count == 1;
}

// A game that extends another has a title of its own, but may leave the rest to its base.
static bool extend_leaflet(struct leaflet *leaflet, const struct place *heir, struct arena *arena,
                           struct error *error) {
    struct leaflet own;
    bool read = leaflet_read(&own, heir->root, NULL, arena, error);
    *leaflet = own.text ? own : (struct leaflet){NULL, leaflet->summary, leaflet->text};
    leaflet->title = heir->title ? heir->title : leaflet->title;
    leaflet->summary = heir->summary ? heir->summary : leaflet->summary;
    return read;
}

static bool write_leaflet(struct buffer *out, const struct game *game,
                          const struct contents *contents, const struct lineage *lineage,
                          struct arena *arena, struct error *error) {
    const char *entry = contents->base == contents->copy ? NULL : disk_name_of(contents->base);
    struct leaflet leaflet;
    bool read = leaflet_read(&leaflet, contents->copy, entry, arena, error);
    for (size_t i = lineage->count - 1; read && i > 0; i--) {
        read = extend_leaflet(&leaflet, &lineage->places[i - 1], arena, error);
    }
    write_text(out, "title", leaflet.title ? leaflet.title : game->rules.game->name);
    write_text(out, "summary", leaflet.summary ? leaflet.summary : "");
    write_text(out, "rules", leaflet.text);
    write_text(out, "lone_file", entry);
    return read;
}

// The server knows whether a game that extends none is bundled.
static void write_scripts(struct buffer *out, const struct game *game,
                          const struct contents *contents, struct arena *arena) {
    json_member_flag(out, "adds_scripts", contents_add_scripts(contents));
    json_member_flag(out, "has_scripts",
                     files_mounts_have_scripts(game->files) ||
                         files_folder_has_scripts(arena_format(arena, "%s/maps", contents->copy)));
}

static bool describe_copy(struct buffer *out, const struct contents *contents,
                          struct scrutiny scrutiny, struct arena *arena, struct error *error) {
    struct game_request request = contents_request(contents, scrutiny.trusted);
    struct game *game = game_open(&request, error);
    struct lineage lineage = {0};
    bool described = game && lineage_open(&lineage, &request, arena, error) &&
                     write_leaflet(out, game, contents, &lineage, arena, error) &&
                     write_lineage(out, game, &lineage, arena, error);
    if (described) {
        write_text(out, "version", disk_name_of(contents->copy));
        scrutiny.trusted = scrutiny.trusted || contents->has_bundled_base;
        if (disk_is_file(arena_format(arena, "%s/" MODULE_ENTRY, contents->base))) {
            write_module(out, contents->base, scrutiny);
        }
        write_own_mods(out, &request, arena);
        write_scripts(out, game, contents, arena);
        write_game(out, &game->rules);
    }
    files_free(lineage.files);
    game_close(game);
    return described;
}

// Anyone may read a game's mistake.
static void hide_folders(struct error *error, const char *const *paths, struct arena *arena) {
    for (; paths && *paths; paths++) {
        if (**paths == '/') {
            error_hide_folder(error, disk_folder_of(*paths, arena));
        }
    }
}

bool edition_describe(struct buffer *out, const char *path, const char *const *mods,
                      const char *shelf, struct scrutiny scrutiny, struct error *error) {
    struct arena arena = {0};
    struct source_of_copy source = {path, mods, .trusted = scrutiny.trusted};
    const char *base = contents_store(&source, shelf, &arena, error);
    struct contents contents =
        base ? contents_read(base, &arena) : (struct contents){.copy = shelf};
    buffer_byte(out, '{');
    declaration_write_strings(out, "bases", source.bases);
    bool described = base && describe_copy(out, &contents, scrutiny, &arena, error);
    if (!described) {
        error_hide_folder(error, contents.copy);
        hide_folders(error, FRAY_STRINGS(path), &arena);
        hide_folders(error, source.bases, &arena);
        hide_folders(error, mods, &arena);
        write_text(out, "error", error->message);
    }
    buffer_byte(out, '}');
    arena_free(&arena);
    return described || error->code != ERROR_SYSTEM;
}
