#include "remote/relay.h"

#include "base/clock.h"
#include "base/memory.h"
#include "base/secret.h"
#include "match/mirror.h"
#include "match/options.h"
#include "remote/turn.h"
#include "runner/bot.h"
#include "schema/protobuf.h"

struct relay {
    struct player *player;
    struct terms terms;
    struct line *line;
    const struct schema *schema;
    struct journal journal;
    bool has_begun; // Whether the player has.

    struct turn turn; // The latest, which lives in the arena.
    struct arena arena;
    struct buffer answer;
};

// Waits for the player or the line, which may be NULL, and lets the player act.
static void wait_once(struct player *player, const struct line *line, int64_t until) {
    struct pollfd watches[PLAYER_WATCHES + 1];
    memcpy(watches, player->watches, sizeof player->watches);
    watches[PLAYER_WATCHES] = line ? line_watch(line) : (struct pollfd){.fd = -1};
    until = line && line_deadline(line) < until ? line_deadline(line) : until;
    until = player->deadline < until ? player->deadline : until;
    if (poll(watches, COUNT_OF(watches), clock_milliseconds_until(until)) >= 0 &&
        player->kind->wake) {
        memcpy(player->watches, watches, sizeof player->watches);
        player->kind->wake(player);
    }
}

// While there is no match to attend to. Returns whether the player is idle.
static bool wait_alone(struct player *player, int milliseconds) {
    int64_t until = clock_now() + milliseconds * CLOCK_MILLISECOND;
    while (player->busy && clock_now() < until) {
        wait_once(player, NULL, until);
    }
    return !player->busy;
}

// A web server lives on after a crash, but a program does not.
static bool check_player(const struct player *player, struct error *error) {
    if (player->host_failed) {
        return error_set(error, ERROR_SYSTEM, "%s", player->miss.message);
    }
    return !player->fate || !bot_is_program(player) ||
           error_set(error, ERROR_REFUSED, "%s", player->fate->message);
}

static bool attend(struct relay *relay, struct error *error) {
    wait_once(relay->player, relay->line, CLOCK_NEVER);
    return line_advance(relay->line, error) &&
           (relay->line->over || check_player(relay->player, error) ||
            error_append(error, "; connect again to take the seat back"));
}

static bool await_player(struct relay *relay, struct error *error) {
    while (relay->player->busy && !relay->line->over) {
        if (!attend(relay, error)) {
            return false;
        }
    }
    return true;
}

static void begin_player(struct relay *relay) {
    relay->has_begun = true;
    if (relay->player->kind->begin) {
        relay->player->kind->begin(relay->player);
    }
}

static bool start_program(struct relay *relay, struct error *error) {
    begin_player(relay);
    if (!wait_alone(relay->player, TERMS_START_MS)) {
        line_tell(relay->line, "Still waiting for the bot to start.");
    }
    while (relay->player->busy) {
        wait_once(relay->player, NULL, CLOCK_NEVER);
    }
    return check_player(relay->player, error);
}

// A turn that comes again, after a break or a wrong action, brings no news of a miss.
static void show_turn(struct relay *relay) {
    struct player *player = relay->player;
    const struct turn *turn = &relay->turn;
    journal_end_tick(&relay->journal);
    if (turn->last_miss && turn->tick != relay->journal.tick) {
        journal_miss(&relay->journal, player->seat, turn->last_miss);
    }
    relay->journal.tick = turn->tick;
    relay->terms.turn_ms = turn->time_ms;
    mirror_ask(player->match, turn->tick, player->seat, turn->state);
    player->missed = turn->last_miss;
    error_set(&player->miss, ERROR_REFUSED, "%s", turn->last_miss ? turn->last_miss : "");
    if (bot_is_program(player)) {
        bot_set_clock(player, turn->bank_ms, turn->used_ms);
    }
}

// The player may still be busy with the turn before the last, and then gets a little longer.
static bool await_turn(struct relay *relay, struct error *error) {
    bool alive = line_advance(relay->line, error);
    while (alive && !relay->line->has_turn) {
        alive = attend(relay, error);
    }
    if (!alive) {
        return false;
    }
    wait_alone(relay->player, BOT_HUNG_MS);
    arena_reset(&relay->arena);
    return turn_read(&relay->turn, line_take_turn(relay->line), &relay->arena, error);
}

static void send_answer(struct relay *relay) {
    struct player *player = relay->player;
    const fray_value *action = match_input(player->match, player->seat)->action;
    relay->answer.size = 0;
    if (action) {
        protobuf_encode(&relay->answer, &relay->schema->player_action, action);
    } else {
        protocol_encode_pass(&relay->answer, span_of(player->miss.message));
    }
    line_answer(relay->line, buffer_span(&relay->answer));
}

// A player that is no program begins only now, as it may want a state to begin with.
static bool play_turn(struct relay *relay, struct error *error) {
    show_turn(relay);
    if (!relay->has_begun) {
        begin_player(relay);
    }
    if (!await_player(relay, error)) {
        return false;
    }
    if (!relay->line->over) {
        relay->player->kind->ask(relay->player, relay->turn.state);
    }
    if (!await_player(relay, error)) {
        return false;
    }
    send_answer(relay);
    return true;
}

static bool play_turns(struct relay *relay, struct result *result, struct error *error) {
    while (await_turn(relay, error)) {
        if (relay->turn.result) {
            *result = *relay->turn.result;
            show_turn(relay);
            return true;
        }
        if (!play_turn(relay, error)) {
            return false;
        }
    }
    return false;
}

// One that is still busy is left for its release to stop.
static void end_player(struct relay *relay, const fray_value *state, const struct result *result) {
    struct player *player = relay->player;
    if (relay->has_begun && !player->busy && player->kind->end) {
        player->kind->end(player, state, result);
        wait_alone(player, BOT_HUNG_MS);
    }
    journal_end_tick(&relay->journal);
}

static bool play(struct relay *relay, struct result *result, struct error *error) {
    struct player *player = relay->player;
    // `random` cannot know which actions are legal, so it takes the server's offer to try again.
    relay->line->strict = player->kind != &RANDOM_PLAYER;
    bool played = (!bot_is_program(player) || start_program(relay, error)) &&
                  play_turns(relay, result, error);
    line_close(relay->line);
    if (!played) {
        result_of_abort(result, relay->line->briefing->seat_count, 0, relay->turn.tick, "");
    }
    end_player(relay, played ? relay->turn.state : NULL, result);
    if (played && player->fate) {
        line_tell(relay->line, "At the end, %s.", player->fate->message);
    }
    return played;
}

static bool seat_in_mirror(struct relay *relay, const struct relay_order *order,
                           struct error *error) {
    const struct briefing *briefing = order->line->briefing;
    struct player *player = relay->player;
    fray_value *options = ARENA_ARRAY(&player->arena, fray_value, 1);
    if (!options_from_json(order->rules, briefing->options, &player->arena, options, error)) {
        return false;
    }
    char seed[SECRET_SIZE + 1];
    secret_make(seed, SECRET_SIZE);
    player->seat = briefing->seat;
    player->log = journal_log(&relay->journal);
    player->match = mirror_create(&(struct match_setup){
        .rules = order->rules,
        .options = options,
        .key = random_key_of(order->seed ? order->seed : seed),
        .seat_count = briefing->seat_count,
        .log = player->log,
    });
    return true;
}

bool relay_play(const struct relay_order *order, struct result *result, struct error *error) {
    struct player player;
    struct relay relay = {
        .player = &player,
        .terms = order->terms,
        .line = order->line,
        .schema = &order->rules->schema,
        .journal.console = order->console,
        .turn.state_type = &order->rules->schema.player_state,
    };
    relay.terms.turn_ms = order->rules->turn_ms; // These two limit a web server's greeting.
    relay.terms.start_ms = TERMS_START_MS;
    bool prepared = player_prepare(&player, order->player_name, &relay.terms, order->rules, error);
    relay.terms.lenient = true;
    bool played = prepared && seat_in_mirror(&relay, order, error) && play(&relay, result, error);
    match_free(player.match);
    player_release(&player);
    journal_free(&relay.journal);
    arena_free(&relay.arena);
    buffer_free(&relay.answer);
    return played;
}
