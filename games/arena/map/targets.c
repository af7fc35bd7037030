// How one entity sets off others by their names, at once or after a delay.
#include <stdio.h>

#include "map/fixtures.h"
#include "view/effects.h"

enum {
    MAX_USE_DEPTH = 32,
    MAX_USES_IN_TICK = 512,
    MAX_ERRANDS = 256,
    COMPLAINT_SIZE = 160,
};

fray_found find_named(fray_context *fray, const char *name) {
    return name ? fray_find(fray, &(fray_search){.field = "name", .value = fray_string(name)})
                : (fray_found){0};
}

fray_entity *first_target(fray_context *fray, const fray_entity *entity) {
    fray_found targets = find_named(fray, keys_of(entity)->target);
    return targets.count > 0 ? targets.entities[0] : NULL;
}

static void warn_of_runaway(fray_context *fray, const fray_entity *entity, int most,
                            const char *how) {
    struct wiring *wiring = &state_of(fray)->wiring;
    if (!wiring->warned) {
        char complaint[COMPLAINT_SIZE];
        snprintf(complaint, sizeof complaint,
                 "sets off too much, so some targets are skipped: do they lead round in a circle? "
                 "At most %d may be %s",
                 most, how);
        wiring->warned = true;
        map_warn(fray, entity, complaint);
    }
}

void use_target(fray_context *fray, const fray_entity *user, fray_entity *target,
                fray_entity *activator) {
    struct wiring *wiring = &state_of(fray)->wiring;
    if (wiring->tick != fray_tick(fray)) {
        wiring->tick = fray_tick(fray);
        wiring->uses = 0;
    }
    bool is_deep = wiring->depth >= MAX_USE_DEPTH;
    if (is_deep || wiring->uses >= MAX_USES_IN_TICK) {
        warn_of_runaway(fray, fray_entity_object(fray, user) ? user : target,
                        is_deep ? MAX_USE_DEPTH : MAX_USES_IN_TICK,
                        is_deep ? "used in a chain" : "used in a tick");
        return;
    }
    wiring->uses++;
    wiring->depth++;
    fray_entity_use(fray, target, activator);
    wiring->depth--;
}

static void fire_now(fray_context *fray, const fray_entity *entity, fray_entity *activator) {
    const struct keys *keys = keys_of(entity);
    if (keys->message && activator && activator->seat) {
        effect_message(fray, activator->seat, keys->message);
    }
    fray_found doomed = find_named(fray, keys->killtarget);
    for (uint32_t i = 0; i < doomed.count; i++) {
        discard(fray, doomed.entities[i]);
    }
    fray_found targets = find_named(fray, keys->target);
    for (uint32_t i = 0; i < targets.count; i++) {
        use_target(fray, entity, targets.entities[i], activator);
    }
}

// An errand is an entity that carries the keys, so that it outlasts its sender.
static void send_errand(fray_context *fray, const fray_entity *sender,
                        const fray_entity *activator) {
    struct wiring *wiring = &state_of(fray)->wiring;
    if (wiring->errands >= MAX_ERRANDS) { // Scripts may have removed some.
        wiring->errands = fray_find(fray, &(fray_search){.class_name = "errand"}).count;
    }
    if (wiring->errands >= MAX_ERRANDS) {
        warn_of_runaway(fray, sender, MAX_ERRANDS, "delayed at once");
        return;
    }
    wiring->errands++;
    fray_entity *errand = fray_entity_create(fray, "errand");
    *keys_of(errand) = *keys_of(sender);
    fixture_of(errand)->activator = handle_of(activator);
    errand->next_think = fray_time(fray) + keys_of(sender)->delay;
    fray_entity_spawn(fray, errand);
}

void errand_think(fray_context *fray, void *state, fray_entity *self) {
    (void)state;
    state_of(fray)->wiring.errands -= state_of(fray)->wiring.errands > 0;
    fire_now(fray, self, entity_of(fray, fixture_of(self)->activator));
    discard(fray, self);
}

void map_fire_targets(fray_context *fray, fray_entity *entity, fray_entity *activator) {
    if (keys_of(entity)->delay > 0) {
        send_errand(fray, entity, activator);
    } else {
        fire_now(fray, entity, activator);
    }
}

void fire_think(fray_context *fray, void *state, fray_entity *self) {
    (void)state;
    map_fire_targets(fray, self, entity_of(fray, fixture_of(self)->activator));
}
