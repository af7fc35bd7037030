// Finding a level's scripts, starting them, and ending them.
#include <stdlib.h>
#include <strings.h>

#include "assets/level_names.h"
#include "base/disk.h"
#include "base/memory.h"
#include "base/text.h"
#include "match/addons/shares.h"
#include "match/addons/tuning.h"
#include "match/entity_table.h"
#include "match/entity_traits.h"

static const char SCRIPT_KEY[] = "script";

struct addons *addons_of(fray_context *fray) {
    if (!fray->addons) {
        fray->addons = memory_zeroed(sizeof *fray->addons);
        fray->addons->fray = fray;
        fray->addons->vocabulary = fray->setup.rules->vocabulary;
        fray->addons->host = fray->setup.rules->script_host;
    }
    return fray->addons;
}

static const char *folder_of(const char *name, struct arena *arena) {
    return arena_copy(arena, name, (size_t)(disk_name_of(name) - name));
}

struct addon *addons_add(struct addons *addons, enum addon_kind kind, struct source *source) {
    struct addon *addon = &addons->list[addons->count++];
    *addon = (struct addon){addons, (uint8_t)addons->count, kind, source,
                            .folder = folder_of(source->file->name, &addons->level_arena)};
    if (!source->profile) {
        source->profile = ARENA_ARRAY(&addons->arena, struct profile, 1);
    }
    return addon;
}

static struct addon *find_addon(struct addons *addons, const char *name) {
    for (uint32_t i = 0; addons && i < addons->count; i++) {
        if (strcasecmp(addons->list[i].source->file->name, name) == 0) {
            return &addons->list[i];
        }
    }
    return NULL;
}

// A state that cannot be taken up again is given up, with the VM that it has spoiled.
static void open_with_state(struct addon *addon) {
    const struct script_host *host = addon->all->host;
    struct buffer *carried = &addon->source->carried;
    struct error error;
    host->open(addon);
    if (carried->size > 0 && !host->load(addon, false, buffer_span(carried), &error)) {
        addons_warn(addon->all, "%s starts afresh, as %s", addon_title(addon), error.message);
        addon_judge_failure(addon, &error);
        host->close(addon);
        host->open(addon);
    }
    buffer_free(carried);
}

static void start(fray_context *fray, enum addon_kind kind, const char *name) {
    struct addons *addons = addons_of(fray);
    struct error error;
    addons->starting = true;
    if (addons->count == ADDON_MAX_COUNT) {
        addons_warn(addons, "%s is not run: a level may have %d scripts", files_title(name),
                    ADDON_MAX_COUNT);
        return;
    }
    struct source *source = addons_admit(addons, name, &error);
    if (!source) {
        addons_warn(addons, "a script is not run: %s", error.message);
    } else if (!source->off || kind != ADDON_MOD) {
        struct addon *addon = addons_add(addons, kind, source);
        open_with_state(addon);
        addon->running = true;
        addon_call(addon, &(struct addon_call){.work = WORK_LOADING});
    }
}

static const char *level_path(fray_context *fray) {
    const char *file = level_file_of(fray->setup.rules->files, fray->entities->level->name);
    return arena_format(&fray->scratch, FILES_BESIDE_MAP "%s", file);
}

bool addons_own_key(const struct entity_rules *rules, const char *name) {
    return strcasecmp(name, SCRIPT_KEY) == 0 && !field_find(rules->fields, SCRIPT_KEY) &&
           traits_find(rules, SCRIPT_KEY) < 0;
}

// The file that an object's key names, or NULL.
static const char *script_of(fray_context *fray, const fray_level_object *object) {
    const char *ending = fray->setup.rules->script_host->ending;
    for (uint32_t i = 0; i < object->properties.count; i++) {
        const fray_property *key = &object->properties.items[i];
        if (addons_own_key(fray->entities->rules, key->name) && key->text && key->text[0]) {
            return arena_format(&fray->scratch, "%s%s%s",
                                folder_of(level_path(fray), &fray->scratch), key->text,
                                text_ends_with(key->text, ending) ? "" : ending);
        }
    }
    return NULL;
}

void addons_attach(struct addons *addons, struct entity_record *record,
                   const fray_level_object *object) {
    const char *name = addons ? script_of(addons->fray, object) : NULL;
    const struct addon *addon = name ? find_addon(addons, name) : NULL;
    if (addon) {
        record->ties.attached = addon->number;
        addons_rehook(addons, record);
    }
}

// In a game whose level and entry have one name, that file is no script.
static void start_level_script(fray_context *fray) {
    const struct rules *rules = fray->setup.rules;
    const char *path = level_path(fray);
    const char *name = arena_format(&fray->scratch, "%.*s%s", (int)(strrchr(path, '.') - path),
                                    path, rules->script_host->ending);
    const struct file *entry = files_first(rules->files);
    if (files_has(rules->files, name) && !(entry && strcmp(entry->name, files_title(name)) == 0)) {
        start(fray, ADDON_MAP, name);
    }
}

static void start_attached_scripts(fray_context *fray) {
    const fray_level *level = fray->entities->level;
    for (uint32_t i = 0; i < level->object_count; i++) {
        const char *name = script_of(fray, &level->objects[i]);
        if (name && !find_addon(fray->addons, name)) {
            start(fray, ADDON_ATTACHED, name);
        }
    }
}

void addons_begin_level(fray_context *fray) {
    const struct rules *rules = fray->setup.rules;
    if (!rules->script_host || rules_scripting(rules, fray->setup.options) == SCRIPTING_OFF ||
        fray->error.code != ERROR_NONE ||
        !rules_check_scripting(rules, fray->setup.options, &fray->error)) {
        return;
    }
    for (const char *const *name = rules->mod_scripts; name && *name; name++) {
        start(fray, ADDON_MOD, *name);
    }
    if (fray_current_level(fray)) {
        start_level_script(fray);
        start_attached_scripts(fray);
        addons_check_implied(fray->addons);
    }
}

static void carry_state(struct addon *addon) {
    struct error error;
    if (!addon->all->host->save(addon, false, &addon->source->carried, &error)) {
        addons_warn(addon->all, "%s: its state ends with the level, as %s", addon_title(addon),
                    error.message);
        addon_judge_failure(addon, &error);
    }
}

void addons_end_level(struct addons *addons, bool carry) {
    if (!addons) {
        return;
    }
    for (struct addon *addon = addons->list; addon < addons->list + addons->count; addon++) {
        if (carry && addon->running && addon->kind == ADDON_MOD) {
            carry_state(addon);
        }
        addon_untune(addon);
        if (addon->vm) {
            addons->host->close(addon);
        }
    }
    for (int hook = 0; hook < VOCABULARY_MAX_HOOKS; hook++) {
        buffer_free(&addons->bindings[hook]);
    }
    addons->count = addons->binding_count = addons->class_count = 0;
    addons->heard = 0;
    addons->printed_in_level = 0;
    shares_end_level(addons);
    addons->charting = (struct charting){.paid_off = addons->charting.paid_off};
    arena_reset(&addons->level_arena);
}

void addons_halt(struct addons *addons) {
    for (uint32_t i = 0; addons && i < addons->count; i++) {
        addons->list[i].running = false;
    }
}

void addons_free(fray_context *fray) {
    struct addons *addons = fray->addons;
    if (addons) {
        addons_end_level(addons, false);
        for (size_t i = 0; i < ADDON_SOURCE_COUNT(addons); i++) {
            buffer_free(&ADDON_SOURCES(addons)[i]->carried);
        }
        buffer_free(&addons->sources);
        buffer_free(&addons->tunings);
        shares_free(addons);
        arena_free(&addons->level_arena);
        arena_free(&addons->arena);
        free(addons);
        fray->addons = NULL;
    }
}
