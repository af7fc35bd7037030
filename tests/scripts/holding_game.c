// A game that keeps a pointer to one of a crowd while a script runs, then moves it and looks for
// it.
#include <fray/fray.h>
#include <fray/script.h>

enum {
    CROWD = 600
};

static void init(fray_context *fray, void *state) {
    fray_entity *last = NULL;
    for (int i = 0; i < CROWD; i++) {
        last = fray_entity_create(fray, "bystander");
        fray_entity_spawn(fray, last);
    }
    *(fray_handle *)state = last->handle;
}

static void step(fray_context *fray, void *state, const fray_input *inputs) {
    (void)inputs;
    fray_entity *held = fray_entity_get(fray, *(fray_handle *)state);
    fray_entity_use(fray, fray_world(fray), NULL);
    fray_vector place = {25, 25, 0};
    held->origin = place;
    fray_set_score(fray, 1, fray_find(fray, &(fray_search){.point = &place}).count);
}

static fray_value observe(fray_context *fray, const void *state, int seat) {
    (void)state, (void)seat;
    return fray_record(fray, 1);
}

const fray_game fray_native_game = {
    .contract = FRAY_CONTRACT,
    .name = "holding",
    .author = "Tests",
    .version = "1",
    .players = {1, 1},
    .tick_rate = 60,
    .capabilities = FRAY_STRINGS("entities"),
    .player_state = FRAY_STRINGS("x: int?"),
    .player_action = FRAY_STRINGS("x: int"),
    .state = {sizeof(fray_handle)},
    .entities = {.classes = (const fray_class[]){{"bystander"}, {0}}},
    .init = init,
    .step = step,
    .observe = observe,
};
