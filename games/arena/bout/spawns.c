// Where a player enters the map.
#include "arena.h"

enum {
    HEADROOM = 18, // Mappers leave spawn points a little way into the floor.
    SPACING = 40,  // Between players who share one.
    MAX_RING = 3,
};

// A map for one player has only starts, and one for capturing flags may have only teams' points.
fray_found spawns_find(fray_context *fray) {
    const char *const *class_name =
        FRAY_STRINGS("info_player_deathmatch", "team_spawn", "info_player_start");
    fray_found found = {0};
    for (; *class_name && found.count == 0; class_name++) {
        found = fray_find(fray, &(fray_search){.class_name = *class_name});
    }
    return found;
}

static fray_trace try_move(fray_context *fray, const fray_entity *player, fray_vector start,
                           fray_vector move, uint32_t mask) {
    return fray_cast(
        fray,
        &(fray_probe){
            start, fray_add(start, move), {player->mins, player->maxs}, mask, .ignore = player});
}

// Whether the player has room so far aside from a point, without a wall or a drop between them.
static bool find_place(fray_context *fray, const fray_entity *player, fray_vector point,
                       fray_vector aside, fray_vector *place) {
    const uint32_t walls = FRAY_CONTENTS_SOLID | FRAY_CONTENTS_CLIP;
    const fray_vector up = {0, 0, HEADROOM};
    fray_trace down = try_move(fray, player, fray_add(point, up), fray_times(up, -1), walls);
    fray_trace across =
        try_move(fray, player, down.starts_inside ? point : down.end_position, aside, walls);
    *place = across.end_position;
    bool has_floor = fray_same(aside, (fray_vector){0}) ||
                     try_move(fray, player, *place, fray_times(up, -3), walls).fraction < 1;
    return across.fraction == 1 && has_floor &&
           !try_move(fray, player, *place, (fray_vector){0}, FRAY_MASK_PLAYER).starts_inside;
}

// Ring 0 is the point itself, and each further one a square around it.
static bool find_in_ring(fray_context *fray, const fray_entity *player, fray_vector point, int ring,
                         fray_vector *place) {
    for (int x = -ring; x <= ring; x++) {
        int stride = x == -ring || x == ring ? 1 : 2 * ring;
        for (int y = -ring; y <= ring; y += stride) {
            if (find_place(fray, player, point, (fray_vector){x * SPACING, y * SPACING, 0},
                           place)) {
                return true;
            }
        }
    }
    return false;
}

static void put_at(fray_entity *player, fray_vector place, const fray_entity *point) {
    player->origin = place;
    player->angles = (fray_vector){0, point->angles.y, 0};
}

void spawns_place(fray_context *fray, fray_entity *player) {
    fray_found points = spawns_find(fray);
    if (points.count == 0) {
        const fray_level *level = fray_current_level(fray);
        fray_log(fray, "warning: %s has no info_player_deathmatch or other spawn point",
                 level->name);
        put_at(player, fray_along(level->position, level->size, 0.5), fray_world(fray));
        return;
    }
    uint64_t first = fray_random_below(fray, points.count);
    for (int ring = 0; ring <= MAX_RING; ring++) {
        for (uint32_t i = 0; i < points.count; i++) {
            const fray_entity *point = points.entities[(first + i) % points.count];
            fray_vector place;
            if (find_in_ring(fray, player, point->origin, ring, &place)) {
                put_at(player, place, point);
                return;
            }
        }
    }
    put_at(player, points.entities[first]->origin, points.entities[first]);
}
