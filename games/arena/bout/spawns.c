// Where a player enters the map.
#include <math.h>

#include "arena.h"
#include "scripts/hooks.h"

enum {
    HEADROOM = 18, // Mappers leave spawn points a little way into the floor.
    SPACING = 40,  // Between players who share one.
    MAX_RING = 3,
};

// A point is safe if enemies are at least this share as far from it as from the safest.
static const double SAFE_SHARE = 0.6;

static const char *const TEAM_CLASSES[][3] = {
    {"team_CTF_redspawn", "team_CTF_redplayer", "info_player_team1"},
    {"team_CTF_bluespawn", "team_CTF_blueplayer", "info_player_team2"},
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
    return cast(
        fray,
        (fray_probe){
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

static bool is_of_team(const fray_entity *point, int team) {
    for (size_t i = 0; i < sizeof *TEAM_CLASSES / sizeof **TEAM_CLASSES; i++) {
        if (strcmp(point->class_name, TEAM_CLASSES[team - 1][i]) == 0) {
            return true;
        }
    }
    return false;
}

// Maps have bases for two teams, and would put any further ones at a disadvantage.
static fray_found find_own(fray_context *fray, const fray_entity *player) {
    if (option_of(fray, OPTION_TEAMS).integer != 2) {
        return spawns_find(fray);
    }
    fray_found all = fray_find(fray, &(fray_search){.class_name = "team_spawn"});
    fray_found own = {all.entities, 0};
    for (uint32_t i = 0; i < all.count; i++) {
        if (is_of_team(all.entities[i], fray_team(fray, player->seat))) {
            own.entities[own.count++] = all.entities[i];
        }
    }
    return own.count > 0 ? own : spawns_find(fray);
}

static fray_found find_safe(fray_context *fray, const fray_entity *player, fray_found points) {
    double *distances = fray_scratch(fray, points.count * sizeof *distances);
    for (uint32_t i = 0; i < points.count; i++) {
        distances[i] = INFINITY;
    }
    for (int seat = 1; seat <= fray_seat_count(fray); seat++) {
        const fray_entity *other = fray_player(fray, seat);
        bool is_enemy = other != player && player_is_alive(other) && !bout_allies(player, other);
        for (uint32_t i = 0; is_enemy && i < points.count; i++) {
            distances[i] =
                fmin(distances[i], distance_between(other->origin, points.entities[i]->origin));
        }
    }
    double furthest = 0;
    for (uint32_t i = 0; i < points.count; i++) {
        furthest = fmax(furthest, distances[i]);
    }
    fray_found safe = {(fray_entity **)fray_scratch(fray, points.count * sizeof(fray_entity *)), 0};
    for (uint32_t i = 0; i < points.count; i++) {
        if (distances[i] >= furthest * SAFE_SHARE) {
            safe.entities[safe.count++] = points.entities[i];
        }
    }
    return safe;
}

static bool choose_in_ring(fray_context *fray, struct entrance *entrance, fray_found points,
                           int ring) {
    uint64_t first = points.count > 0 ? fray_random_below(fray, points.count) : 0;
    for (uint32_t i = 0; i < points.count; i++) {
        entrance->point = points.entities[(first + i) % points.count];
        if (find_in_ring(fray, entrance->player, entrance->point->origin, ring,
                         &entrance->origin)) {
            return true;
        }
    }
    return false;
}

static struct entrance choose(fray_context *fray, fray_entity *player) {
    struct entrance entrance = {.player = player};
    fray_found points = find_own(fray, player);
    if (points.count == 0) {
        const fray_level *level = fray_current_level(fray);
        fray_log(fray, "warning: %s has no info_player_deathmatch or other spawn point",
                 level->name);
        entrance.origin = fray_along(level->position, level->size, 0.5);
        return entrance;
    }
    fray_found safe = find_safe(fray, player, points);
    for (int ring = 0; ring <= MAX_RING; ring++) {
        if (choose_in_ring(fray, &entrance, safe, ring) ||
            choose_in_ring(fray, &entrance, points, ring)) {
            return entrance;
        }
    }
    return (struct entrance){player, points.entities[0], .origin = points.entities[0]->origin};
}

void spawns_step_aside(fray_context *fray, fray_entity *player) {
    fray_vector place;
    for (int ring = 0; ring <= MAX_RING; ring++) {
        if (find_in_ring(fray, player, player->origin, ring, &place)) {
            player->origin = place;
            return;
        }
    }
}

// A point's targets are for those who do appear there.
void spawns_place(fray_context *fray, fray_entity *player) {
    struct entrance entrance = choose(fray, player);
    fray_vector chosen = entrance.origin;
    entrance.angles =
        entrance.point ? (fray_vector){0, entrance.point->angles.y, 0} : player->angles;
    fray_call_hook(fray, HOOK_SPAWN_POINT, &entrance);
    player->origin = entrance.origin;
    player->angles = entrance.angles;
    if (!fray_same(entrance.origin, chosen)) {
        spawns_step_aside(fray, player);
    } else if (entrance.point) {
        map_fire_targets(fray, entrance.point, player);
    }
}
