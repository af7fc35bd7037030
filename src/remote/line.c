#include "remote/line.h"

#include "base/clock.h"
#include "base/hash.h"
#include "remote/turn.h"
#include "sdk/proto.h"

enum {
    SHORTEST_PAUSE_MS = 20,
    LONGEST_PAUSE_MS = 1000,
};

void line_tell(const struct line *line, const char *format, ...) {
    struct buffer text = {0};
    va_list list;
    va_start(list, format);
    buffer_format_list(&text, format, list);
    va_end(list);
    buffer_byte(&text, '\n');
    log_write(&line->log, LOG_GAME_SEAT, (const char *)text.bytes, text.size);
    buffer_free(&text);
}

static void hang_up(struct line *line) {
    client_close(line->call);
    line->call = NULL;
    line->seated = false;
    line->owes = false;
}

void line_close(struct line *line) {
    hang_up(line);
    buffer_free(&line->turn);
}

// Each pause is as long as the line has been down, within limits. The cause is in `error`.
static bool bear_loss(struct line *line, struct error *error) {
    int64_t now = clock_now();
    hang_up(line);
    line->has_turn = false;
    if (!line->lost_at) {
        line->lost_at = now;
        line_tell(line, "The connection broke; trying again.");
    }
    int64_t down_ms = (now - line->lost_at) / CLOCK_MILLISECOND;
    int64_t pause_ms = down_ms < LONGEST_PAUSE_MS ? down_ms + SHORTEST_PAUSE_MS : LONGEST_PAUSE_MS;
    line->retry_at = now + pause_ms * CLOCK_MILLISECOND;
    return down_ms < LINE_PATIENCE_MS ||
           error_prefix(error, "the server has been gone for %d s: ", LINE_PATIENCE_MS / 1000);
}

static bool dial(struct line *line, struct error *error) {
    const struct rules *rules = &line->briefing->rules;
    struct arena arena = {0};
    const struct field metadata[] = {
        {"fray-schema", arena_format(&arena, HASH_FORMAT, rules->schema.fingerprint)},
        {"fray-match", line->briefing->match_id},
        {"fray-name", line->name ? client_escape(line->name, &arena) : NULL},
        {"fray-strict", line->strict ? "1" : NULL},
        {0},
    };
    const char *service = proto_service_name(rules->game->name, &arena);
    line->call =
        remote_call(line->remote, arena_format(&arena, "/%s/Play", service), metadata, error);
    arena_free(&arena);
    return line->call || (error->code == ERROR_SYSTEM && bear_loss(line, error));
}

static bool judge_ending(struct line *line, struct error *error) {
    struct client_response *response = client_response(line->call);
    const char *server = line->remote->address.authority;
    if (response->failure.code != ERROR_NONE) {
        *error = response->failure;
        return error->code == ERROR_SYSTEM && bear_loss(line, error);
    }
    if (response->call_status == GRPC_ABORTED) {
        return error_set(error, ERROR_REFUSED,
                         "seat %d was taken over by another connection, or given up",
                         line->briefing->seat);
    }
    if (response->call_message.size > 0) {
        error_set(error, ERROR_REFUSED, "%s says: %s", server,
                  buffer_string(&response->call_message));
    } else {
        error_set(error, ERROR_REFUSED, "%s ended the call before the match was over", server);
    }
    return response->call_status == GRPC_UNAVAILABLE && bear_loss(line, error);
}

static void greet(struct line *line) {
    line_tell(line, "Connected to %s as seat %d%s.", line->remote->address.authority,
              line->briefing->seat, line->lost_at ? "" : "; waiting for the match");
    line->seated = true;
    line->lost_at = 0;
}

// Once the call has ended, no turn but the last is worth an answer.
bool line_advance(struct line *line, struct error *error) {
    if (!line->call) {
        return line->over || clock_now() < line->retry_at || dial(line, error);
    }
    client_advance(line->call);
    const struct client_response *response = client_response(line->call);
    if (!line->seated && response->status == 200 && !response->ended &&
        !line->briefing->has_ended) {
        greet(line);
    }
    while (!line->over && (response->ended || !line->has_turn) &&
           client_receive(line->call, &line->turn)) {
        line->has_turn = true;
        line->over = turn_is_last(buffer_span(&line->turn));
    }
    if (line->over) {
        hang_up(line);
        return true;
    }
    return !response->ended || judge_ending(line, error);
}

struct pollfd line_watch(const struct line *line) {
    return line->call ? client_watch(line->call) : (struct pollfd){.fd = -1};
}

int64_t line_deadline(const struct line *line) {
    return line->call || line->over ? CLOCK_NEVER : line->retry_at;
}

struct span line_take_turn(struct line *line) {
    line->has_turn = false;
    line->owes = !line->over;
    return buffer_span(&line->turn);
}

void line_answer(struct line *line, struct span action) {
    if (line->owes) {
        client_send(line->call, action);
    }
    line->owes = false;
}
