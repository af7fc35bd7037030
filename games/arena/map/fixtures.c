// The roles, and what they all have in common.
#include "map/fixtures.h"

#include <math.h>
#include <stdlib.h>
#include <strings.h>

#include "combat/damage.h"

static const double LONGEST_WAIT = 1e6; // Longer than any match.
static const double FASTEST = 10000;    // Mappers write anything large for "at once".
static const double USUAL_GRAVITY = 800, MOST_GRAVITY = 10000;

static const struct role NO_ROLE = {0};

static const struct role *const ROLES[] = {
    &NO_ROLE, &WALL,     &DOOR,    &SECRET_DOOR, &LIFT,       &BUTTON, &TRAIN,   &ROTOR,
    &BOBBER,  &PENDULUM, &TRIGGER, &PAD,         &TELEPORTER, &HURT,   &KILLER,  &EXIT,
    &RELAY,   &COUNTER,  &STARTER, &TIMER,       &DELAYER,    &GIVER,  &PRINTER, &DISARMER,
};

enum {
    ROLE_COUNT = sizeof ROLES / sizeof(struct role *)
};

enum dialect map_dialect(const fray_context *fray) {
    const char *extension = strrchr(fray_current_level(fray)->name, '.');
    return extension && strcasecmp(extension, ".bsp") == 0 ? DIALECT_QUAKE_3 : DIALECT_QUAKE;
}

// What the world's `gravity` multiplies `sv_gravity` by. Mappers write 0 for the default.
static double gravity_share(const fray_context *fray) {
    const fray_property *key = fray_find_property(fray_current_level(fray)->properties, "gravity");
    double gravity = key ? strtod(key->text, NULL) : 0;
    return gravity > 0 ? fmin(gravity, MOST_GRAVITY) / USUAL_GRAVITY : 1;
}

double map_gravity(const fray_context *fray) {
    return fmax(option_of(fray, OPTION_GRAVITY).number * gravity_share(fray), 1);
}

const struct role *role_of(const fray_entity *entity) {
    uint32_t role = data_of(entity)->role;
    return role < ROLE_COUNT ? ROLES[role] : &NO_ROLE;
}

static uint32_t find_role(fray_context *fray, const char *class_name) {
    for (; class_name; class_name = fray_actor_get(fray, class_name).parent) {
        for (uint32_t role = 1; role < ROLE_COUNT; role++) {
            if (strcmp(ROLES[role]->class_name, class_name) == 0) {
                return role;
            }
        }
    }
    return 0;
}

const char *object_text(const fray_level_object *object, const char *key) {
    const fray_property *property = object ? fray_find_property(object->properties, key) : NULL;
    return property ? property->text : "";
}

const char *key_text(fray_context *fray, const fray_entity *entity, const char *key) {
    return object_text(fray_entity_object(fray, entity), key);
}

void map_warn(fray_context *fray, const fray_entity *entity, const char *complaint) {
    const fray_level_object *object = fray_entity_object(fray, entity);
    const char *level = fray_current_level(fray)->name;
    if (object) {
        fray_log(fray, "warning: %s%s%u: this %s %s", level,
                 map_dialect(fray) == DIALECT_QUAKE ? ":" : ", entity ", object->id,
                 entity->class_name, complaint);
    } else {
        fray_log(fray, "warning: %s: a %s %s", level, entity->class_name, complaint);
    }
}

double fixture_wait(fray_context *fray, const fray_entity *entity) {
    const struct keys *keys = keys_of(entity);
    double spread = keys->random != 0 ? keys->random * (2 * fray_random_fraction(fray) - 1) : 0;
    return fmin(fmax(keys->wait + spread, 0), LONGEST_WAIT);
}

double fixture_speed(const fray_entity *entity) {
    return clamped(keys_of(entity)->speed, -FASTEST, FASTEST);
}

void declare_passage(fray_context *fray, const fray_passage *passage) {
    if (state_of(fray)->bout.age == 0) {
        fray_declare_passage(fray, passage);
    }
}

void declare_effect(fray_context *fray, const fray_entity *trigger, const fray_entity *fixture) {
    const struct role *role = role_of(fixture);
    fray_passage passage = {.entity = trigger};
    if (trigger->solid == FRAY_SOLID_TRIGGER && role->describe &&
        role->describe(fray, fixture, &passage)) {
        declare_passage(fray, &passage);
    }
}

// A target that this mode leaves out, or that is only a light or a speaker, is no mistake.
static void install(fray_context *fray, fray_entity *entity) {
    const struct role *role = role_of(entity);
    const char *target = keys_of(entity)->target;
    fixture_of(entity)->full_health = data_of(entity)->health;
    if (target && !fray_level_find_object(fray_current_level(fray), target)) {
        map_warn(fray, entity, "has a target that is nothing's targetname");
    }
    if (role->install) {
        role->install(fray, entity);
    }
}

void fixture_spawn(fray_context *fray, void *state, fray_entity *self) {
    (void)state;
    data_of(self)->role = find_role(fray, self->class_name);
    if (state_of(fray)->wiring.installed) {
        install(fray, self);
    }
}

void map_install(fray_context *fray, void *state) {
    (void)state;
    fray_world(fray)->gravity = gravity_share(fray);
    fray_found fixtures = fray_find(fray, &(fray_search){.class_name = "fixture"});
    for (uint32_t i = 0; i < fixtures.count; i++) {
        if (!is_gone(fray, fixtures.entities[i])) {
            install(fray, fixtures.entities[i]);
        }
    }
    state_of(fray)->wiring.installed = true;
}

void map_use(fray_context *fray, void *state, fray_entity *entity, fray_entity *activator) {
    (void)state;
    fixture_use *use = role_of(entity)->use;
    if (use) {
        use(fray, entity, activator);
    }
}

void map_break(fray_context *fray, const struct hit *hit) {
    if (role_of(hit->target)->use) {
        data_of(hit->target)->health = fixture_of(hit->target)->full_health;
        fray_entity_use(fray, hit->target, hit->attacker);
    }
}
