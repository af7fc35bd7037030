// Trains, which go from each path_corner to the one that it targets.
#include "map/fixtures.h"

enum {
    QUAKE_3_HARMLESS = 4
};

// A corner may have other targets beside the next.
static fray_entity *next_corner(fray_context *fray, const fray_entity *from) {
    fray_found targets = find_named(fray, keys_of(from)->target);
    for (uint32_t i = 0; i < targets.count; i++) {
        if (is_of_class(fray, targets.entities[i], "path_corner")) {
            return targets.entities[i];
        }
    }
    return NULL;
}

// Quake puts a train's least corner on the path, and Quake III its origin.
static fray_vector origin_at(const fray_context *fray, const fray_entity *train,
                             const fray_entity *corner) {
    return map_dialect(fray) == DIALECT_QUAKE ? fray_subtract(corner->origin, train->mins)
                                              : corner->origin;
}

// A corner's speed holds for the stretch that begins there.
void train_think(fray_context *fray, void *state, fray_entity *self) {
    (void)state;
    const fray_entity *corner = entity_of(fray, fixture_of(self)->other);
    const fray_entity *next = corner ? next_corner(fray, corner) : NULL;
    if (next) {
        double speed = fixture_speed(keys_of(corner)->speed != 0 ? corner : self);
        fixture_of(self)->other = next->handle;
        mover_go(fray, self, origin_at(fray, self, next), speed);
    }
}

void train_arrive(fray_context *fray, void *state, fray_entity *self) {
    fray_entity *corner = entity_of(fray, fixture_of(self)->other);
    if (!corner) {
        return;
    }
    if (keys_of(corner)->wait < 0) {
        fixture_of(self)->off = true;
    } else if (keys_of(corner)->wait > 0) {
        self->next_think = fray_time(fray) + fixture_wait(fray, corner);
    } else {
        train_think(fray, state, self);
    }
    map_fire_targets(fray, corner, NULL);
}

static void install_train(fray_context *fray, fray_entity *train) {
    const fray_entity *corner = next_corner(fray, train);
    if (!corner) {
        map_warn(fray, train, "stays where it is, as its target is no path_corner");
        mover_declare(fray, train, FRAY_PASSAGE_FIXTURE);
        return;
    }
    if (has_flag_of(fray, DIALECT_QUAKE_3, train, QUAKE_3_HARMLESS)) {
        keys_of(train)->dmg = 0;
    }
    train->origin = origin_at(fray, train, corner);
    fixture_of(train)->other = corner->handle;
    fixture_of(train)->off = train->name && map_dialect(fray) == DIALECT_QUAKE;
    train->next_think = fixture_of(train)->off ? FRAY_NEVER : fray_time(fray);
}

static void use_train(fray_context *fray, fray_entity *train, fray_entity *activator) {
    (void)activator;
    if (fixture_of(train)->off) {
        fixture_of(train)->off = false;
        train_think(fray, NULL, train);
    }
}

const struct role TRAIN = {"train", install_train, .use = use_train};
