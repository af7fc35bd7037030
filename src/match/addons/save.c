// A match's scripts as bytes, for its hash and for savegames. docs/formats.md has the layout.
#include "match/addons/shares.h"
#include "match/addons/tuning.h"
#include "match/entity_table.h"

static size_t place_of_source(const struct addons *addons, const struct source *source) {
    size_t place = 0;
    while (ADDON_SOURCES(addons)[place] != source) {
        place++;
    }
    return place;
}

static void write_sources(const struct addons *addons, struct buffer *out) {
    buffer_varint(out, ADDON_SOURCE_COUNT(addons));
    for (size_t i = 0; i < ADDON_SOURCE_COUNT(addons); i++) {
        const struct source *source = ADDON_SOURCES(addons)[i];
        buffer_sized_text(out, source->file->name);
        buffer_byte(out, source->off);
    }
}

static void read_sources(struct addons *addons, struct reader *reader) {
    fray_context *fray = addons->fray;
    for (uint32_t left = reader_count(reader); left > 0 && !reader->failed; left--) {
        const char *name = reader_text(reader, &fray->scratch);
        bool off = reader_bounded(reader, 1);
        struct source *source = files_is_added(name) && !reader->failed
                                    ? addons_admit(addons, name, &fray->error)
                                    : NULL;
        if (source) {
            source->off = off;
        } else {
            reader_fail(reader);
        }
    }
}

// One that is off has no bytes of its own.
static void write_addon(struct addon *addon, struct buffer *out) {
    struct addons *addons = addon->all;
    struct error error;
    buffer_varint(out, addon->kind);
    buffer_varint(out, place_of_source(addons, addon->source));
    buffer_varint(out, addon->mistakes);
    size_t begun = buffer_begin_sized(out);
    if (addon->running && !addons->host->save(addon, true, out, &error)) {
        addon_judge_failure(addon, &error);
        if (!addon->warned_of_saving) {
            addons_warn(addons, "%s will be off in a savegame, as %s", addon_title(addon),
                        error.message);
        }
        addon->warned_of_saving = true;
    }
    buffer_end_sized(out, begun);
}

static void read_addon(struct addons *addons, struct reader *reader) {
    enum addon_kind kind = reader_bounded(reader, ADDON_ATTACHED);
    uint32_t place = reader_bounded(reader, ADDON_MAX_FILES);
    if (place >= ADDON_SOURCE_COUNT(addons)) {
        reader_fail(reader);
        return;
    }
    struct addon *addon = addons_add(addons, kind, ADDON_SOURCES(addons)[place]);
    addon->mistakes = reader_bounded(reader, ADDON_MAX_MISTAKES);
    struct span saved = reader_sized(reader);
    if (saved.size > 0) {
        addons->host->open(addon);
        addon->running = addons->host->load(addon, true, saved, &addons->fray->error) ||
                         error_prefix(&addons->fray->error, "%s: ", addon_title(addon)) ||
                         reader_fail(reader);
    } else {
        addon->source->off = true;
    }
}

static void write_class(const struct entity_class *class, struct buffer *out) {
    buffer_sized_text(out, class->name);
    buffer_sized_text(out, class->parent ? class->parent->name : "");
    buffer_sized_text(out, class->definition);
    buffer_byte(out, class->implied);
}

static void read_class(struct addons *addons, struct reader *reader) {
    struct arena *scratch = &addons->fray->scratch;
    const char *name = reader_text(reader, scratch);
    const char *parent = reader_text(reader, scratch);
    const char *definition = reader_text(reader, scratch);
    bool implied = reader_bounded(reader, 1);
    struct entity_class *class =
        reader->failed ? NULL
                       : addons_define_class(addons, name, parent[0] ? parent : NULL, definition);
    if (class) {
        class->implied = implied;
    } else {
        reader_fail(reader);
    }
}

// Hooks and classes go by their names, so that a game can gain new ones.
static void write_bindings(const struct addons *addons, struct buffer *out) {
    buffer_varint(out, addons->binding_count);
    for (uint32_t hook = 0; hook < addons->vocabulary->hook_count; hook++) {
        const struct binding *bindings = BUFFER_ITEMS(&addons->bindings[hook], struct binding);
        for (size_t i = 0; i < BUFFER_COUNT(&addons->bindings[hook], struct binding); i++) {
            buffer_sized_text(out, addons->vocabulary->hooks[hook].name);
            buffer_sized_text(out, bindings[i].class ? bindings[i].class->name : "");
            buffer_varint(out, bindings[i].addon->number);
            buffer_varint(out, bindings[i].timing);
            buffer_varint(out, bindings[i].function);
        }
    }
}

static void read_binding(struct addons *addons, struct reader *reader) {
    fray_context *fray = addons->fray;
    const char *hook_name = reader_text(reader, &fray->scratch);
    const char *class_name = reader_text(reader, &fray->scratch);
    uint32_t number = reader_bounded(reader, addons->count);
    struct binding binding = {.timing = reader_bounded(reader, TIMING_REPLACE)};
    binding.function = reader_bounded(reader, INT32_MAX);
    binding.class = class_name[0] && fray->entities
                        ? entities_find_class(fray->entities, class_name, NULL)
                        : NULL;
    uint32_t hook = 0;
    while (hook < addons->vocabulary->hook_count &&
           strcmp(addons->vocabulary->hooks[hook].name, hook_name) != 0) {
        hook++;
    }
    if (hook == addons->vocabulary->hook_count || number == 0 || binding.function == 0 ||
        (class_name[0] && !binding.class)) {
        reader_fail(reader);
        return;
    }
    binding.addon = &addons->list[number - 1];
    addons_keep_binding(addons, (int)hook, binding);
}

void addons_save(struct addons *addons, struct buffer *out) {
    context_enter(addons->fray, CALL_SAVE, 0);
    write_sources(addons, out);
    buffer_varint(out, addons->count);
    for (uint32_t i = 0; i < addons->count; i++) {
        write_addon(&addons->list[i], out);
    }
    buffer_varint(out, addons->class_count);
    for (uint32_t i = 0; i < addons->class_count; i++) {
        write_class(addons->classes[i], out);
    }
    write_bindings(addons, out);
    addons_save_tunings(addons, out);
    shares_save(addons, out);
    groundwork_save(addons, out);
    context_leave(addons->fray);
}

static void read_each(struct addons *addons, struct reader *reader, uint32_t most,
                      void (*read)(struct addons *, struct reader *)) {
    for (uint32_t left = reader_bounded(reader, most); left > 0 && !reader->failed; left--) {
        read(addons, reader);
    }
}

void addons_load(fray_context *fray, struct reader *reader) {
    const struct rules *rules = fray->setup.rules;
    if (!rules->script_host || !rules->vocabulary ||
        !rules_check_scripting(rules, fray->setup.options, &fray->error)) {
        reader_fail(reader);
        return;
    }
    struct addons *addons = addons_of(fray);
    context_enter(fray, CALL_LOAD, 0);
    read_sources(addons, reader);
    read_each(addons, reader, ADDON_MAX_COUNT, read_addon);
    read_each(addons, reader, ADDON_MAX_CLASSES, read_class);
    read_each(addons, reader, ADDON_MAX_BINDINGS, read_binding);
    addons_load_tunings(addons, reader);
    shares_load(addons, reader);
    groundwork_load(addons, reader);
    context_leave(fray);
}

const struct entity_class *addons_read_class(const struct entities *entities,
                                             struct reader *reader) {
    const struct addons *addons = entities->fray->addons;
    uint32_t own_count = entities->rules->class_count;
    uint32_t number = reader_bounded(reader, own_count - 1 + (addons ? addons->class_count : 0));
    return addons && number >= own_count ? addons->classes[number - own_count]
                                         : &entities->rules->classes[number];
}

void addons_read_ties(const struct addons *addons, struct entity_record *record,
                      struct reader *reader) {
    uint32_t count = addons ? addons->count : 0;
    record->ties.attached = (uint8_t)reader_bounded(reader, count);
    for (int i = 0; i < BEHAVIOR_COUNT; i++) {
        record->ties.stand_ins[i] = (uint8_t)reader_bounded(reader, count);
    }
    addons_rehook(addons, record);
}
