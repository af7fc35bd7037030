// A native game with an HTTP translation: the server is told a total, and answers with a digit.
#include <fray/fray.h>
#include <stdio.h>

struct memory {
    int asked;
    char json[64];
};

static void init(fray_context *fray, void *state) {
    (void)fray;
    (void)state;
}

static void step(fray_context *fray, void *state, const fray_input *inputs) {
    (void)fray;
    *(int *)state += inputs[1].action ? inputs[1].action->items[0].integer : 0;
}

static fray_value observe(fray_context *fray, const void *state, int seat) {
    (void)seat;
    fray_value view = fray_record(fray, 1);
    view.items[0] = fray_int(*(const int *)state);
    return view;
}

static fray_request request(fray_context *fray, void *data, const fray_exchange *exchange) {
    (void)fray;
    struct memory *memory = data;
    if (exchange->occasion != FRAY_TURN) {
        return (fray_request){0};
    }
    snprintf(memory->json, sizeof memory->json, "{\"asked\":%d,\"total\":%d}", ++memory->asked,
             exchange->player_state->items[0].integer);
    return (fray_request){"/add", memory->json};
}

static const char *reply(fray_context *fray, void *memory, const fray_exchange *exchange,
                         const char *body, size_t size, fray_value *action) {
    (void)memory;
    (void)exchange;
    if (size != 1) {
        return "expected a digit";
    }
    *action = fray_record(fray, 1);
    action->items[0] = fray_int(body[0] - '0');
    return NULL;
}

const fray_game fray_native_game = {
    .contract = FRAY_CONTRACT,
    .name = "digits",
    .author = "Tests",
    .version = "1",
    .players = {1, 1},
    .max_ticks = 3,
    .player_state = FRAY_STRINGS("total: int"),
    .player_action = FRAY_STRINGS("add: int 0..9"),
    .state.size = sizeof(int),
    .init = init,
    .step = step,
    .observe = observe,
    .http = {sizeof(struct memory), request, reply},
};
