// A native game that logs what the contract tells it of a sprite.
#include "fray/fray.h"

static void init(fray_context *fray, void *state) {
    (void)state;
    const fray_sprite_info *sprite = fray_sprite(fray, "a.png");
    const fray_region_info *top = fray_region(sprite, "top");
    int turn = fray_sequence_index(sprite, "turn");
    fray_log(fray, "%d frames; turn is %d, and lasts %g; top is %d by %d; %s", sprite->frame_count,
             turn, fray_sequence_duration(sprite, turn), top->width, top->height,
             fray_region(sprite, "foot") ? "a foot" : "no foot");
}

static void step(fray_context *fray, void *state, const fray_input *inputs) {
    (void)state;
    (void)inputs;
    fray_finish(fray, NULL);
}

static fray_value observe(fray_context *fray, const void *state, int seat) {
    (void)state;
    (void)seat;
    return fray_record(fray, 1);
}

const fray_game fray_native_game = {
    .contract = FRAY_CONTRACT,
    .name = "measuring",
    .author = "Tests",
    .version = "1.0.0",
    .players = {1, 1},
    .player_state = FRAY_STRINGS("count: int"),
    .player_action = FRAY_STRINGS("move: int"),
    .state = {.size = sizeof(int)},
    .init = init,
    .step = step,
    .observe = observe,
};
