#include "match/checkpoint.h"

#include "match/addons/addon.h"
#include "match/entity_table.h"
#include "match/match_private.h"
#include "match/options.h"

const char *checkpoint_cause(const struct match *match) {
    const struct addons *addons = match->context.addons;
    return addons && addons->unrepeatable && !match_failure(match) ? addons->lapse.message : NULL;
}

// Its VM becomes what a rerun's will be, down to what Lua's `#` makes of a list with gaps.
static bool save_and_load(struct addon *addon, struct buffer *all, struct error *why) {
    const struct script_host *host = addon->all->host;
    size_t start = all->size;
    context_enter(addon->all->fray, CALL_SAVE, 0);
    if (!host->save(addon, true, all, why)) {
        return false;
    }
    if (all->size > CHECKPOINT_MAX_SCRIPTS_SIZE) {
        return error_set(why, ERROR_GAME, "that has %d MiB for all scripts",
                         CHECKPOINT_MAX_SCRIPTS_SIZE >> 20);
    }
    context_enter(addon->all->fray, CALL_LOAD, 0);
    host->close(addon);
    host->open(addon);
    return host->load(addon, true, (struct span){all->bytes + start, all->size - start}, why);
}

static void renew_scripts(struct addons *addons) {
    struct buffer saved = {0};
    for (struct addon *addon = addons->list; addon < addons->list + addons->count; addon++) {
        size_t size = saved.size;
        struct error why;
        if (addon->running && !save_and_load(addon, &saved, &why)) {
            saved.size = size;
            error_prefix(&why, "it cannot be saved in a checkpoint, as ");
            context_enter(addons->fray, CALL_ANNOUNCE, 0);
            addon_switch_off(addon, &why);
        }
    }
    context_enter(addons->fray, CALL_SAVE, 0);
    addons_settle(addons);
    context_leave(addons->fray);
    buffer_free(&saved);
}

// What a savegame does without, as its players are greeted anew and its tick has been shown.
static void write_extras(struct match *match, struct buffer *out) {
    fray_context *context = &match->context;
    buffer_sized_text(out,
                      options_to_json(context->setup.rules, &match->options, &context->scratch));
    buffer_varint(out, match_visit(match));
    buffer_varint(out, context->cue_load);
    buffer_sized(out, context->cues.bytes, context->cues.size);
}

// Saving a script can be a lapse of its own, which costs that script.
bool checkpoint_take(struct match *match, struct buffer *out) {
    struct addons *addons = match->context.addons;
    size_t start = out->size;
    if (match_setup(match)->scripts.ranked) {
        fray_fail(&match->context, "%s", addons->lapse.message);
    }
    while (checkpoint_cause(match)) {
        addons->unrepeatable = false;
        renew_scripts(addons);
        out->size = start;
        write_extras(match, out);
        match_save(match, out);
    }
    return !match_failure(match);
}

static bool are_cues(struct span bytes, int seat_count) {
    struct reader reader = reader_of(bytes);
    bool sound = true;
    for (struct cue cue; sound && cue_read(&reader, &cue);) {
        sound = cue.seat <= seat_count;
    }
    return sound && !reader.failed;
}

static bool read_checkpoint(struct match *match, struct reader *reader) {
    fray_context *context = &match->context;
    const char *options = reader_text(reader, &context->scratch);
    uint32_t visit = reader_bounded(reader, UINT32_MAX);
    context->cue_load = reader_bounded(reader, INT32_MAX);
    struct span cues = reader_sized(reader);
    if (reader->failed || !are_cues(cues, context->setup.seat_count)) {
        return error_set(&context->error, ERROR_DAMAGED, "the saved match is damaged");
    }
    if (!options_from_json(context->setup.rules, options, &match->arena, &match->options,
                           &context->error)) {
        return false;
    }
    match_read_saved(match, reader_bytes(reader, reader->left));
    context->cues.size = 0;
    buffer_append(&context->cues, cues.bytes, cues.size);
    if (context->entities) {
        context->entities->visit = visit;
    }
    return context->addons || match_failure(match) ||
           error_set(&context->error, ERROR_DAMAGED, "a match without scripts needs none");
}

struct match *checkpoint_restore(struct match *match, const struct match_setup *setup,
                                 struct span saved) {
    struct reader reader = reader_of(saved);
    if (match) {
        match_renew(match, setup);
    } else {
        match = match_create(setup);
    }
    read_checkpoint(match, &reader);
    return match;
}
