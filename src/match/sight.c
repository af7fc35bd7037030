#include "match/sight.h"

#include "assets/level.h"
#include "base/memory.h"
#include "physics/ray.h"
#include "physics/trace.h"

enum {
    CORNER_COUNT = 4,
    RAY_COUNT = SIGHT_EYE_COUNT + CORNER_COUNT,
    HINTED_ENTITIES = 256, // More share their hints.
};

static const double EARSHOT = 2000;  // Of a sound at full volume, which is then a tenth as loud.
static const double FOOTSTEPS = 320; // Whatever is nearer is sent, even behind a wall.
static const double PEEK = 96;       // How far a player runs in 300 ms.
static const double MARGIN = 16;     // A look may be larger than its box, and moves on.

// A vacant seat and a spectator's flight have no place that walls could hide anything from.
static bool has_eyes(const struct entities *entities, int seat) {
    return entities && entities->in_3d && seat > 0 &&
           entities->records[seat]->presence == PRESENCE_ACTIVE &&
           entities->records[seat]->entity.movetype != FRAY_MOVE_TYPE_SPECTATE;
}

static fray_vector eye_of(const fray_entity *player) {
    return fray_add(player->origin, (fray_vector){0, 0, player->eye});
}

static uint32_t *hints_of(struct entities *entities, int seat) {
    const size_t count = (size_t)HINTED_ENTITIES * RAY_COUNT;
    if (!entities->sight_hints) {
        size_t seats = (size_t)entities->fray->setup.seat_count;
        entities->sight_hints = memory_zeroed(seats * count * sizeof(uint32_t));
    }
    return entities->sight_hints + (size_t)(seat - 1) * count;
}

struct sight sight_of(struct entities *entities, int seat) {
    static const fray_vector WAYS[SIGHT_EYE_COUNT] = {
        {0, 0, 0}, {1, 0, 0}, {-1, 0, 0}, {0, 1, 0}, {0, -1, 0}, {0, 0, 1},
    };
    if (!has_eyes(entities, seat)) {
        return (struct sight){0};
    }
    struct sight sight = {&level_of(entities->level)->clip, &entities->records[seat]->entity,
                          .hints = hints_of(entities, seat)};
    const struct obstacle world = {.clip = sight.clip};
    sight.eyes[0] = eye_of(sight.player);
    for (int i = 1; i < SIGHT_EYE_COUNT; i++) {
        struct trace_query peek = {sight.eyes[0], fray_along(sight.eyes[0], WAYS[i], PEEK),
                                   .mask = FRAY_CONTENTS_SOLID};
        sight.eyes[i] = space_trace((struct space){&world, 1}, &peek).end;
    }
    return sight;
}

static bool is_clear(const struct sight *sight, fray_vector eye, fray_vector target,
                     uint32_t *hint) {
    return !ray_is_blocked(sight->clip, eye, target, FRAY_CONTENTS_OPAQUE, hint);
}

// Each eye looks at its middle. The seat's own also looks at the corners of its outline: the upper
// two as they are, and the lower two further out and just clear of the floor.
static bool is_in_view(const struct sight *sight, fray_box box, uint32_t *hints) {
    fray_vector middle = box_centre(box);
    for (int i = 0; i < SIGHT_EYE_COUNT; i++) {
        if (is_clear(sight, sight->eyes[i], middle, &hints[i])) {
            return true;
        }
    }
    fray_vector reach = box_reach(box);
    fray_vector line = fray_subtract(middle, sight->eyes[0]);
    fray_vector aside = fray_unit((fray_vector){line.y, -line.x, 0});
    double width = fray_dot(vector_abs(aside), reach);
    for (int i = 0; i < CORNER_COUNT; i++) {
        bool is_top = i < 2;
        fray_vector corner =
            fray_along(middle, aside, (i % 2 ? 1 : -1) * (width + (is_top ? 0 : MARGIN)));
        corner.z += is_top ? reach.z : -reach.z * 0.9;
        if (is_clear(sight, sight->eyes[0], corner, &hints[SIGHT_EYE_COUNT + i])) {
            return true;
        }
    }
    return false;
}

// A door or a lift is too large to judge by a few rays, and a light shows round corners.
bool sight_takes_in(const struct sight *sight, const fray_entity *entity) {
    if (!sight->clip || entity->part > 0 || entity->light > 0 || entity->visible_to > 0 ||
        handle_equal(entity->owner, sight->player->handle)) {
        return true;
    }
    fray_box box = entity_box(entity);
    double distance = fray_length(fray_subtract(box_centre(box), sight->eyes[0]));
    return distance < FOOTSTEPS + fray_length(box_reach(box)) ||
           is_in_view(sight, box,
                      &sight->hints[(size_t)(entity->handle.index % HINTED_ENTITIES) * RAY_COUNT]);
}

uint64_t sight_miss_sound(const struct entities *entities, fray_vector place, double volume) {
    uint64_t seats = 0;
    for (int seat = 1; entities && seat <= entities->fray->setup.seat_count; seat++) {
        if (has_eyes(entities, seat) &&
            fray_length(fray_subtract(place, eye_of(&entities->records[seat]->entity))) >
                EARSHOT * volume) {
            seats |= seat_bit(seat);
        }
    }
    return seats;
}

uint64_t sight_miss_flash(const struct entities *entities, fray_vector place) {
    uint64_t seats = sight_miss_sound(entities, place, 1);
    for (uint64_t rest = seats; rest; rest &= rest - 1) {
        int seat = __builtin_ctzll(rest) + 1;
        fray_vector eye = eye_of(&entities->records[seat]->entity);
        fray_vector near = fray_along(place, fray_unit(fray_subtract(eye, place)), MARGIN);
        if (!ray_is_blocked(&level_of(entities->level)->clip, eye, near, FRAY_CONTENTS_OPAQUE,
                            &(uint32_t){0})) {
            seats &= ~seat_bit(seat);
        }
    }
    return seats;
}
