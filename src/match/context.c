#include "match/context.h"

#include <stdlib.h>

#include "base/watchdog.h"
#include "match/addons/addons.h"

const char *call_name(enum call call) {
    static const char *const NAMES[] = {
        [CALL_INIT] = "init",           [CALL_STEP] = "step",
        [CALL_JOIN] = "join",           [CALL_LEAVE] = "leave",
        [CALL_OBSERVE] = "observe",     [CALL_WAITING_FOR] = "waiting_for",
        [CALL_LEGAL] = "legal",         [CALL_REFUSAL] = "refusal",
        [CALL_RENDER] = "render",       [CALL_HOUSE] = "house",
        [CALL_SAVE] = "save",           [CALL_LOAD] = "load",
        [CALL_RELEASE] = "release",     [CALL_REQUEST] = "request",
        [CALL_REPLY] = "reply",         [CALL_COMMAND] = "command",
        [CALL_ANNOUNCE] = "a listener",
    };
    return NAMES[call];
}

void seat_random_start(struct random *random, const struct random_key *key, int seat) {
    random_start(random, key, (uint64_t)seat);
}

void context_start(fray_context *context, const struct match_setup *setup, int owner) {
    context->setup = *setup;
    context->owner = owner;
    context->vacant = setup->vacant;
    seat_random_start(&context->random, &setup->key, owner);
}

void context_enter(fray_context *context, enum call call, int seat) {
    context->call = call;
    context->seat = seat;
    context->glancing = false;
    context->validated = false;
    watchdog_enter(call_name(call), context->tick);
}

bool context_leave(fray_context *context) {
    static const unsigned LOOKING = CALL_BIT(CALL_WAITING_FOR) | CALL_BIT(CALL_OBSERVE) |
                                    CALL_BIT(CALL_LEGAL) | CALL_BIT(CALL_REFUSAL) |
                                    CALL_BIT(CALL_RENDER);
    watchdog_leave();
    if (CALL_BIT(context->call) & LOOKING) {
        addons_pardon(context);
    }
    return context->error.code == ERROR_NONE;
}

bool context_permit(fray_context *context, unsigned calls, const char *function) {
    if (!(calls & CALL_BIT(context->call))) {
        fray_fail(context, "%s cannot be called from %s", function, call_name(context->call));
    }
    return context->error.code == ERROR_NONE;
}

bool context_check_seat(fray_context *context, int seat) {
    if (seat < 1 || seat > context->setup.seat_count) {
        fray_fail(context, "expected a seat from 1 to %d, got %d", context->setup.seat_count, seat);
    }
    return context->error.code == ERROR_NONE;
}

const struct asset *context_asset(fray_context *context, enum asset_kind kind, const char *name) {
    struct catalog *catalog = context->setup.rules->catalog;
    const struct asset *asset = catalog_find(catalog, kind, name);
    if (!context->setup.rehearsal) {
        catalog_adopt(catalog, asset);
    }
    return asset;
}

bool context_save(fray_context *context, const fray_storage *storage, const void *data,
                  struct buffer *out) {
    if (!storage->save) {
        buffer_append(out, data, storage->size);
        return true;
    }
    context->saved = out;
    context_enter(context, CALL_SAVE, 0);
    storage->save(context, data);
    return context_leave(context);
}

bool context_load(fray_context *context, const fray_storage *storage, void *data,
                  struct span saved) {
    if (storage->load) {
        context_enter(context, CALL_LOAD, 0);
        storage->load(context, data, saved.bytes, saved.size);
        return context_leave(context);
    }
    if (saved.size != storage->size) {
        return error_set(&context->error, ERROR_MISMATCH,
                         "%zu bytes were saved, but this version of the game keeps %zu", saved.size,
                         storage->size);
    }
    memcpy(data, saved.bytes, saved.size);
    return true;
}

void context_release(fray_context *context, const fray_storage *storage, void *data) {
    if (storage->release) {
        context_enter(context, CALL_RELEASE, 0);
        storage->release(context, data);
        context_leave(context);
    }
    free(data);
    arena_free(&context->scratch);
    buffer_free(&context->words);
    buffer_free(&context->cues);
    precached_free(&context->precached);
}
