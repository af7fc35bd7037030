#include "runner/live_save.h"

#include "base/files_mods.h"
#include "base/files_revisions.h"
#include "match/options.h"
#include "schema/value.h"

static bool check_size(const struct buffer *file, struct error *error) {
    return file->size <= (size_t)LIVE_SAVE_MAX_MIB << 20 ||
           error_set(error, ERROR_REFUSED, "it would take %zu KiB, and the limit is %d MiB",
                     file->size >> 10, LIVE_SAVE_MAX_MIB);
}

void live_save_write(const struct cast *cast, struct runner *runner) {
    struct buffer file = {0};
    struct error error;
    bool saved = runner_write_savegame(runner, &file, &error) && check_size(&file, &error);
    note_write(cast->outbox,
               &(struct note){.kind = saved ? NOTE_SAVED : NOTE_UNSAVED,
                              .slot = cast->slot,
                              .number = match_tick(runner_match(runner)),
                              .payload = saved ? buffer_span(&file) : span_of(error.message)});
    buffer_free(&file);
}

// The worker has the very files that were saved, but for scripts. A function in the state may be
// from one that no match here has required yet.
static bool read_sources(const struct game *game, const struct savegame *savegame,
                         struct error *error) {
    for (const struct file *file = savegame->sources; file; file = file->next) {
        bool read = file_is_script(file)
                        ? files_restore_script(game->files, file, error)
                        : file->by_hash || files_read_source(game->files, file, error);
        if (!read) {
            return false;
        }
    }
    return savegame_check_levels(savegame, game->files, error);
}

bool live_save_open(struct plan *plan, struct span file, struct arena *arena, struct error *error) {
    struct savegame *savegame = ARENA_ARRAY(arena, struct savegame, 1);
    fray_value *options = ARENA_ARRAY(arena, fray_value, 1);
    plan->savegame = savegame;
    plan->savegame_bytes = file;
    plan->options = options;
    return savegame_decode(savegame, file, arena, error) &&
           (savegame->seat_count == plan->seat_count ||
            error_set(error, ERROR_DAMAGED, "the savegame has %d seats", savegame->seat_count)) &&
           options_from_json(&plan->game->rules, savegame->options, arena, options, error) &&
           read_sources(plan->game, savegame, error);
}

void live_save_catch_up(struct runner *runner, const fray_value *options) {
    const struct match_setup *setup = match_setup(runner_match(runner));
    const struct type *type = &setup->rules->schema.options;
    struct arena arena = {0};
    const fray_value *saved = options_of_host(runner_match(runner), &arena);
    for (uint32_t i = 0; i < type->member_count; i++) {
        const struct member *option = &type->members[i];
        if (!value_equal(&options->items[i], &saved->items[i])) {
            runner_queue(runner, &(struct incident){
                                     .kind = INCIDENT_OPTION,
                                     .name = option->name,
                                     .text = option_to_text(option, &options->items[i], &arena),
                                 });
        }
    }
    arena_free(&arena);
}
