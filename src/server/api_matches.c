// GET /api/matches: the caller's matches or the public ones, a page at a time.
#include <stdlib.h>

#include "base/json.h"
#include "net/client_address.h"
#include "server/handlers.h"
#include "server/room.h"
#include "server/rooms.h"
#include "server/summary.h"

enum {
    MAX_PAGE = 1000000
};

static bool read_scope(const struct visit *visit, struct match_filter *filter,
                       struct error *error) {
    const struct caller *caller = &visit->caller;
    const char *public = request_parameter(visit->request, "public");
    filter->public = public && strcmp(public, "true") == 0;
    if (!filter->public && !caller->admin) {
        filter->id = caller->seat ? caller->match_id : NULL;
        filter->session = caller->session;
        filter->participant = caller->participant;
    }
    return !public || filter->public || strcmp(public, "false") == 0 ||
           error_set(error, ERROR_VALUE, "public must be true or false");
}

static bool read_contest(const struct visit *visit, struct match_filter *filter,
                         struct error *error) {
    const char *participant = request_parameter(visit->request, "participant");
    const char *round = request_parameter(visit->request, "round");
    const char *purpose = request_parameter(visit->request, "purpose");
    if ((participant && visit->caller.admin &&
         !visit_read_id(participant, "participant", &filter->participant, error)) ||
        (round && !visit_read_id(round, "round", &filter->round, error))) {
        return false;
    }
    for (int each = 0; each < PURPOSE_COUNT; each++) {
        filter->purposes |= !purpose || strcmp(purpose, PURPOSE_NAMES[each]) == 0 ? 1U << each : 0;
    }
    if (purpose && (!filter->purposes || !filter->participant)) {
        return error_set(error, ERROR_VALUE,
                         "purpose: expected room, debug, trial, test or round, in a participant's "
                         "list");
    }
    filter->purposes &= visit_sees_rounds(visit) ? ~0U : ~(1U << PURPOSE_ROUND);
    const char *recorded = request_parameter(visit->request, "recorded");
    filter->recorded = recorded && strcmp(recorded, "true") == 0;
    filter->session = purpose ? 0 : filter->session;
    return true;
}

static bool read_statuses(const char *text, unsigned *statuses, struct error *error) {
    while (text && *text) {
        struct span word = {(const uint8_t *)text, strcspn(text, ",")};
        int status = 0;
        while (status < STATUS_COUNT && !span_equal(word, span_of(STATUS_NAMES[status]))) {
            status++;
        }
        if (status == STATUS_COUNT) {
            return error_set(error, ERROR_VALUE,
                             "status: expected waiting, running, finished or aborted, with commas "
                             "between them");
        }
        *statuses |= 1U << status;
        text += word.size + (text[word.size] == ',');
    }
    return true;
}

static bool read_page(const char *text, int64_t *skip, struct error *error) {
    long page = text ? strtol(text, NULL, 10) : 1;
    if (page < 1 || page > MAX_PAGE || (text && text[strspn(text, "0123456789")])) {
        return error_set(error, ERROR_VALUE, "page: expected a whole number from 1 to %d",
                         MAX_PAGE);
    }
    *skip = (page - 1) * MATCH_PAGE_SIZE;
    return true;
}

static bool read_before(const struct visit *visit, int64_t *before, struct error *error) {
    const char *id = request_parameter(visit->request, "before");
    struct stored_match match = {0};
    if (!id || store_find_match(visit->server->store, id, visit->arena, &match, error)) {
        *before = match.number;
        return true;
    }
    return error->code == ERROR_NOT_FOUND &&
           error_set(error, ERROR_VALUE, "before: expected the id of a match");
}

// By the last match's id, so that new matches do not shift the pages.
static void link_next_page(struct visit *visit, const char *last_id) {
    const char *query = arena_format(visit->arena, "before=%s", last_id);
    for (const char *const *name = FRAY_STRINGS("public", "game", "status", "participant", "round",
                                                "purpose", "recorded");
         *name; name++) {
        const char *value = request_parameter(visit->request, *name);
        if (value) {
            query = arena_format(visit->arena, "%s&%s=%s", query, *name,
                                 client_escape(value, visit->arena));
        }
    }
    exchange_header(visit->exchange, "link",
                    arena_format(visit->arena, "</api/matches?%s>; rel=\"next\"", query));
}

static void send_page(struct visit *visit, const struct match_page *page) {
    struct buffer json = {0};
    buffer_byte(&json, '[');
    for (int i = 0; i < page->count; i++) {
        const struct room *room = rooms_find(visit->server->rooms, page->matches[i].id);
        const struct stored_match *match = room ? &room->match : &page->matches[i];
        json_write_comma(&json);
        summary_write(&json, match, room, visit);
    }
    buffer_byte(&json, ']');
    if (page->count == MATCH_PAGE_SIZE) {
        link_next_page(visit, page->matches[MATCH_PAGE_SIZE - 1].id);
    }
    visit_reply_json(visit, 200, &json);
}

void handle_matches(struct visit *visit) {
    const struct request *request = visit->request;
    struct match_filter filter = {.game = request_parameter(request, "game")};
    struct match_page page;
    struct error error;
    if (read_scope(visit, &filter, &error) && read_contest(visit, &filter, &error) &&
        read_statuses(request_parameter(request, "status"), &filter.statuses, &error) &&
        read_page(request_parameter(request, "page"), &filter.skip, &error) &&
        read_before(visit, &filter.before, &error) &&
        store_list_matches(visit->server->store, &filter, visit->arena, &page, &error)) {
        send_page(visit, &page);
    } else {
        visit_fail(visit, &error);
    }
}
