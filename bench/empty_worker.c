// A worker whose jobs are empty: it redeems each ticket, and reports a result without playing. All
// that is left is the work of the server, NATS and the database. It runs until it is killed.
//
// FRAY_TOKEN=... empty_worker SERVER_URL NATS_URL LANES
#include <jansson.h>
#include <stdio.h>
#include <stdlib.h>
#include <uv.h>

#include "base/hash.h"
#include "base/random.h"
#include "match/result.h"
#include "queue/assignment.h"
#include "queue/inbox.h"
#include "runner/note.h"
#include "worker/uplink.h"

enum {
    GREETING_MS = 2000,
    SKILLS = 1000, // Of as many kinds. Luck counts for as much as all that lies between them.
};

struct lane {
    uv_thread_t thread;
    struct inbox inbox;
    struct uplink uplink;
};

static void require(bool holds, const struct error *error) {
    if (!holds) {
        fprintf(stderr, "empty_worker: %s\n", error->message);
        _Exit(1);
    }
}

// The more skilful wins more often, so that the rater has the work that a real field gives it.
static void make_up_result(const struct booking *booking, struct result *result) {
    struct random_key key = random_key_of(booking->seed);
    *result = (struct result){.end = END_FINISHED, .seat_count = booking->seat_count};
    for (int seat = 1; seat <= booking->seat_count; seat++) {
        const char *name = booking->seats[seat].name;
        uint64_t player = hash_bytes(name, strlen(name));
        struct random luck;
        random_start(&luck, &key, player + (uint64_t)seat);
        result->seats[seat].score = (double)(player % SKILLS) + SKILLS * random_fraction(&luck);
    }
}

static void write_notes(struct buffer *notes, const struct booking *booking) {
    struct result result;
    make_up_result(booking, &result);
    if (booking->trial) {
        size_t begun = note_begin(notes, &(struct note){.kind = NOTE_VERDICT, .number = true});
        buffer_sized_text(notes, "python");
        buffer_sized_text(notes, "");
        note_end(notes, begun);
    }
    size_t begun = note_begin(notes, &(struct note){.kind = NOTE_ENDED});
    result_encode(notes, &result);
    note_end(notes, begun);
}

// A job that is refused here is never finished, which the benchmark sees.
static void do_job(struct lane *lane, struct arena *arena) {
    const char *job = arena_format(arena, "/jobs/%s", lane->inbox.ticket);
    struct assignment assignment;
    struct buffer notes = {0};
    struct error error;
    bool granted = uplink_ask(&lane->uplink, "POST", job, (struct span){0}, &error);
    inbox_acknowledge(&lane->inbox);
    if (granted && assignment_decode(buffer_span(&lane->uplink.reply), &assignment, arena)) {
        write_notes(&notes, &assignment.booking);
        uplink_ask(&lane->uplink, "PATCH", job, buffer_span(&notes), &error);
    }
    buffer_free(&notes);
}

static void run_lane(void *data) {
    struct lane *lane = data;
    for (struct arena arena = {0};; arena_reset(&arena)) {
        struct error error;
        bool taken = inbox_take(&lane->inbox, &error);
        require(taken || error.code == ERROR_NOT_FOUND, &error);
        if (taken) {
            do_job(lane, &arena);
        }
    }
}

static const char *greet(struct outpost *outpost, struct uplink *uplink) {
    struct arena *arena = &outpost->arena;
    struct files *nothing = files_without_game();
    struct error error;
    const char *greeting = arena_format(
        arena,
        "{\"build\":\"%s\",\"mounts\":\"%s\",\"name\":\"empty\",\"jobs\":%d,"
        "\"languages\":[{\"name\":\"python\"}]}",
        assignment_build(arena), assignment_hash_mounts(nothing, arena), outpost->settings.lanes);
    files_free(nothing);
    require(uplink_ask(uplink, "PUT", "", span_of(greeting), &error), &error);
    json_t *welcome = json_loadb((const char *)uplink->reply.bytes, uplink->reply.size, 0, NULL);
    outpost->stream = arena_string(arena, json_string_value(json_object_get(welcome, "stream")));
    json_decref(welcome);
    return greeting;
}

int main(int count, char **words) {
    struct outpost outpost = {.settings.token = getenv("FRAY_TOKEN")};
    struct outpost_settings *settings = &outpost.settings;
    if (count != 4 || !settings->token ||
        !client_address_parse(&settings->server, words[1], &outpost.arena)) {
        fprintf(stderr, "usage: FRAY_TOKEN=... empty_worker SERVER_URL NATS_URL LANES\n");
        return 2;
    }
    settings->queue.url = words[2];
    settings->lanes = (int)strtol(words[3], NULL, 10);
    secret_make(outpost.shift, SECRET_SIZE);

    struct uplink uplink;
    struct error error;
    require(uplink_open(&uplink, &outpost, &error), &error);
    const char *greeting = greet(&outpost, &uplink);
    for (int i = 0; i <= settings->lanes; i++) {
        struct lane *lane = ARENA_ARRAY(&outpost.arena, struct lane, 1);
        lane->inbox = (struct inbox){&settings->queue, outpost.stream,
                                     .track = i == 0 ? TRACK_ERRANDS : TRACK_ANY};
        require(uplink_open(&lane->uplink, &outpost, &error), &error);
        uv_thread_create(&lane->thread, run_lane, lane);
    }
    for (;; uv_sleep(GREETING_MS)) {
        uplink_ask(&uplink, "PUT", "", span_of(greeting), &error);
    }
}
