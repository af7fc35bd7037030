// Tickets: what timers and listeners have in common.
#include "match/schedule_private.h"

#include <stdlib.h>

#include "base/memory.h"
#include "base/spelling.h"
#include "match/addons/shares.h"
#include "match/match_private.h"

enum {
    FEWEST_TO_SWEEP = 64
};

bool schedule_check_handlers(struct rules *rules, struct error *error) {
    const fray_handler *handlers = rules->game->handlers;
    for (const fray_handler *handler = handlers; handler && handler->name; handler++) {
        const char *problem = !handler->name[0] ? "needs a name"
                              : !handler->call  ? "has no function"
                                                : NULL;
        for (const fray_handler *earlier = handlers; earlier < handler; earlier++) {
            problem = strcmp(earlier->name, handler->name) == 0 ? "is listed twice" : problem;
        }
        if (problem) {
            rules->culprit = handler->name;
            return error_set(error, ERROR_DECLARATION, "handlers: '%.80s' %s", handler->name,
                             problem);
        }
    }
    return true;
}

const fray_handler *schedule_find_handler(fray_context *fray, const char *name) {
    const fray_handler *handlers = fray->setup.rules->game->handlers;
    name = name ? name : "";
    if (fray->addons && strcmp(name, ADDON_HANDLER.name) == 0) {
        return &ADDON_HANDLER;
    }
    for (const fray_handler *handler = handlers; handler && handler->name; handler++) {
        if (strcmp(handler->name, name) == 0) {
            return handler;
        }
    }
    struct spelling spelling = {.typed = name};
    for (const fray_handler *handler = handlers; handler && handler->name; handler++) {
        spelling_offer(&spelling, handler->name);
    }
    struct error error;
    error_set(&error, ERROR_GAME, "the game has no handler '%.80s'", name);
    spelling_advise(&spelling, &error);
    fray_fail(fray, "%s", error.message);
    return NULL;
}

struct schedule *schedule_of(fray_context *fray) {
    if (!fray->schedule) {
        fray->schedule = memory_zeroed(sizeof *fray->schedule);
    }
    return fray->schedule;
}

bool entry_is_pending(const fray_context *fray, const struct entry *entry) {
    return !entry->ended &&
           (entry->owner.generation == 0 || fray_entity_exists(fray, entry->owner));
}

size_t roll_seek(const struct roll *roll, fray_ticket ticket) {
    size_t low = 0;
    for (size_t high = ROLL_COUNT(roll); low < high;) {
        size_t middle = (low + high) / 2;
        if (ROLL_ENTRIES(roll)[middle].ticket < ticket) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

struct entry *roll_find_pending(const fray_context *fray, const struct roll *roll,
                                fray_ticket ticket) {
    size_t place = roll_seek(roll, ticket);
    struct entry *entry = place < ROLL_COUNT(roll) ? &ROLL_ENTRIES(roll)[place] : NULL;
    return entry && entry->ticket == ticket && entry_is_pending(fray, entry) ? entry : NULL;
}

static void sweep(fray_context *fray, struct roll *roll) {
    struct entry *entries = ROLL_ENTRIES(roll);
    size_t kept = 0;
    for (size_t i = 0; i < ROLL_COUNT(roll); i++) {
        if (entry_is_pending(fray, &entries[i])) {
            entries[kept++] = entries[i];
        } else {
            free(entries[i].timer.many);
        }
    }
    roll->entries.size = kept * sizeof *entries;
    roll->sweep_at = 2 * kept + FEWEST_TO_SWEEP;
    roll->ended = 0;
    if (roll == &fray->schedule->timers) {
        schedule_queue_timers(fray->schedule);
    } else {
        schedule_chain_listeners(fray->schedule);
    }
}

static bool check_attachment(fray_context *fray, const fray_attachment *attachment) {
    if (attachment->size > FRAY_MAX_ATTACHED || (attachment->size > 0 && !attachment->data)) {
        fray_fail(fray, "an attachment needs data of at most %d bytes, got %zu%s",
                  FRAY_MAX_ATTACHED, attachment->size, attachment->data ? "" : " at NULL");
    }
    if (attachment->owner.generation != 0 && !fray_entity_exists(fray, attachment->owner)) {
        fray_fail(fray, "an attachment's owner must be an entity that exists");
    }
    return fray->error.code == ERROR_NONE;
}

struct entry *schedule_add(fray_context *fray, struct roll *roll,
                           const fray_attachment *attachment) {
    static const fray_attachment NOTHING = {0};
    attachment = attachment ? attachment : &NOTHING;
    bool for_timer = roll == &fray->schedule->timers;
    size_t most = for_timer ? SCHEDULE_MAX_TIMERS : SCHEDULE_MAX_LISTENERS;
    size_t share = share_of(fray, most);
    if (ROLL_COUNT(roll) >= roll->sweep_at || ROLL_COUNT(roll) - roll->ended >= share) {
        sweep(fray, roll);
    }
    if (ROLL_COUNT(roll) - roll->ended >= share) {
        fray_fail(fray, "%s %zu %s at once; are old ones ever cancelled?",
                  share < most ? "scripts may fill a match up to" : "a match may have", share,
                  for_timer ? "timers" : "listeners");
    }
    if (!check_attachment(fray, attachment)) {
        return NULL;
    }
    struct entry entry = {.ticket = ++fray->schedule->last_ticket,
                          .owner = attachment->owner,
                          .size = (uint32_t)attachment->size};
    if (entry.size > 0) {
        memcpy(entry.data, attachment->data, entry.size);
    }
    buffer_append(&roll->entries, &entry, sizeof entry);
    return &ROLL_ENTRIES(roll)[ROLL_COUNT(roll) - 1];
}

void schedule_call(fray_context *fray, const fray_handler *handler, const struct entry *entry,
                   fray_cause cause) {
    alignas(max_align_t) uint8_t data[FRAY_MAX_ATTACHED] = {0};
    if (entry) {
        memcpy(data, entry->data, sizeof data);
        cause.ticket = entry->ticket;
        cause.owner = entry->owner;
    }
    cause.data = data;
    handler->call(fray, match_of(fray)->state, &cause);
    addons_pardon(fray);
}

static struct entry *find_pending(const fray_context *fray, fray_ticket ticket) {
    if (!fray->schedule) {
        return NULL;
    }
    struct entry *timer = roll_find_pending(fray, &fray->schedule->timers, ticket);
    return timer ? timer : roll_find_pending(fray, &fray->schedule->listeners, ticket);
}

bool fray_is_pending(const fray_context *fray, fray_ticket ticket) {
    return find_pending(fray, ticket);
}

bool fray_cancel(fray_context *fray, fray_ticket ticket) {
    struct entry *entry =
        context_permit(fray, CHANGING_CALLS, "cancel") ? find_pending(fray, ticket) : NULL;
    if (entry) {
        roll_end(entry->listener.handler ? &fray->schedule->listeners : &fray->schedule->timers,
                 entry);
    }
    return entry;
}

static void empty(struct roll *roll) {
    for (size_t i = 0; i < ROLL_COUNT(roll); i++) {
        free(ROLL_ENTRIES(roll)[i].timer.many);
    }
    buffer_free(&roll->entries);
    *roll = (struct roll){0};
}

void schedule_clear(fray_context *fray) {
    if (fray->schedule) {
        empty(&fray->schedule->timers);
        empty(&fray->schedule->listeners);
        fray->schedule->queue.size = 0;
        schedule_chain_listeners(fray->schedule);
    }
}

void schedule_free(fray_context *fray) {
    if (fray->schedule) {
        schedule_clear(fray);
        buffer_free(&fray->schedule->queue);
        free(fray->schedule);
        fray->schedule = NULL;
    }
}
