// A participant's own routes: how they stand, a test, and a debug match.
#include "base/clock.h"
#include "base/json.h"
#include "server/caller.h"
#include "server/contest/api.h"
#include "server/contest/debug.h"
#include "server/contest/desk.h"
#include "server/contest/jobs.h"
#include "server/summary.h"

void handle_me(struct visit *visit) {
    struct contest *contest = visit->server->contest;
    struct desk *desk = desk_of(contest, visit->caller.participant);
    struct participant me;
    struct error error;
    desk->watched_until = clock_now() + DESK_WATCHING_MS * CLOCK_MILLISECOND;
    if (!store_find_participant(contest->store, visit->caller.participant, visit->arena, &me,
                                &error) ||
        !caller_find_match(visit, desk->debug_id, &error)) {
        visit_fail(visit, &error);
        return;
    }
    struct buffer out = {0};
    json_open_object(&out);
    json_member_integer(&out, "id", me.id);
    json_member_text(&out, "name", me.name);
    json_member_integer(&out, "current", me.current);
    json_write_key(&out, "debug");
    if (visit->match) {
        summary_write(&out, visit->match, visit->room, visit);
    } else {
        buffer_text(&out, "null");
    }
    buffer_byte(&out, '}');
    visit_reply_json(visit, 200, &out);
}

void handle_test(struct visit *visit) {
    struct contest *contest = visit->server->contest;
    int participant = visit->caller.participant;
    char id[MATCH_ID_SIZE + 1];
    struct error error;
    if (queue_count(contest->queue, PURPOSE_TEST, participant) >= QUEUE_MAX_OWN) {
        visit_refuse(visit, 429, "%d of your tests have not ended; wait for one", QUEUE_MAX_OWN);
    } else if (!desk_charge(visit, QUOTA_TESTS)) {
        return;
    } else if (contest_check_work(contest, 0, &error) &&
               test_request(contest, participant, id, &error) &&
               caller_find_match(visit, id, &error)) {
        summary_reply(visit);
    } else {
        visit_fail(visit, &error);
    }
}

void handle_debug(struct visit *visit) {
    if (debug_start(visit)) {
        struct buffer out = {0};
        summary_write_seat(&out, visit->match, visit->caller.seat);
        visit_reply_json(visit, 200, &out);
    }
}
