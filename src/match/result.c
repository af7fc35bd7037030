#include "match/result.h"

#include <math.h>

#include "base/json.h"

enum {
    STORED_HOST_FAILURE = 3, // In place of END_ABORTED, when the host was at fault.
    STORED_SCRIPTS = 4,      // Added to the end, if any follow the seats.
    STORED_UNAPPROVED = 8,   // Added too.
};

const char *match_end_name(enum match_end end) {
    static const char *const NAMES[] = {"finished", "tick_limit", "aborted"};
    return NAMES[end];
}

const char *outcome_name(enum outcome outcome) {
    static const char *const NAMES[] = {"win", "draw", "loss"};
    return NAMES[outcome];
}

// Without teams, each seat is a side of its own.
static uint64_t side_bit(const struct result *result, int seat) {
    return seat_bit(result->team_count > 0 ? seat_team(result->team_count, seat) : seat);
}

static void rank(struct result *result) {
    uint64_t leaders = 0;
    for (int seat = 1; seat <= result->seat_count; seat++) {
        result->seats[seat].rank = 1;
        for (int other = 1; other <= result->seat_count; other++) {
            result->seats[seat].rank += result->seats[other].score > result->seats[seat].score;
        }
        leaders |= result->seats[seat].rank == 1 ? side_bit(result, seat) : 0;
    }
    enum outcome first = leaders & (leaders - 1) ? OUTCOME_DRAW : OUTCOME_WIN;
    for (int seat = 1; seat <= result->seat_count; seat++) {
        result->seats[seat].outcome = leaders & side_bit(result, seat) ? first : OUTCOME_LOSS;
    }
}

static void set_reason(struct result *result, const void *text, size_t size) {
    size = size < sizeof result->reason ? size : sizeof result->reason - 1;
    memcpy(result->reason, text, size);
    result->reason[size] = '\0';
}

void result_of_match(struct result *result, struct match *match) {
    const struct standing *standing = match_standing(match);
    const char *reason = standing->reason;
    result->host_failed = false;
    result->unapproved = credits_lack_approval(match);
    result->end = standing->finished ? END_FINISHED : END_TICK_LIMIT;
    if (!match_hash(match, &result->hash)) {
        result->end = END_ABORTED;
        reason = match_failure(match)->message;
    }
    set_reason(result, reason, strlen(reason));
    result->ticks = match_tick(match);
    result->seat_count = match_setup(match)->seat_count;
    result->team_count = setup_team_count(match_setup(match));
    for (int seat = 1; seat <= result->seat_count; seat++) {
        result->seats[seat].score = standing->scores[seat];
        result->seats[seat].missed = match_missed(match, seat);
    }
    credits_of_match(&result->scripts, match);
    rank(result);
}

void result_of_abort(struct result *result, int seat_count, int team_count, uint32_t ticks,
                     const char *reason) {
    *result = (struct result){
        .end = END_ABORTED, .ticks = ticks, .seat_count = seat_count, .team_count = team_count};
    set_reason(result, reason, strlen(reason));
    rank(result);
}

void result_copy(struct result *to, const struct result *from) {
    memcpy(to, from, offsetof(struct result, reason) + strlen(from->reason) + 1);
    memcpy(to->seats, from->seats, (size_t)(from->seat_count + 1) * sizeof *from->seats);
    credits_copy(&to->scripts, &from->scripts);
}

void result_encode(struct buffer *out, const struct result *result) {
    bool scripted = !credits_are_empty(&result->scripts);
    buffer_varint(out, (result->host_failed ? STORED_HOST_FAILURE : result->end) |
                           (scripted ? STORED_SCRIPTS : 0) |
                           (result->unapproved ? STORED_UNAPPROVED : 0));
    buffer_varint(out, result->ticks);
    buffer_fixed64(out, result->hash);
    buffer_sized_text(out, result->reason);
    buffer_varint(out, (uint64_t)result->seat_count);
    buffer_varint(out, (uint64_t)result->team_count);
    for (int seat = 1; seat <= result->seat_count; seat++) {
        buffer_double(out, result->seats[seat].score);
        buffer_varint(out, result->seats[seat].missed);
    }
    if (scripted) {
        credits_encode(out, &result->scripts);
    }
}

bool result_decode(struct reader *reader, struct result *result) {
    uint32_t stored =
        reader_bounded(reader, STORED_HOST_FAILURE | STORED_SCRIPTS | STORED_UNAPPROVED);
    uint32_t end = stored % STORED_SCRIPTS;
    result->unapproved = stored & STORED_UNAPPROVED;
    result->host_failed = end == STORED_HOST_FAILURE;
    result->end = result->host_failed ? END_ABORTED : end;
    result->ticks = reader_bounded(reader, UINT32_MAX);
    result->hash = reader_fixed64(reader);
    struct span reason = reader_sized(reader);
    set_reason(result, reason.bytes, reason.size);
    result->seat_count = (int)reader_bounded(reader, FRAY_MAX_SEATS);
    result->team_count = (int)reader_bounded(reader, FRAY_MAX_SEATS);
    for (int seat = 1; seat <= result->seat_count; seat++) {
        double score = reader_double(reader);
        result->seats[seat].score = isfinite(score) ? score : reader_fail(reader);
        result->seats[seat].missed = reader_bounded(reader, UINT32_MAX);
    }
    result->scripts.size = result->scripts.unlisted = 0;
    if (stored & STORED_SCRIPTS) {
        credits_decode(reader, &result->scripts);
    }
    rank(result);
    return !reader->failed;
}

static void write_seat(struct buffer *out, const struct result *result, int seat,
                       const char *name) {
    json_write_comma(out);
    buffer_text(out, "{\"name\":");
    json_write_text(out, name);
    buffer_text(out, ",\"score\":");
    json_write_number(out, result->seats[seat].score);
    buffer_text(out, ",\"rank\":");
    json_write_integer(out, result->seats[seat].rank);
    buffer_text(out, ",\"missed\":");
    json_write_integer(out, result->seats[seat].missed);
    if (result->team_count > 0) {
        buffer_text(out, ",\"team\":");
        json_write_integer(out, seat_team(result->team_count, seat));
    }
    buffer_byte(out, '}');
}

void result_write_json(struct buffer *out, const struct result *result, const char *const *names) {
    json_write_key(out, "ticks");
    json_write_integer(out, result->ticks);
    buffer_text(out, ",\"end\":");
    json_write_text(out, match_end_name(result->end));
    buffer_text(out, ",\"hash\":");
    json_write_hash(out, result->hash);
    if (result->end == END_ABORTED) {
        buffer_format(out, ",\"fault\":\"%s\"", result->host_failed ? "host" : "game");
    }
    if (result->reason[0]) {
        buffer_text(out, ",\"reason\":");
        json_write_text(out, result->reason);
    }
    buffer_text(out, ",\"players\":[");
    for (int seat = 1; seat <= result->seat_count; seat++) {
        write_seat(out, result, seat, names[seat - 1]);
    }
    buffer_byte(out, ']');
    credits_write_json(out, &result->scripts);
}
