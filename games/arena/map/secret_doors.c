// Secret doors, which first step back and then slide aside.
#include "map/fixtures.h"
#include "view/effects.h"

enum {
    OPENS_ONCE = 1,
    FIRST_LEFT = 2,
    FIRST_DOWN = 4,
    NEVER_SHOT = 8,
    ALWAYS_SHOT = 16,
};

static const double CORNER_SECONDS = 1;

// `angle` is the way of its second move. By default, the first is to the right of that.
static void install_secret_door(fray_context *fray, fray_entity *door) {
    struct fixture *fixture = fixture_of(door);
    const struct keys *keys = keys_of(door);
    fray_vector second = fray_entity_direction(fray, door);
    fray_vector first =
        fray_cross(second, (fray_vector){0, 0, has_flag(door, FIRST_LEFT) ? -1 : 1});
    first = has_flag(door, FIRST_DOWN) ? (fray_vector){0, 0, -1} : fray_unit(first);
    fixture->rest = door->origin;
    fixture->corner = fray_along(fixture->rest, first,
                                 keys->t_width != 0 ? keys->t_width : mover_length(door, first));
    fixture->away = fray_along(fixture->corner, second,
                               keys->t_length != 0 ? keys->t_length : mover_length(door, second));
    bool is_shot = !has_flag(door, NEVER_SHOT) && (!door->name || has_flag(door, ALWAYS_SHOT));
    data_of(door)->health = fixture->full_health = is_shot;
    mover_declare(fray, door, FRAY_PASSAGE_FIXTURE);
}

static void set_off(fray_context *fray, fray_entity *door, fray_vector goal) {
    mover_go(fray, door, goal, fixture_speed(door));
    effect_sound(fray, "sounds/door_start.wav", middle_of(door));
}

static void begin_journey(fray_context *fray, fray_entity *door, enum journey journey) {
    fixture_of(door)->journey = (int32_t)journey;
    fixture_of(door)->is_cornering = true;
    set_off(fray, door, fixture_of(door)->corner);
}

static void use_secret_door(fray_context *fray, fray_entity *door, fray_entity *activator) {
    if (fixture_of(door)->journey == JOURNEY_RESTING) {
        keys_of(door)->message = NULL;
        begin_journey(fray, door, JOURNEY_LEAVING);
        map_fire_targets(fray, door, activator);
    }
}

void secret_door_arrive(fray_context *fray, void *state, fray_entity *self) {
    (void)state;
    struct fixture *fixture = fixture_of(self);
    effect_sound(fray, "sounds/door_stop.wav", middle_of(self));
    if (fixture->is_cornering) {
        fixture->is_cornering = false;
        self->next_think = fray_time(fray) + CORNER_SECONDS;
    } else if (fixture->journey == JOURNEY_RETURNING) {
        fixture->journey = JOURNEY_RESTING;
    } else {
        fixture->journey = JOURNEY_AWAY;
        if (!has_flag(self, OPENS_ONCE)) {
            mover_linger(fray, self);
        }
    }
}

void secret_door_think(fray_context *fray, void *state, fray_entity *self) {
    (void)state;
    const struct fixture *fixture = fixture_of(self);
    if (fixture->journey == JOURNEY_AWAY) {
        begin_journey(fray, self, JOURNEY_RETURNING);
    } else {
        set_off(fray, self, fixture->journey == JOURNEY_LEAVING ? fixture->away : fixture->rest);
    }
}

const struct role SECRET_DOOR = {"secret_door", install_secret_door, .use = use_secret_door};
