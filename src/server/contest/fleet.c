#include "server/contest/fleet.h"

#include <stdlib.h>

#include "base/memory.h"
#include "queue/assignment.h"
#include "server/contest/lease.h"

struct fleet *fleet_open(struct contest *contest, struct error *error) {
    struct server *server = contest->server;
    const char *stream = server->cookie_name; // It is the data folder's own.
    struct board *board = board_open(&server->settings.queue, stream, error);
    if (!board) {
        return NULL;
    }
    struct fleet *fleet = memory_zeroed(sizeof *fleet);
    *fleet =
        (struct fleet){contest, stream, assignment_build(&contest->arena),
                       assignment_hash_mounts(server->mounted, &contest->arena), .board = board};
    TAILQ_INIT(&fleet->shifts);
    return fleet;
}

static void forget(struct fleet *fleet, struct shift *shift) {
    TAILQ_REMOVE(&fleet->shifts, shift, link);
    fleet->shift_count--;
    json_decref(shift->languages);
    arena_free(&shift->arena);
    free(shift);
}

void fleet_close(struct fleet *fleet) {
    if (!fleet) {
        return;
    }
    for (struct shift *shift = TAILQ_FIRST(&fleet->shifts), *next; shift; shift = next) {
        next = TAILQ_NEXT(shift, link);
        forget(fleet, shift);
    }
    board_close(fleet->board);
    free(fleet);
}

struct shift *fleet_find(const struct fleet *fleet, const char *id, int token) {
    struct shift *shift = TAILQ_FIRST(&fleet->shifts);
    while (shift && (shift->token != token || strcmp(shift->id, id) != 0)) {
        shift = TAILQ_NEXT(shift, link);
    }
    return shift;
}

static const char *name_of(const json_t *language) {
    const char *name = json_string_value(json_object_get(language, "name"));
    return name ? name : "";
}

bool shift_has_language(const struct shift *shift, const char *name) {
    for (size_t i = 0; i < json_array_size(shift->languages); i++) {
        const json_t *language = json_array_get(shift->languages, i);
        if (strcmp(name_of(language), name) == 0) {
            return !json_is_string(json_object_get(language, "problem"));
        }
    }
    return false;
}

// The first that is working, and has the language or lacks it; or NULL.
static const struct shift *find_by_language(const struct fleet *fleet, const char *name, bool has) {
    const struct shift *shift = TAILQ_FIRST(&fleet->shifts);
    while (shift && (shift->status != SHIFT_WORKING || shift_has_language(shift, name) != has)) {
        shift = TAILQ_NEXT(shift, link);
    }
    return shift;
}

bool fleet_has_language(const struct fleet *fleet, const char *name) {
    return find_by_language(fleet, name, true);
}

// Any worker may get a trial, so participants are told only of the languages that all have.
static void offer_languages(struct fleet *fleet, const struct shift *sample) {
    json_t *languages = json_deep_copy(sample->languages);
    for (size_t i = 0; i < json_array_size(languages); i++) {
        json_t *language = json_array_get(languages, i);
        const struct shift *lacking = find_by_language(fleet, name_of(language), false);
        json_object_set_new(
            language, "problem",
            lacking ? json_sprintf("the worker %s lacks it; run fray doctor there", lacking->name)
                    : json_null());
    }
    json_decref(fleet->contest->languages);
    fleet->contest->languages = languages;
}

static void take_stock(struct fleet *fleet) {
    const struct shift *sample = NULL;
    fleet->working = fleet->lanes = fleet->draining_lanes = 0;
    for (const struct shift *shift = TAILQ_FIRST(&fleet->shifts); shift;
         shift = TAILQ_NEXT(shift, link)) {
        if (shift->status == SHIFT_WORKING) {
            fleet->working++;
            fleet->lanes += shift->lanes;
            sample = shift;
        } else if (shift->status == SHIFT_DRAINING) {
            fleet->draining_lanes += shift->lanes;
        }
    }
    if (sample) {
        offer_languages(fleet, sample);
    }
    queue_stir(fleet->contest->queue);
}

static void set_status(struct fleet *fleet, struct shift *shift, enum shift_status status) {
    static const char *const NEWS[] = {"has joined", "is draining", "has fallen silent"};
    if (shift->status != status) {
        shift->status = status;
        server_log(fleet->contest->server, "the worker %s %s", shift->name, NEWS[status]);
        take_stock(fleet);
    }
}

struct shift *fleet_enlist(struct fleet *fleet, const struct shift *newcomer, struct error *error) {
    if (fleet->shift_count == FLEET_MAX_SHIFTS) {
        error_set(error, ERROR_BUSY, "the server knows of %d workers already", FLEET_MAX_SHIFTS);
        return NULL;
    }
    struct shift *shift = memory_zeroed(sizeof *shift);
    memcpy(shift->id, newcomer->id, sizeof shift->id);
    shift->token = newcomer->token;
    shift->name = arena_string(&shift->arena, newcomer->name);
    shift->address = arena_string(&shift->arena, newcomer->address);
    shift->lanes = newcomer->lanes;
    shift->languages = json_incref(newcomer->languages);
    shift->status = SHIFT_LOST; // Until it is heard.
    shift->joined_ms = clock_epoch_ms();
    TAILQ_INSERT_TAIL(&fleet->shifts, shift, link);
    fleet->shift_count++;
    return shift;
}

void fleet_hear(struct fleet *fleet, struct shift *shift, enum shift_status status) {
    shift->seen_at = clock_now();
    shift->seen_ms = clock_epoch_ms();
    set_status(fleet, shift, status);
}

void fleet_discharge(struct fleet *fleet, struct shift *shift) {
    if (shift->status != SHIFT_LOST) {
        server_log(fleet->contest->server, "the worker %s has left", shift->name);
    }
    leases_reclaim(fleet->contest->queue, shift);
    shift->status = SHIFT_LOST;
    take_stock(fleet);
    forget(fleet, shift);
}

static void watch_board(struct fleet *fleet) {
    struct error problem;
    bool cut_off = !board_check(fleet->board, &problem);
    if (cut_off != fleet->cut_off) {
        server_log(fleet->contest->server, "%s", cut_off ? problem.message : "NATS is in reach");
    }
    fleet->cut_off = cut_off;
}

void fleet_attend(struct fleet *fleet) {
    int64_t lease = fleet_lease_ms(fleet) * CLOCK_MILLISECOND;
    int64_t now = clock_now();
    watch_board(fleet);
    if (server_stall(&fleet->attended_at, &fleet->contest->pulse, now)) {
        fleet->listening_since = now;
    }
    if (now - fleet->listening_since <= lease) { // What the workers have said is still to be read.
        return;
    }
    leases_expire(fleet->contest->queue, now - lease);
    for (struct shift *shift = TAILQ_FIRST(&fleet->shifts), *next; shift; shift = next) {
        next = TAILQ_NEXT(shift, link);
        if (now - shift->seen_at > lease * FLEET_MOURNING_TIMES) {
            fleet_discharge(fleet, shift);
        } else if (now - shift->seen_at > lease) {
            set_status(fleet, shift, SHIFT_LOST);
        }
    }
}

bool fleet_check(const struct fleet *fleet, struct error *error) {
    return board_check(fleet->board, error) &&
           (fleet->working > 0 ||
            error_set(error, ERROR_BUSY, "no worker has joined; start one with fray worker"));
}

bool fleet_check_languages(const struct fleet *fleet, struct error *error) {
    const json_t *languages = fleet->contest->languages;
    for (size_t i = 0; i < json_array_size(languages); i++) {
        const char *name = name_of(json_array_get(languages, i));
        const struct shift *lacking = find_by_language(fleet, name, false);
        if (lacking && fleet_has_language(fleet, name)) {
            return error_set(error, ERROR_MISMATCH,
                             "%s lacks %s, so an upload in it fails if it is tried there",
                             lacking->name, name);
        }
    }
    return true;
}
