// A remote player that flows: the actions that wait for a step, and the one that is held.
#include "runner/remote_private.h"

#include "base/clock.h"
#include "schema/protobuf.h"

static bool takes_commands(const struct player *player) {
    return match_setup(player->match)->rules->capabilities & CAPABILITY_COMMANDS;
}

// In real time, a person who does nothing is doing nothing.
static bool is_held(const struct remote_player *remote) {
    return remote->manner != MANNER_PERSON || !remote->setup.tempo->real_time;
}

void remote_forget(struct remote_player *remote) {
    remote->backlog.size = 0;
    remote->backlog_count = 0;
    remote->holds = false;
}

static void begin_holding(struct player *player, const fray_value *action) {
    struct remote_player *remote = player->own;
    remote->holds = true;
    remote->held.size = 0;
    protobuf_encode(&remote->held, remote_action_type(player), action);
}

void remote_hold(struct player *player, const fray_value *action) {
    struct remote_player *remote = player->own;
    remote->holds = false;
    if (remote->flows && is_held(remote)) {
        begin_holding(player, action);
    }
}

static bool decode(struct player *player, struct span bytes, fray_value *action) {
    const struct type *type = remote_action_type(player);
    struct value_path path = {.name = type->name};
    struct arena *arena = match_scratch(player->match);
    struct error ignored;
    return protobuf_decode(type, bytes, &path, arena, action, &ignored) &&
           value_validate(type, action, &path, arena, &ignored);
}

// With no command to fill, it is only dropped.
static bool take_oldest(struct player *player, fray_command *command) {
    struct remote_player *remote = player->own;
    struct reader reader = reader_of(buffer_span(&remote->backlog));
    fray_command oldest = {0};
    oldest.sequence = (uint32_t)reader_varint(&reader);
    oldest.seen_tick = (uint32_t)reader_varint(&reader);
    struct span action = reader_sized(&reader);
    bool decoded = command && decode(player, action, &oldest.action);
    if (decoded) {
        *command = oldest;
    }
    buffer_drop_front(&remote->backlog, remote->backlog.size - reader.left);
    remote->backlog_count--;
    return decoded;
}

// A key that repeats says nothing new, and must not delay the next.
static bool repeats_held(struct player *player, const fray_value *action) {
    const struct remote_player *remote = player->own;
    fray_value held;
    return remote->holds && decode(player, buffer_span(&remote->held), &held) &&
           value_equal(&held, action);
}

static int tick_rate_of(const struct player *player) {
    return match_setup(player->match)->rules->game->tick_rate;
}

static int backlog_capacity(const struct player *player) {
    if (remote_walks(player)) {
        return ration_capacity(tick_rate_of(player));
    }
    return takes_commands(player) ? MATCH_MAX_COMMANDS : REMOTE_BACKLOG;
}

void remote_keep(struct player *player, const fray_command *command) {
    struct remote_player *remote = player->own;
    const fray_value *action = &command->action;
    bool from_person = remote->manner == MANNER_PERSON;
    if (from_person && is_held(remote) && repeats_held(player, action)) {
        return;
    }
    while (remote->backlog_count >= (from_person ? backlog_capacity(player) : 1)) {
        take_oldest(player, NULL);
    }
    buffer_varint(&remote->backlog, command->sequence);
    buffer_varint(&remote->backlog, command->seen_tick);
    size_t begun = buffer_begin_sized(&remote->backlog);
    protobuf_encode(&remote->backlog, remote_action_type(player), action);
    buffer_end_sized(&remote->backlog, begun);
    remote->backlog_count++;
    remote_hold(player, action);
}

// Repeats come unevenly, so one stands in for the next while that is late. A game that takes
// commands gets each once instead, in whichever tick it comes.
void remote_keep_held(struct player *player, const fray_value *action, uint32_t seen_tick) {
    struct remote_player *remote = player->own;
    const fray_command command = {.seen_tick = seen_tick, .action = *action};
    if (takes_commands(player)) {
        remote_keep(player, &command);
        return;
    }
    if (!repeats_held(player, action)) {
        remote_keep(player, &command);
        begin_holding(player, action);
    }
    int64_t tick = CLOCK_SECOND / tick_rate_of(player);
    remote->held_until = clock_now() + tick + REMOTE_LATE_MS * CLOCK_MILLISECOND;
    remote->held_seen_tick = seen_tick;
}

static void submit(struct player *player, fray_command command) {
    struct remote_player *remote = player->own;
    uint32_t tick = match_tick(player->match);
    uint32_t wanted = command.sequence > 0 ? command.sequence : tick;
    command.sequence = remote->sequence > wanted ? remote->sequence : wanted;
    remote->sequence = command.sequence + 1;
    player->missed = !match_submit(player->match, player->seat, command, &player->miss) &&
                     !match_input(player->match, player->seat)->action;
}

static struct helping helping_of(struct player *player) {
    struct remote_player *remote = player->own;
    int waiting = remote->backlog_count;
    if (remote_walks(player)) {
        return ration_serve(&remote->ration, waiting, match_allowance(player->match, player->seat),
                            tick_rate_of(player));
    }
    return (struct helping){.played = takes_commands(player) ? waiting : waiting > 0};
}

static void play_backlog(struct player *player, struct helping helping) {
    for (int i = 0; i < helping.dropped + helping.played; i++) {
        fray_command command;
        if (take_oldest(player, i < helping.dropped ? NULL : &command)) {
            submit(player, command);
        }
    }
}

void remote_commit(struct player *player) {
    struct remote_player *remote = player->own;
    if (remote->tidings & TIDINGS_ASKED) {
        remote_say_whether_asked(player);
    }
    if (!remote->state) {
        return;
    }
    remote->state = NULL;
    fray_command command = {.seen_tick = match_tick(player->match)};
    if (remote->holds && !is_held(remote)) {
        remote->holds = clock_now() < remote->held_until;
        command.seen_tick = remote->held_seen_tick;
    }
    struct helping helping = helping_of(player);
    if (helping.played > 0) {
        play_backlog(player, helping);
    } else if (remote->holds && decode(player, buffer_span(&remote->held), &command.action)) {
        submit(player, command);
    } else if (!is_held(remote)) {
        player->missed = false;
        match_excuse(player->match, player->seat);
    } else if (!player->missed) {
        player_miss(player, "it has sent no action yet");
    }
}
