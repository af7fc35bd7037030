// fray match: plays one match, or many with the same seating.
#include <stdio.h>

#include "base/hash.h"
#include "base/json.h"
#include "base/replacement.h"
#include "cli/match_order.h"
#include "cli/output.h"
#include "runner/series.h"

struct playing {
    struct order order;
    uint64_t index; // Of the match that a worker is playing.
    struct buffer seed, line;
    struct tally tally;
};

static const char *seed_of(struct playing *playing, uint64_t index) {
    playing->seed.size = 0;
    buffer_text(&playing->seed, playing->order.session.seed);
    if (index > 0) {
        buffer_byte(&playing->seed, '/');
        json_write_integer(&playing->seed, (int64_t)index + 1);
    }
    return buffer_string(&playing->seed);
}

static void hear(void *data, const struct remark *remark) {
    const struct playing *playing = data;
    char match[32] = "";
    if (playing->order.count > 1) {
        snprintf(match, sizeof match, "match %" PRIu64 ", ", playing->index + 1);
    }
    int size = (int)remark->text.size;
    const char *text = (const char *)remark->text.bytes;
    if (remark->seat == LOG_GAME_SEAT) {
        output_message("[%stick %u, game] %.*s", match, remark->tick, size, text);
    } else if (remark->kind == REMARK_PRINT) {
        output_message("[%stick %u, seat %d] %.*s", match, remark->tick, remark->seat, size, text);
    } else {
        output_message("[%stick %u, seat %d] %s missed its turn: %.*s", match, remark->tick,
                       remark->seat, playing->order.names[remark->seat - 1], size, text);
    }
}

static const struct result *play(void *data, uint64_t index, struct error *failure) {
    struct playing *playing = data;
    struct order *order = &playing->order;
    bool last = index + (uint64_t)order->session.jobs >= (uint64_t)order->count;
    struct fixture fixture = {
        .seed = seed_of(playing, index),
        .replay_path = order_replay_path(order, index),
        .reused = order->session.reuse && !last ? UINT64_MAX : 0,
    };
    playing->index = index;
    runner_play(order->runner, fixture);
    if (order->profile.size > 0) {
        output_message("%.*s", (int)order->profile.size - 1, buffer_string(&order->profile));
        order->profile.size = 0;
    }
    if (runner_failure(order->runner)) {
        *failure = *runner_failure(order->runner);
    }
    return runner_result(order->runner);
}

static void print_json(struct playing *playing, uint64_t index, const struct result *result) {
    struct buffer *line = &playing->line;
    line->size = 0;
    buffer_text(line, "{\"game\":");
    json_write_text(line, playing->order.session.game->rules.game->name);
    buffer_text(line, ",\"seed\":");
    json_write_text(line, seed_of(playing, index));
    result_write_json(line, result, playing->order.names);
    buffer_text(line, "}\n");
    output_bytes(buffer_span(line));
}

static bool take(void *data, uint64_t index, const struct result *result) {
    struct playing *playing = data;
    const struct order *order = &playing->order;
    tally_add(&playing->tally, result);
    if (result->end == END_ABORTED) {
        output_message("fray: %s was aborted at tick %u, with seed %s:\n%s",
                       order->session.game->rules.game->name, result->ticks,
                       seed_of(playing, index), result->reason);
    }
    if (order->session.json) {
        print_json(playing, index, result);
    } else if (order->count == 1 && result->end != END_ABORTED) {
        output_match(result, order->names);
        output_result("\nseed %s, hash " HASH_FORMAT, order->session.seed, result->hash);
    }
    return !ferror(stdout);
}

static void flush_results(void *data) {
    (void)data;
    output_flush();
}

static void release(void *data) {
    struct playing *playing = data;
    order_close(&playing->order);
    buffer_free(&playing->seed);
    buffer_free(&playing->line);
}

static bool play_all(struct playing *playing, struct error *error) {
    const struct order *order = &playing->order;
    struct series series = {
        .count = (uint64_t)order->count,
        .jobs = (int)order->session.jobs,
        .seat_count = order->session.plan.seat_count,
        .team_count = plan_team_count(&order->session.plan),
        .data = playing,
        .play = play,
        .release = release,
        .take = take,
        .idle = flush_results,
    };
    if (!series_run(&series, error)) {
        return false;
    }
    if (order->count > 1 && !order->session.json) {
        output_tally(&playing->tally, order->names);
        output_result("\nseed %s", order->session.seed);
    }
    *error = (struct error){.code = ERROR_GAME}; // Each abort has been reported.
    return playing->tally.ends[END_ABORTED] == 0;
}

static bool run(struct arguments *arguments, struct error *error) {
    struct playing playing = {0};
    bool done = order_open(&playing.order, arguments, (struct console){hear, &playing}, error) &&
                play_all(&playing, error);
    if (playing.order.trace) {
        replacement_end(playing.order.trace, true); // A worker has undone one that failed.
    }
    release(&playing);
    return done;
}

const struct command MATCH_COMMAND = {
    .name = "match",
    .words = "GAME PLAYER...",
    .summary = "play a match, and print the result",
    .details = PLAYER_HELP,
    .least_words = 1,
    .most_words = INT32_MAX,
    .flags = MATCH_FLAGS,
    .shared_flags = SESSION_FLAGS,
    .run = run,
};
