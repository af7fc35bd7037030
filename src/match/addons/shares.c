#include "match/addons/shares.h"

#include "base/hash.h"
#include "match/addons/addon.h"
#include "match/entity_table.h"

bool script_is_acting(const fray_context *fray) {
    return fray->addons && fray->addons->current;
}

// The assets of a loaded game are kept for all of its matches, even those that are missing.
bool share_name_asset(fray_context *fray, const char *name) {
    if (!script_is_acting(fray) || !name) {
        return true;
    }
    struct buffer *named = &fray->addons->shares.assets;
    uint64_t hash = hash_bytes(name, strlen(name));
    for (size_t i = 0; i < BUFFER_COUNT(named, uint64_t); i++) {
        if (BUFFER_ITEMS(named, uint64_t)[i] == hash) {
            return true;
        }
    }
    if (BUFFER_COUNT(named, uint64_t) == SHARE_MAX_ASSETS) {
        fray_fail(fray, "scripts may name %d sprites, models, sounds and levels in a match",
                  SHARE_MAX_ASSETS);
        return false;
    }
    buffer_append(named, &hash, sizeof hash);
    return true;
}

bool share_change_level(fray_context *fray, const fray_level *level) {
    if (!script_is_acting(fray)) {
        return true;
    }
    const struct entities *entities = fray->entities;
    uint64_t *paid_off = &fray->addons->shares.level_changes_paid_off;
    uint64_t cost = (uint64_t)(SHARE_LEVEL_SECONDS * entities->rules->tick_rate);
    uint64_t debt = *paid_off > fray->tick ? *paid_off - fray->tick : 0;
    if ((level->part_count > 0) != entities->in_3d) {
        fray_fail(fray, "change_level: a script cannot go from a %s level to a %s one",
                  entities->in_3d ? "3D" : "2D", entities->in_3d ? "2D" : "3D");
        return false;
    }
    if (!entities->next_level && debt > (SHARE_LEVEL_CHANGES - 1) * cost) {
        fray_fail(fray,
                  "change_level: after %d in a row, scripts may make one change in %d seconds",
                  SHARE_LEVEL_CHANGES, SHARE_LEVEL_SECONDS);
        return false;
    }
    *paid_off = fray->tick + debt + (entities->next_level ? 0 : cost);
    return true;
}

bool share_take_timer_step(struct addons *addons, uint8_t number) {
    struct addon *addon = number >= 1 && number <= addons->count ? &addons->list[number - 1] : NULL;
    if (addon && addon->running && ++addon->timer_steps > SHARE_MAX_TIMER_CALLS) {
        struct error why;
        error_set(&why, ERROR_GAME, "its timers came due more than %d times in one tick",
                  SHARE_MAX_TIMER_CALLS);
        addon_switch_off(addon, &why);
    }
    return addon && addon->running;
}

bool share_keep_graph(struct addons *addons) {
    return !addons || addons->shares.graphs++ < SHARE_MAX_KEPT_GRAPHS;
}

void share_overdraw(struct addon *addon) {
    addon->scratch_spent = SIZE_MAX / 2;
}

// An arena's blocks double, so twice the newest, less its room, rises with all that is taken.
void share_book_memory(struct addons *addons) {
    const fray_context *fray = addons->fray;
    struct shares *shares = &addons->shares;
    struct addon *addon = addons->current;
    size_t scratch = 2 * arena_size(&fray->scratch) - fray->scratch.left;
    size_t text = fray->entities ? fray->entities->text_bytes : 0;
    if (addon && scratch > shares->scratch_seen) {
        addon->scratch_spent += scratch - shares->scratch_seen;
    }
    if (addon && text > shares->text_seen && text > addon_memory_limit(addon) / SHARE_DIVISOR) {
        share_overdraw(addon);
    }
    shares->scratch_seen = scratch;
    shares->text_seen = text;
}

bool share_is_overdrawn(struct addon *addon) {
    share_book_memory(addon->all);
    return addon->scratch_spent > addon_memory_limit(addon);
}

void share_warn_of_cues(struct addons *addons) {
    if (!addons->shares.warned_of_cues) {
        addons->shares.warned_of_cues = true;
        addons_warn(addons,
                    "events and sounds are left out: a tick may have %d KiB of them, and "
                    "scripts may fill half of that",
                    CONTEXT_MAX_CUES_SIZE >> 10);
    }
}

void shares_end_level(struct addons *addons) {
    struct shares *shares = &addons->shares;
    shares->makers.size = 0;
    shares->pardons = 0;
    shares->warned_of_cues = false;
}

void shares_save(const struct addons *addons, struct buffer *out) {
    const struct shares *shares = &addons->shares;
    buffer_sized(out, shares->assets.bytes, shares->assets.size);
    buffer_sized(out, shares->makers.bytes, shares->makers.size);
    buffer_varint(out, shares->level_changes_paid_off);
}

static void read_bytes(struct reader *reader, size_t unit, size_t most, struct buffer *out) {
    struct span saved = reader_sized(reader);
    if ((saved.size % unit == 0 && saved.size / unit <= most) || reader_fail(reader)) {
        buffer_append(out, saved.bytes, saved.size);
    }
}

void shares_load(struct addons *addons, struct reader *reader) {
    struct shares *shares = &addons->shares;
    read_bytes(reader, sizeof(uint64_t), SHARE_MAX_ASSETS, &shares->assets);
    read_bytes(reader, 1, ENTITY_MAX_COUNT, &shares->makers);
    shares->level_changes_paid_off = reader_bounded(reader, UINT32_MAX);
}

void shares_free(struct addons *addons) {
    buffer_free(&addons->shares.assets);
    buffer_free(&addons->shares.makers);
}
