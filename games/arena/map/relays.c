// Unseen points that pass a use on, count, wait, or do something for the activator.
#include <stdio.h>

#include "map/fixtures.h"
#include "view/effects.h"

enum {
    QUAKE_3_FOR_RED = 1,
    QUAKE_3_FOR_BLUE = 2,
    RELAY_PICKS_ONE = 4,
    PRINT_PRIVATELY = 4,
    COUNT_SILENTLY = 1,
    TIMER_STARTS_ON = 1,
};

enum {
    RED = 1,
    BLUE = 2,
};

static bool is_for_team(const fray_entity *entity, int team) {
    return !has_flag(entity, QUAKE_3_FOR_RED | QUAKE_3_FOR_BLUE) ||
           (team == RED && has_flag(entity, QUAKE_3_FOR_RED)) ||
           (team == BLUE && has_flag(entity, QUAKE_3_FOR_BLUE));
}

// Quake's relay has no flags, and its maps leave stray ones.
static void use_relay(fray_context *fray, fray_entity *relay, fray_entity *activator) {
    bool has_flags = is_of_class(fray, relay, "target_relay");
    if (has_flags && activator && !is_for_team(relay, activator->team)) {
        return;
    }
    if (!has_flags || !has_flag(relay, RELAY_PICKS_ONE)) {
        map_fire_targets(fray, relay, activator);
        return;
    }
    fray_found targets = find_named(fray, keys_of(relay)->target);
    if (targets.count > 0) {
        use_target(fray, relay, targets.entities[fray_random_below(fray, targets.count)],
                   activator);
    }
}

static void use_counter(fray_context *fray, fray_entity *counter, fray_entity *activator) {
    struct keys *keys = keys_of(counter);
    if (keys->count <= 0) {
        return;
    }
    if (--keys->count == 0) {
        map_fire_targets(fray, counter, activator);
    } else if (activator && activator->seat && !has_flag(counter, COUNT_SILENTLY)) {
        char text[sizeof "2147483647 more to go"];
        snprintf(text, sizeof text, "%d more to go", keys->count);
        effect_message(fray, activator->seat, text);
    }
}

static void think_after_wait(fray_context *fray, fray_entity *entity) {
    entity->next_think = fray_time(fray) + fixture_wait(fray, entity);
}

// Its `delay` is another name for its `wait`.
static void install_delayer(fray_context *fray, fray_entity *delayer) {
    (void)fray;
    struct keys *keys = keys_of(delayer);
    keys->wait = keys->delay > 0 ? keys->delay : keys->wait;
    keys->delay = 0;
}

// Another use meanwhile starts the wait anew.
static void use_delayer(fray_context *fray, fray_entity *delayer, fray_entity *activator) {
    fixture_of(delayer)->activator = handle_of(activator);
    think_after_wait(fray, delayer);
}

static void use_timer(fray_context *fray, fray_entity *timer, fray_entity *activator) {
    fixture_of(timer)->activator = handle_of(activator);
    timer->next_think = timer->next_think == FRAY_NEVER ? fray_time(fray) : FRAY_NEVER;
}

static void install_timer(fray_context *fray, fray_entity *timer) {
    if (has_flag(timer, TIMER_STARTS_ON)) {
        use_timer(fray, timer, NULL);
    }
}

void timer_think(fray_context *fray, void *state, fray_entity *self) {
    think_after_wait(fray, self);
    fire_think(fray, state, self);
}

static fray_found gifts_of(fray_context *fray, const fray_entity *giver) {
    const char *name = keys_of(giver)->target;
    return name ? fray_find(fray, &(fray_search){"item", "name", .value = fray_string(name)})
                : (fray_found){0};
}

// An item that never thinks never appears.
static void install_giver(fray_context *fray, fray_entity *giver) {
    fray_found gifts = gifts_of(fray, giver);
    for (uint32_t i = 0; i < gifts.count; i++) {
        gifts.entities[i]->next_think = FRAY_NEVER;
        gifts.entities[i]->solid = FRAY_SOLID_NOT;
    }
}

static void use_giver(fray_context *fray, fray_entity *giver, fray_entity *activator) {
    fray_found gifts = gifts_of(fray, giver);
    for (uint32_t i = 0; i < gifts.count && activator && player_is_alive(activator); i++) {
        item_give(fray, gifts.entities[i], activator);
    }
}

static void use_printer(fray_context *fray, fray_entity *printer, fray_entity *activator) {
    const char *message = keys_of(printer)->message;
    for (int seat = 1; message && seat <= fray_seat_count(fray); seat++) {
        bool reads = has_flag(printer, PRINT_PRIVATELY)
                         ? activator && activator->seat == seat
                         : is_for_team(printer, fray_team(fray, seat));
        if (reads && fray_is_present(fray, seat)) {
            effect_message(fray, seat, message);
        }
    }
}

static void use_disarmer(fray_context *fray, fray_entity *disarmer, fray_entity *activator) {
    (void)fray, (void)disarmer;
    if (activator) {
        data_of(activator)->kit.power = 0;
    }
}

const struct role RELAY = {"relay", .use = use_relay};
const struct role COUNTER = {"counter", .use = use_counter};
const struct role STARTER = {"starter", .install = think_after_wait};
const struct role DELAYER = {"delayer", install_delayer, .use = use_delayer};
const struct role TIMER = {"timer", install_timer, .use = use_timer};
const struct role GIVER = {"giver", install_giver, .use = use_giver};
const struct role PRINTER = {"printer", .use = use_printer};
const struct role DISARMER = {"disarmer", .use = use_disarmer};
