// Buttons, which slide in when they are touched, shot or used, and then fire their targets.
#include "map/fixtures.h"
#include "view/effects.h"

static void install_button(fray_context *fray, fray_entity *button) {
    fixture_of(button)->rest = button->origin;
    fixture_of(button)->away = mover_slid(fray, button);
    mover_declare(fray, button, FRAY_PASSAGE_FIXTURE);
}

static void use_button(fray_context *fray, fray_entity *button, fray_entity *activator) {
    if (fixture_of(button)->journey == JOURNEY_RESTING) {
        fixture_of(button)->activator = handle_of(activator);
        mover_send(fray, button, JOURNEY_LEAVING);
        effect_sound(fray, "sounds/button.wav", middle_of(button));
    }
}

void button_touch(fray_context *fray, void *state, fray_entity *self, fray_entity *other,
                  const fray_trace *trace) {
    (void)state, (void)trace;
    if (player_is_alive(other) && data_of(self)->health == 0 &&
        fixture_of(self)->journey == JOURNEY_RESTING) {
        fray_entity_use(fray, self, other);
    }
}

const struct role BUTTON = {"button", install_button, .use = use_button};
