// A player: entering, falling out, how it looks, and what it is told.
#include "arena.h"

#include <string.h>

enum {
    FULL_HEALTH = 100,
    RUNNING_SPEED = 40,
};

void player_enter(fray_context *fray, void *state, fray_entity *player) {
    (void)state;
    player->movetype = FRAY_MOVE_TYPE_WALK;
    player->solid = FRAY_SOLID_BOX;
    player->mins = (fray_vector){-16, -16, -24};
    player->maxs = (fray_vector){16, 16, 32};
    player->model = PLAYER_MODEL;
    player->sequence = "stand";
    player->velocity = (fray_vector){0};
    player->warps++;
    data_of(player)->health = FULL_HEALTH;
    spawns_place(fray, player);
    fray_set_score(fray, player->seat, data_of(player)->frags);
}

void player_fall(fray_context *fray, void *state, fray_entity *player) {
    data_of(player)->frags--;
    player_enter(fray, state, player);
    fray_particles(fray, &(fray_burst){.position = player->origin, .color = player->color});
}

static const char *sequence_of(const fray_entity *player) {
    fray_vector pace = {player->velocity.x, player->velocity.y, 0};
    bool moves = fray_length(pace) > RUNNING_SPEED;
    if (player->eye < 0) {
        return moves ? "creep" : "crouch";
    }
    if (!player->ground.generation && player->water_level < FRAY_WATER_LEVEL_WAIST) {
        return "leap";
    }
    return moves ? "run" : "stand";
}

void player_pose(fray_context *fray, void *state, fray_entity *player, const fray_input *input) {
    (void)state;
    (void)input;
    const char *sequence = sequence_of(player);
    if (strcmp(sequence, player->sequence) != 0) {
        player->sequence = sequence;
        player->since = (int)fray_tick(fray);
    }
}

static fray_value vector_value(fray_context *fray, fray_vector vector) {
    fray_value record = fray_record(fray, 3);
    record.items[0] = fray_float(vector.x);
    record.items[1] = fray_float(vector.y);
    record.items[2] = fray_float(vector.z);
    return record;
}

fray_value player_observe(fray_context *fray, const void *state, int seat) {
    (void)state;
    const fray_entity *player = fray_player(fray, seat);
    fray_value told = fray_record(fray, STATE_FIELDS);
    told.items[STATE_ORIGIN] = vector_value(fray, player->origin);
    told.items[STATE_VELOCITY] = vector_value(fray, player->velocity);
    told.items[STATE_HEALTH] = fray_int(data_of(player)->health);
    told.items[STATE_YAW] = fray_float(player->angles.y);
    told.items[STATE_PITCH] = fray_float(player->angles.x);
    told.items[STATE_GROUNDED] = fray_bool(player->ground.generation != 0);
    told.items[STATE_WATER_LEVEL] = fray_int(player->water_level);
    return told;
}
