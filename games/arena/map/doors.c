// Sliding doors. Those that are joined open as one, by a player's nearness, a target or a shot.
#include <math.h>

#include "map/fixtures.h"
#include "view/effects.h"

enum {
    STARTS_OPEN = 1,
    QUAKE_UNJOINED = 4,
    QUAKE_NEEDS_KEY = 8 | 16,
    QUAKE_TOGGLES = 32,
    QUAKE_3_CRUSHES = 4,
};

static const fray_vector QUAKE_REACH = {60, 60, 8};
static const double QUAKE_3_REACH = 120; // Before and behind it.
static const double MESSAGE_SECONDS = 2;
static const double STEP = 18;

bool door_toggles(const fray_context *fray, const fray_entity *door) {
    return role_of(door) == &DOOR && has_flag_of(fray, DIALECT_QUAKE, door, QUAKE_TOGGLES);
}

bool door_crushes(const fray_context *fray, const fray_entity *door) {
    return role_of(door) == &DOOR &&
           (keys_of(door)->wait < 0 || has_flag_of(fray, DIALECT_QUAKE_3, door, QUAKE_3_CRUSHES));
}

static bool boxes_meet(fray_box first, fray_box second) {
    return first.mins.x <= second.maxs.x && second.mins.x <= first.maxs.x &&
           first.mins.y <= second.maxs.y && second.mins.y <= first.maxs.y &&
           first.mins.z <= second.maxs.z && second.mins.z <= first.maxs.z;
}

static fray_box box_around(fray_box first, fray_box second) {
    return (fray_box){{fmin(first.mins.x, second.mins.x), fmin(first.mins.y, second.mins.y),
                       fmin(first.mins.z, second.mins.z)},
                      {fmax(first.maxs.x, second.maxs.x), fmax(first.maxs.y, second.maxs.y),
                       fmax(first.maxs.z, second.maxs.z)}};
}

static fray_box widened(fray_box box, fray_vector reach) {
    return (fray_box){fray_subtract(box.mins, reach), fray_add(box.maxs, reach)};
}

static bool are_joined(fray_context *fray, const fray_entity *first, const fray_entity *second) {
    const char *team = key_text(fray, first, "team");
    if (team[0] && strcmp(team, key_text(fray, second, "team")) == 0) {
        return true;
    }
    return map_dialect(fray) == DIALECT_QUAKE && !has_flag(first, QUAKE_UNJOINED) &&
           !has_flag(second, QUAKE_UNJOINED) && boxes_meet(box_of(first), box_of(second));
}

// Those that have no leader yet are still where the mapper drew them.
static fray_found gather_team(fray_context *fray, fray_entity *leader) {
    fray_found doors = fray_find(fray, &(fray_search){.class_name = "door"});
    fray_found team = {(fray_entity **)fray_scratch(fray, doors.count * sizeof(fray_entity *)), 1};
    team.entities[0] = leader;
    data_of(leader)->leader = leader->handle;
    for (uint32_t member = 0; member < team.count; member++) {
        for (uint32_t i = 0; i < doors.count; i++) {
            fray_entity *door = doors.entities[i];
            if (!data_of(door)->leader.generation &&
                are_joined(fray, team.entities[member], door)) {
                data_of(door)->leader = leader->handle;
                team.entities[team.count++] = door;
            }
        }
    }
    return team;
}

// A deathmatch has no keys, so a door that needs one opens for anybody.
static bool opens_by_itself(fray_context *fray, fray_found team) {
    bool is_remote = false;
    for (uint32_t i = 0; i < team.count; i++) {
        const fray_entity *door = team.entities[i];
        if (has_flag_of(fray, DIALECT_QUAKE, door, QUAKE_NEEDS_KEY)) {
            return true;
        }
        is_remote = is_remote || door->name || data_of(door)->health > 0;
    }
    return !is_remote;
}

static fray_vector reach_of(const fray_context *fray, fray_box doorway) {
    fray_vector size = fray_subtract(doorway.maxs, doorway.mins);
    if (map_dialect(fray) == DIALECT_QUAKE) {
        return QUAKE_REACH;
    }
    if (size.z < size.x && size.z < size.y) {
        return (fray_vector){0, 0, QUAKE_3_REACH};
    }
    return size.y < size.x ? (fray_vector){0, QUAKE_3_REACH, 0}
                           : (fray_vector){QUAKE_3_REACH, 0, 0};
}

static void hang(fray_context *fray, fray_entity *door) {
    struct fixture *fixture = fixture_of(door);
    fray_vector open = mover_slid(fray, door);
    fixture->rest = has_flag(door, STARTS_OPEN) ? open : door->origin;
    fixture->away = has_flag(door, STARTS_OPEN) ? door->origin : open;
    door->origin = fixture->rest;
}

// A trigger at a door that has it as its target, or NULL.
static const fray_entity *find_doormat(fray_context *fray, const fray_entity *door) {
    fray_box near = widened(box_of(door), QUAKE_REACH);
    fray_found triggers = {0};
    if (door->name) {
        triggers = fray_find(
            fray, &(fray_search){"trigger", "target", fray_string(door->name), .box = &near});
    }
    return triggers.count > 0 && data_of(triggers.entities[0])->health == 0 ? triggers.entities[0]
                                                                            : NULL;
}

// Mappers make lifts of doors that rise under a trigger.
static fray_passage_kind passage_by_doormat(fray_context *fray, fray_found team) {
    for (uint32_t i = 0; i < team.count; i++) {
        const fray_entity *door = team.entities[i];
        const fray_entity *mat = find_doormat(fray, door);
        if (mat) {
            bool lifts = fixture_of(door)->away.z > door->origin.z + STEP &&
                         box_of(mat).mins.z >= box_of(door).maxs.z - STEP;
            return lifts ? FRAY_PASSAGE_LIFT : FRAY_PASSAGE_DOOR;
        }
    }
    return FRAY_PASSAGE_FIXTURE;
}

static void install_door(fray_context *fray, fray_entity *leader) {
    if (data_of(leader)->leader.generation) {
        return;
    }
    fray_found team = gather_team(fray, leader);
    fray_box doorway = box_of(leader);
    for (uint32_t i = 0; i < team.count; i++) {
        doorway = box_around(doorway, box_of(team.entities[i]));
        hang(fray, team.entities[i]);
    }
    fray_passage_kind kind = FRAY_PASSAGE_DOOR;
    if (opens_by_itself(fray, team)) {
        mover_add_sensor(fray, leader, widened(doorway, reach_of(fray, doorway)));
    } else {
        kind = passage_by_doormat(fray, team);
    }
    for (uint32_t i = 0; i < team.count; i++) {
        mover_declare(fray, team.entities[i], kind);
    }
}

// Its message told how to open it, and is not needed again.
static void open_team(fray_context *fray, fray_entity *leader, fray_entity *activator) {
    fray_found team = mover_team(fray, leader);
    mover_send(fray, leader, JOURNEY_LEAVING);
    for (uint32_t i = 0; i < team.count; i++) {
        keys_of(team.entities[i])->message = NULL;
        fixture_of(team.entities[i])->activator = handle_of(activator);
        if (map_dialect(fray) == DIALECT_QUAKE) {
            map_fire_targets(fray, team.entities[i], activator);
        }
    }
}

static bool is_opening(const fray_entity *door) {
    return fixture_of(door)->journey == JOURNEY_LEAVING ||
           fixture_of(door)->journey == JOURNEY_AWAY;
}

// Joined doors that share a name are used together, which counts once.
static void use_door(fray_context *fray, fray_entity *door, fray_entity *activator) {
    fray_entity *leader = mover_leader(fray, door);
    if (!take_turn(fray, &fixture_of(leader)->ready_tick, 0)) {
        return;
    }
    if (!is_opening(leader)) {
        open_team(fray, leader, activator);
    } else if (door_toggles(fray, leader)) {
        mover_send(fray, leader, JOURNEY_RETURNING);
    } else if (fixture_of(leader)->journey == JOURNEY_AWAY) {
        mover_linger(fray, leader);
    }
}

void door_sense(fray_context *fray, fray_entity *door, fray_entity *player) {
    if (!is_opening(door)) {
        fray_entity_use(fray, door, player);
    } else if (fixture_of(door)->journey == JOURNEY_AWAY) {
        mover_linger(fray, door);
    }
}

void door_touch(fray_context *fray, void *state, fray_entity *self, fray_entity *other,
                const fray_trace *trace) {
    (void)state, (void)trace;
    const char *message = keys_of(self)->message;
    if (message && player_is_alive(other) &&
        take_turn(fray, &fixture_of(self)->quiet_until, MESSAGE_SECONDS)) {
        effect_message(fray, other->seat, message);
    }
}

const struct role DOOR = {"door", install_door, .use = use_door};
