#include "runner/bot.h"

#include "base/clock.h"
#include "runner/connection.h"
#include "runner/meter.h"
#include "runner/protocol.h"
#include "schema/protobuf.h"

enum {
    LAST_WORDS_MS = 250,
    SHORT_REST_MS = 1,
};

// A bot answers each Turn once and in order, and is sent none while it owes an answer. So a late
// answer can never be taken for a later turn's.
enum phase {
    STOPPED,  // Nothing runs; `fate` says why.
    STARTING, // It has yet to send its JoinRequest.
    READY,
    THINKING,
    LATE,    // It owes an answer that will be dropped.
    DYING,   // It has hung up, and its last prints are awaited.
    LEAVING, // The match is over: it may exit, or join the next.
};

struct bot {
    struct launch launch;
    struct connection connection;
    enum phase phase;
    const fray_value *state; // Of the turn that is still to be answered, or NULL.
    uint32_t sent_tick;
    bool has_joined;
    struct error fate;

    // In nanoseconds.
    struct meter meter;
    int64_t bank;
    int64_t used; // On the latest Turn that it was sent.
    int64_t rested_at;
    bool rests_briefly;
};

void bot_prepare(struct player *player, struct launch launch) {
    struct bot *bot = ARENA_ARRAY(&player->arena, struct bot, 1);
    bot->launch = launch;
    player->own = bot;
}

void bot_release(struct player *player) {
    struct bot *bot = player->own;
    if (bot) {
        connection_free(&bot->connection);
    }
}

bool bot_is_program(const struct player *player) {
    return player->kind->ask == bot_ask;
}

void bot_set_clock(struct player *player, int bank_ms, int used_ms) {
    struct bot *bot = player->own;
    bot->bank = bank_ms * CLOCK_MILLISECOND;
    bot->used = used_ms * CLOCK_MILLISECOND;
}

static int to_milliseconds(int64_t time) {
    return (int)(time / CLOCK_MILLISECOND);
}

static bool is_timed(const struct player *player) {
    return player->terms->turn_ms > 0 && !player->terms->lenient;
}

// Lets the bot run, on the clock.
static void rouse(struct player *player, struct bot *bot, int64_t allowance) {
    player->busy = true;
    player->deadline = CLOCK_NEVER;
    if (is_timed(player)) {
        process_freeze(&bot->connection.process, false);
        int64_t now = clock_now();
        bot->rests_briefly = now - bot->rested_at < SHORT_REST_MS * CLOCK_MILLISECOND;
        meter_start(&bot->meter, allowance, now);
        player->deadline = meter_deadline(&bot->meter);
    }
}

// Freezing costs more than a quick turn does. So a bot that was roused at once the last time is
// frozen only if it is still resting a beat later; what it computes meanwhile is charged to it.
static void rest(struct player *player, struct bot *bot, enum phase phase, int64_t now) {
    bot->phase = phase;
    bot->rested_at = now;
    player->busy = false;
    player->deadline = CLOCK_NEVER;
    if (is_timed(player) && bot->rests_briefly) {
        player->deadline = now + bot->meter.beat;
    } else if (is_timed(player)) {
        process_freeze(&bot->connection.process, true);
    }
}

// Once `fate` is written: ends the turn in progress, if there is one.
static void share_fate(struct player *player, struct bot *bot) {
    if (bot->fate.code == ERROR_SYSTEM) {
        player_blame_host(player, &bot->fate);
    } else if (bot->state) {
        player_miss(player, "%s", bot->fate.message);
    }
    bot->state = NULL;
}

// Without a reason of Fray's, its fate is how the process ended. The host's failure overrules both.
static void stop(struct player *player, struct bot *bot, const struct error *reason) {
    connection_read_output(&bot->connection, &player->log, player->seat);
    bool succeeded = connection_close(&bot->connection, &bot->fate);
    player->fate = bot->phase == LEAVING && (succeeded || reason) ? NULL : &bot->fate;
    if (bot->fate.code != ERROR_SYSTEM && reason) {
        bot->fate = *reason;
    } else if (bot->fate.code != ERROR_SYSTEM) {
        error_prefix(&bot->fate, "the bot ");
        bool never_played = succeeded && !bot->has_joined;
        error_append(&bot->fate, "%s", never_played ? ", and never called run() or connect()" : "");
    }
    bot->phase = STOPPED;
    player->busy = false;
    player->deadline = CLOCK_NEVER;
    share_fate(player, bot);
}

PRINTF_LIKE(4)
static void give_up(struct player *player, struct bot *bot, enum error_code blame,
                    const char *format, ...) {
    struct error reason;
    va_list list;
    va_start(list, format);
    error_set_list(&reason, blame, format, list);
    va_end(list);
    stop(player, bot, &reason);
}

static void send_turn(struct player *player, struct bot *bot, const fray_value *state,
                      const struct result *result) {
    bot->sent_tick = match_tick(player->match);
    struct turn turn = {
        .tick = bot->sent_tick,
        .seat = player->seat,
        .state_type = &match_setup(player->match)->rules->schema.player_state,
        .state = state,
        .time_ms = player->terms->turn_ms,
        .bank_ms = to_milliseconds(bot->bank),
        .used_ms = to_milliseconds(bot->used),
        .last_miss = player->missed ? player->miss.message : NULL,
        .result = result,
    };
    protocol_write_turn(&bot->connection.outbox, &turn);
    connection_flush(&bot->connection);
}

static void start_turn(struct player *player, struct bot *bot) {
    bot->phase = THINKING;
    rouse(player, bot, player->terms->turn_ms * CLOCK_MILLISECOND + bot->bank);
    send_turn(player, bot, bot->state, NULL);
}

static void settle_turn(const struct player *player, struct bot *bot) {
    int64_t left = bot->meter.allowance - meter_charge(&bot->meter);
    bot->state = NULL;
    bot->used = meter_charge(&bot->meter);
    if (is_timed(player) && left < bot->bank) {
        bot->bank = left > 0 ? left : 0;
    }
}

static void miss_for_time(struct player *player, const struct bot *bot) {
    player_miss(player, "no answer within the time limit of %d ms%s: it %s", player->terms->turn_ms,
                player->terms->bank_ms > 0 ? ", and its bank is spent" : "",
                bot->meter.slept > bot->meter.computed ? "was asleep or blocked" : "was computing");
}

static void take_answer(struct player *player, struct bot *bot, const struct frame *frame) {
    const struct type *type = &match_setup(player->match)->rules->schema.player_action;
    fray_value action;
    struct error error;
    int64_t now = clock_now();
    rest(player, bot, READY, now);
    bool in_time = !is_timed(player) || meter_stop(&bot->meter, now);
    settle_turn(player, bot);
    if (!in_time) {
        miss_for_time(player, bot);
    } else if (frame->flag == FRAME_PASS) {
        player_miss(player, "%.*s", (int)frame->payload.size, (const char *)frame->payload.bytes);
    } else if (protobuf_decode(type, frame->payload, &(struct value_path){.name = type->name},
                               match_scratch(player->match), &action, &error)) {
        player_answer(player, action);
    } else {
        player_miss(player, "%s", error.message);
    }
}

// What it took to get here is charged to no turn.
static void become_ready(struct player *player, struct bot *bot) {
    int64_t now = clock_now();
    bot->has_joined = true;
    if (is_timed(player) && player->busy) {
        meter_stop(&bot->meter, now);
    }
    if (bot->state) {
        start_turn(player, bot);
    } else {
        rest(player, bot, READY, now);
    }
}

static void take_frame(struct player *player, struct bot *bot, const struct frame *frame) {
    bool joining = bot->phase == STARTING || (bot->phase == LEAVING && player->reuse);
    struct error error;
    if (bot->phase == THINKING) {
        take_answer(player, bot, frame);
    } else if (bot->phase == READY) {
        give_up(player, bot, ERROR_REFUSED, "the bot sent a message when none was asked for");
    } else if (joining &&
               !protocol_check_join(frame, &match_setup(player->match)->rules->schema, &error)) {
        stop(player, bot, &error);
    } else if (joining || bot->phase == LATE) {
        become_ready(player, bot);
    }
}

// This wait is timed even where turns are not.
static void await_last_words(struct player *player, struct bot *bot) {
    int64_t now = clock_now();
    process_freeze(&bot->connection.process, false);
    meter_stop(&bot->meter, now);
    meter_start(&bot->meter, LAST_WORDS_MS * CLOCK_MILLISECOND, now);
    bot->phase = DYING;
    player->busy = true;
    player->deadline = meter_deadline(&bot->meter);
}

static void read_frames(struct player *player, struct bot *bot) {
    struct buffer *inbox = &bot->connection.inbox;
    connection_receive(&bot->connection, player->watches);
    while (inbox->size > 0) {
        struct frame frame;
        long frame_size = protocol_read_frame(buffer_span(inbox), &frame);
        if (frame_size == 0) {
            break;
        }
        if (frame_size < 0) {
            give_up(player, bot, ERROR_REFUSED,
                    "the bot sent something that is not a frame of at most %d MiB",
                    FRAME_MAX_SIZE >> 20);
        } else {
            take_frame(player, bot, &frame);
        }
        buffer_drop_front(inbox, bot->phase == STOPPED ? 0 : (size_t)frame_size);
    }
    if (bot->connection.hung_up && bot->phase != STOPPED && bot->phase != LEAVING) {
        await_last_words(player, bot);
    }
}

static void run_out_of_time(struct player *player, struct bot *bot, int64_t now) {
    int64_t patience = (int64_t)player->terms->turn_ms * BOT_HUNG_TURNS;
    patience = (patience > BOT_HUNG_MS ? patience : BOT_HUNG_MS) + player->terms->bank_ms;
    if (bot->phase == STARTING) {
        give_up(player, bot, ERROR_REFUSED, "the bot was not ready within %g s of starting",
                player->terms->start_ms / 1000.0);
    } else if (bot->phase == THINKING) {
        rest(player, bot, LATE, now);
        settle_turn(player, bot);
        miss_for_time(player, bot);
    } else if (bot->phase != LATE) {
        give_up(player, bot, ERROR_REFUSED, "the bot closed its connection");
    } else if (to_milliseconds(bot->used += meter_charge(&bot->meter)) >= patience) {
        give_up(player, bot, ERROR_REFUSED, "the bot hung at tick %u, and was stopped",
                bot->sent_tick);
    } else {
        rest(player, bot, LATE, now);
        bot->state = NULL;
        player_miss(player, "still no answer to tick %u", bot->sent_tick);
    }
}

static void look_at_clock(struct player *player, struct bot *bot, int64_t now) {
    if (!player->busy) {
        player->deadline = CLOCK_NEVER;
        process_freeze(&bot->connection.process, true);
        return;
    }
    enum meter_verdict verdict = meter_look(&bot->meter, now);
    player->deadline = meter_deadline(&bot->meter);
    if (verdict == METER_SPENT) {
        run_out_of_time(player, bot, now);
    } else if (verdict == METER_STARVED) {
        give_up(player, bot, ERROR_SYSTEM, "the machine is too busy: the bot ran for %d ms in %d s",
                to_milliseconds(bot->meter.computed), to_milliseconds(bot->meter.waited) / 1000);
    }
}

// Prints are read first, as those that came before an answer belong to its tick.
void bot_wake(struct player *player) {
    struct bot *bot = player->own;
    struct connection *connection = &bot->connection;
    if (player->watches[WATCH_OUTPUT].revents) {
        connection_read_output(connection, &player->log, player->seat);
    }
    if (player->watches[WATCH_SOCKET].revents & POLLOUT) {
        connection_flush(connection);
    }
    if (player->watches[WATCH_SOCKET].revents & ~POLLOUT ||
        player->watches[WATCH_ANSWERS].revents) {
        read_frames(player, bot);
    }
    int64_t now = clock_now();
    if (bot->phase != STOPPED && connection->hung_up && connection->silent) {
        stop(player, bot, NULL);
    } else if (now >= player->deadline) {
        look_at_clock(player, bot, now);
    }
    connection_watch(connection, player->watches);
}

void bot_begin(struct player *player) {
    struct bot *bot = player->own;
    player->fate = NULL;
    bot->launch.interactive = !is_timed(player); // For a debugger.
    bot->bank = player->terms->turn_ms > 0 ? player->terms->bank_ms * CLOCK_MILLISECOND : 0;
    bot->used = 0;

    if (bot->phase == STOPPED && connection_open(&bot->connection, &bot->launch, &bot->fate)) {
        bot->phase = STARTING;
        bot->has_joined = false;
        meter_attach(&bot->meter, &bot->connection.process, player->terms->turn_ms);
        rouse(player, bot, player->terms->start_ms * CLOCK_MILLISECOND);
    } else if (bot->phase == STOPPED) {
        share_fate(player, bot);
    }
    connection_watch(&bot->connection, player->watches);
}

// A late bot gets a turn's time to catch up, and then all of this turn's.
void bot_ask(struct player *player, const fray_value *state) {
    struct bot *bot = player->own;
    bot->state = state;
    if (bot->phase == STOPPED) {
        share_fate(player, bot);
    } else if (bot->phase == LATE) {
        rouse(player, bot, player->terms->turn_ms * CLOCK_MILLISECOND);
    } else {
        start_turn(player, bot);
    }
    connection_watch(&bot->connection, player->watches);
}

// Only a bot that owes nothing can be kept for the next match.
void bot_end(struct player *player, const fray_value *state, const struct result *result) {
    struct bot *bot = player->own;
    if (bot->phase == STOPPED) {
        return;
    }
    player->reuse = player->reuse && bot->phase == READY;
    bot->connection.parting = !player->reuse;
    bot->phase = LEAVING;
    rouse(player, bot, BOT_EXIT_MS * CLOCK_MILLISECOND);

    send_turn(player, bot, state, result);
    connection_watch(&bot->connection, player->watches);
}

void bot_sit_out(struct player *player) {
    struct bot *bot = player->own;
    if (bot->phase != STOPPED && is_timed(player)) {
        process_freeze(&bot->connection.process, true);
    }
}
