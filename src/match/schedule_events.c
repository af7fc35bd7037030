// The event bus.
#include "match/schedule_private.h"

#include <jansson.h>

#include "base/hash.h"

static const char PHASE_EVENT[] = "phase";
static const char OPTION_EVENT[] = "option";

static bool check_name(fray_context *fray, const char *function, const char *name) {
    size_t size = name ? strnlen(name, SCHEDULE_MAX_EVENT_NAME + 1) : 0;
    if (size == 0 || size > SCHEDULE_MAX_EVENT_NAME) {
        fray_fail(fray, "%s: expected an event's name of 1 to %d bytes", function,
                  SCHEDULE_MAX_EVENT_NAME);
        return false;
    }
    return context_permit(fray, CHANGING_CALLS, function);
}

static struct chain *chain_of(struct schedule *schedule, const char *event) {
    return &schedule->chains[hash_bytes(event, strlen(event)) % CHAIN_COUNT];
}

static void join_chain(struct schedule *schedule, size_t place) {
    _Static_assert(3 * SCHEDULE_MAX_LISTENERS < UINT16_MAX,
                   "a link must reach a roll that is due a sweep");
    struct entry *entries = ROLL_ENTRIES(&schedule->listeners);
    struct chain *chain = chain_of(schedule, entries[place].listener.event);
    uint16_t *link = chain->last ? &entries[chain->last - 1].listener.next : &chain->first;
    *link = chain->last = (uint16_t)(place + 1);
    entries[place].listener.next = 0;
}

void schedule_chain_listeners(struct schedule *schedule) {
    memset(schedule->chains, 0, sizeof schedule->chains);
    for (size_t i = 0; i < ROLL_COUNT(&schedule->listeners); i++) {
        join_chain(schedule, i);
    }
}

fray_ticket fray_listen(fray_context *fray, const char *event, const char *handler,
                        const fray_attachment *attachment) {
    const fray_handler *found =
        check_name(fray, "listen", event) ? schedule_find_handler(fray, handler) : NULL;
    struct entry *entry =
        found ? schedule_add(fray, &schedule_of(fray)->listeners, attachment) : NULL;
    if (!entry) {
        return 0;
    }
    entry->listener.handler = found;
    memcpy(entry->listener.event, event, strlen(event) + 1);
    join_chain(fray->schedule, ROLL_COUNT(&fray->schedule->listeners) - 1);
    return entry->ticket;
}

// The first listener for an event whose ticket comes after this one, which is 0 or that of
// another of its listeners. That may have been swept away.
static const struct entry *next_listener(const fray_context *fray, const char *event,
                                         fray_ticket after) {
    const struct roll *roll = &fray->schedule->listeners;
    const struct entry *entries = ROLL_ENTRIES(roll);
    size_t place = roll_seek(roll, after);
    uint16_t link = place < ROLL_COUNT(roll) && entries[place].ticket == after
                        ? entries[place].listener.next
                        : chain_of(fray->schedule, event)->first;
    for (; link; link = entries[link - 1].listener.next) {
        const struct entry *entry = &entries[link - 1];
        if (entry->ticket > after && strcmp(entry->listener.event, event) == 0 &&
            entry_is_pending(fray, entry)) {
            return entry;
        }
    }
    return NULL;
}

// Listeners that are added meanwhile do not hear it, nor do those that are cancelled.
static void call_listeners(fray_context *fray, const fray_event *event) {
    fray_cause cause = {.event = event};
    fray_ticket last = fray->schedule ? fray->schedule->last_ticket : 0;
    for (const fray_handler *handler = fray->setup.rules->game->handlers;
         handler && handler->name && fray->error.code == ERROR_NONE; handler++) {
        if (handler->event && strcmp(handler->event, event->name) == 0) {
            schedule_call(fray, handler, NULL, cause);
        }
    }
    for (fray_ticket heard = 0; heard < last && fray->error.code == ERROR_NONE;) {
        const struct entry *entry = next_listener(fray, event->name, heard);
        if (!entry || entry->ticket > last) {
            break;
        }
        heard = entry->ticket;
        schedule_call(fray, entry->listener.handler, entry, cause);
    }
}

void fray_emit(fray_context *fray, const fray_event *event) {
    if (!check_name(fray, "emit", event ? event->name : NULL)) {
        return;
    }
    if (strcmp(event->name, PHASE_EVENT) == 0 || strcmp(event->name, OPTION_EVENT) == 0) {
        fray_fail(fray, "emit: only the engine emits '%s'", event->name);
    } else if (fray->event_depth == SCHEDULE_MAX_EVENT_DEPTH) {
        fray_fail(fray, "emit: '%s' is within %d other events; do its listeners emit it again?",
                  event->name, SCHEDULE_MAX_EVENT_DEPTH);
    } else {
        fray->event_depth++;
        call_listeners(fray, event);
        fray->event_depth--;
    }
}

fray_value fray_event_detail(const fray_event *event, const char *name) {
    for (const fray_detail *detail = event ? event->details : NULL; detail && detail->name;
         detail++) {
        if (strcmp(detail->name, name) == 0) {
            return detail->value;
        }
    }
    return (fray_value){0};
}

static bool is_heard(const fray_context *fray, const char *event) {
    for (const fray_handler *handler = fray->setup.rules->game->handlers; handler && handler->name;
         handler++) {
        if (handler->event && strcmp(handler->event, event) == 0) {
            return true;
        }
    }
    return fray->schedule && next_listener(fray, event, 0);
}

// An option's value is the match's own, as JSON cannot tell an enum or a whole float. Every other
// detail is a string.
static fray_value read_detail(const fray_context *fray, const json_t *data, const char *key) {
    const char *option = json_string_value(json_object_get(data, "name"));
    const char *text = json_string_value(json_object_get(data, key));
    int place = option && strcmp(key, "value") == 0
                    ? type_find_member(&fray->setup.rules->schema.options, option, strlen(option))
                    : -1;
    if (place >= 0) {
        return fray_options(fray)[place];
    }
    return text ? fray_string(text) : (fray_value){0};
}

void schedule_announce(fray_context *fray, const char *name, const char *json) {
    if (!is_heard(fray, name)) {
        return;
    }
    json_t *data = json_loads(json, JSON_ALLOW_NUL | JSON_DECODE_INT_AS_REAL, NULL);
    fray_detail *details = ARENA_ARRAY(&fray->scratch, fray_detail, json_object_size(data) + 1);
    fray_detail *next = details;
    for (void *at = json_object_iter(data); at; at = json_object_iter_next(data, at)) {
        const char *key = json_object_iter_key(at);
        *next++ = (fray_detail){key, read_detail(fray, data, key)};
    }
    call_listeners(fray, &(fray_event){.name = name, .details = details});
    json_decref(data);
}
