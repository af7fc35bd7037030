#include "runner/bot.h"

#include <errno.h>
#include <sys/socket.h>
#include <unistd.h>

#include "base/clock.h"
#include "runner/protocol.h"
#include "schema/protobuf.h"

enum {
    READ_SIZE = 1 << 16,
    LAST_WORDS_MS = 250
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
    struct process process;
    enum phase phase;
    struct buffer inbox, outbox;
    bool hung_up, silent;    // Whether its socket, and its output, have ended.
    const fray_value *state; // Of the turn that is still to be answered, or NULL.
    uint32_t sent_tick;
    int64_t sent_at;
    struct error fate;
};

void bot_prepare(struct player *player, struct launch launch) {
    struct bot *bot = ARENA_ARRAY(&player->arena, struct bot, 1);
    bot->launch = launch;
    player->own = bot;
}

void bot_release(struct player *player) {
    struct bot *bot = player->own;
    if (bot) {
        if (bot->process.keeper) {
            process_stop(&bot->process, &bot->fate);
        }
        buffer_free(&bot->inbox);
        buffer_free(&bot->outbox);
    }
}

static void watch(struct player *player, const struct bot *bot) {
    bool running = bot->process.keeper;
    player->deadline = player->busy ? player->deadline : CLOCK_NEVER;
    player->watches[0].fd = running && !bot->hung_up ? bot->process.socket : -1;
    player->watches[0].events = bot->outbox.size > 0 ? POLLIN | POLLOUT : POLLIN;
    player->watches[1].fd = running && !bot->silent ? bot->process.output : -1;
    player->watches[1].events = POLLIN;
}

// Without a limit on turns there is no clock at all, as a debugger may be holding the bot.
static void wait_for(struct player *player, int milliseconds) {
    player->busy = true;
    player->deadline =
        player->terms->turn_ms > 0 ? clock_now() + milliseconds * CLOCK_MILLISECOND : CLOCK_NEVER;
}

static void read_output(struct player *player, struct bot *bot) {
    char text[READ_SIZE];
    ssize_t size = read(bot->process.output, text, sizeof text);
    if (size > 0) {
        log_write(&player->log, player->seat, text, (size_t)size);
    }
    bot->silent = size == 0;
}

static void stop(struct player *player, struct bot *bot, struct error *ending) {
    read_output(player, bot);
    bot->phase = STOPPED;
    bot->inbox.size = 0;
    bot->outbox.size = 0;
    player->busy = false;
    process_stop(&bot->process, ending);
}

// Once `fate` is written: ends the turn in progress, if there is one.
static void share_fate(struct player *player, struct bot *bot) {
    if (bot->state) {
        bot->state = NULL;
        player_miss(player, "%s", bot->fate.message);
    }
}

PRINTF_LIKE(3)
static void give_up(struct player *player, struct bot *bot, const char *format, ...) {
    va_list list;
    va_start(list, format);
    error_set_list(&bot->fate, ERROR_REFUSED, format, list);
    va_end(list);
    struct error ignored;
    stop(player, bot, &ignored);
    share_fate(player, bot);
}

static void bury(struct player *player, struct bot *bot) {
    bool exited = bot->silent;
    stop(player, bot, &bot->fate);
    if (!exited) {
        error_set(&bot->fate, ERROR_REFUSED, "the bot closed its connection");
    } else {
        error_prefix(&bot->fate, "the bot ");
    }
    share_fate(player, bot);
}

// A failure shows as the end of the socket, when that is next read.
static void flush(const struct player *player, struct bot *bot) {
    ssize_t size = send(bot->process.socket, bot->outbox.bytes, bot->outbox.size, MSG_NOSIGNAL);
    if (size >= 0 || errno != EAGAIN) {
        buffer_drop_front(&bot->outbox, size >= 0 ? (size_t)size : bot->outbox.size);
    }
    if (bot->phase == LEAVING && !player->reuse && bot->outbox.size == 0) {
        shutdown(bot->process.socket, SHUT_WR);
    }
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
        .bank_ms = player->terms->bank_ms,
        .last_miss = player->missed ? player->miss.message : NULL,
        .result = result,
    };
    protocol_write_turn(&bot->outbox, &turn);
    flush(player, bot);
}

static void start_turn(struct player *player, struct bot *bot) {
    send_turn(player, bot, bot->state, NULL);
    bot->phase = THINKING;
    wait_for(player, player->terms->turn_ms);
    bot->sent_at = player->deadline - player->terms->turn_ms * CLOCK_MILLISECOND;
}

static void take_answer(struct player *player, struct bot *bot, const struct frame *frame) {
    const struct type *type = &match_setup(player->match)->rules->schema.player_action;
    fray_value action;
    struct error error;
    bot->phase = READY;
    bot->state = NULL;
    if (frame->flag == FRAME_PASS) {
        player_miss(player, "%.*s", (int)frame->payload.size, (const char *)frame->payload.bytes);
    } else if (protobuf_decode(type, frame->payload, &(struct value_path){.name = type->name},
                               match_scratch(player->match), &action, &error)) {
        player_answer(player, action);
    } else {
        player_miss(player, "%s", error.message);
    }
}

static void take_join(struct player *player, struct bot *bot, const struct frame *frame) {
    struct error error;
    if (!protocol_check_join(frame, &match_setup(player->match)->rules->schema, &error)) {
        give_up(player, bot, "%s", error.message);
        return;
    }
    bot->phase = READY;
    player->busy = false;
}

static void take_frame(struct player *player, struct bot *bot, const struct frame *frame) {
    if (bot->phase == THINKING) {
        take_answer(player, bot, frame);
    } else if (bot->phase == STARTING || (bot->phase == LEAVING && player->reuse)) {
        take_join(player, bot, frame);
    } else if (bot->phase == LATE) {
        bot->phase = READY;
        if (bot->state) {
            start_turn(player, bot);
        }
    } else if (bot->phase == READY) {
        give_up(player, bot, "the bot sent a message when none was asked for");
    }
}

static void read_socket(struct player *player, struct bot *bot) {
    ssize_t size = recv(bot->process.socket, buffer_reserve(&bot->inbox, READ_SIZE), READ_SIZE, 0);
    bot->hung_up = size == 0 || (size < 0 && errno != EAGAIN);
    bot->inbox.size += size > 0 ? (size_t)size : 0;
    while (bot->inbox.size > 0) {
        struct frame frame;
        long frame_size = protocol_read_frame(buffer_span(&bot->inbox), &frame);
        if (frame_size == 0) {
            break;
        }
        if (frame_size < 0) {
            give_up(player, bot, "the bot sent something that is not a frame of at most %d MiB",
                    FRAME_MAX_SIZE >> 20);
        } else {
            take_frame(player, bot, &frame);
        }
        buffer_drop_front(&bot->inbox, bot->phase == STOPPED ? 0 : (size_t)frame_size);
    }
    if (bot->hung_up && bot->phase != STOPPED && bot->phase != LEAVING) {
        bot->phase = DYING;
        player->busy = true;
        player->deadline = clock_now() + LAST_WORDS_MS * CLOCK_MILLISECOND;
    }
}

static void run_out_of_time(struct player *player, struct bot *bot) {
    int64_t patience = (int64_t)player->terms->turn_ms * BOT_HUNG_TURNS;
    patience = patience > BOT_HUNG_MS ? patience : BOT_HUNG_MS;
    if (bot->phase == STARTING) {
        give_up(player, bot, "the bot was not ready within %d s of starting",
                player->terms->start_ms / 1000);
    } else if (bot->phase == THINKING) {
        bot->phase = LATE;
        bot->state = NULL;
        player_miss(player, "no answer within the time limit of %d ms", player->terms->turn_ms);
    } else if (bot->phase != LATE) {
        bury(player, bot);
    } else if (clock_now() - bot->sent_at >= patience * CLOCK_MILLISECOND) {
        give_up(player, bot, "the bot hung at tick %u, and was stopped", bot->sent_tick);
    } else {
        bot->state = NULL;
        player_miss(player, "still no answer to tick %u", bot->sent_tick);
    }
}

// Prints are read first, as those that came before an answer belong to its tick.
void bot_wake(struct player *player) {
    struct bot *bot = player->own;
    if (player->watches[1].revents) {
        read_output(player, bot);
    }
    if (player->watches[0].revents & POLLOUT) {
        flush(player, bot);
    }
    if (player->watches[0].revents & ~POLLOUT) {
        read_socket(player, bot);
    }
    if (bot->phase != STOPPED && bot->hung_up && bot->silent) {
        bury(player, bot);
    } else if (player->busy && clock_now() >= player->deadline) {
        run_out_of_time(player, bot);
    }
    watch(player, bot);
}

void bot_begin(struct player *player) {
    struct bot *bot = player->own;
    if (bot->phase == STOPPED && process_start(&bot->process, &bot->launch, &bot->fate)) {
        bot->phase = STARTING;
        bot->hung_up = false;
        bot->silent = false;
        wait_for(player, player->terms->start_ms);
    }
    watch(player, bot);
}

// A late bot gets a turn's time to catch up, and then all of this turn's.
void bot_ask(struct player *player, const fray_value *state) {
    struct bot *bot = player->own;
    bot->state = state;
    if (bot->phase == STOPPED) {
        share_fate(player, bot);
    } else if (bot->phase == LATE) {
        wait_for(player, player->terms->turn_ms);
    } else {
        start_turn(player, bot);
    }
    watch(player, bot);
}

// Only a bot that owes nothing can be kept for the next match.
void bot_end(struct player *player, const fray_value *state, const struct result *result) {
    struct bot *bot = player->own;
    if (bot->phase == STOPPED) {
        return;
    }
    player->reuse = player->reuse && bot->phase == READY;
    bot->phase = LEAVING;
    send_turn(player, bot, state, result);
    wait_for(player, BOT_EXIT_MS);
    watch(player, bot);
}
