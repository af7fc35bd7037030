// Which sequence of its model a player shows.
#include "arena.h"

static const double RUNNING_SPEED = 40;

static const char *sequence_of(const fray_entity *player) {
    fray_vector pace = {player->velocity.x, player->velocity.y, 0};
    bool moves = fray_length(pace) > RUNNING_SPEED;
    if (data_of(player)->health == 0) {
        return "die";
    }
    if (player->eye < 0) {
        return moves ? "creep" : "crouch";
    }
    if (!player->ground.generation && player->water_level < FRAY_WATER_LEVEL_WAIST) {
        return "leap";
    }
    return moves ? "run" : "stand";
}

void pose_update(fray_context *fray, fray_entity *player) {
    const char *sequence = sequence_of(player);
    if (!player->sequence || strcmp(sequence, player->sequence) != 0) {
        player->sequence = sequence;
        player->since = (int)fray_tick(fray);
    }
}
