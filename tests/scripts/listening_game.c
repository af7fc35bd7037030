// A native game that logs what scripts emit, and answers.
#include "fray/fray.h"

static void hear(fray_context *fray, void *state, const fray_cause *cause) {
    (void)state;
    const fray_event *event = cause->event;
    for (const fray_detail *detail = event->details; detail->name; detail++) {
        const fray_value *value = &detail->value;
        if (value->kind == FRAY_STRING) {
            fray_log(fray, "%s: text %s", detail->name, value->text);
        } else if (value->kind == FRAY_INT) {
            fray_log(fray, "%s: int %d", detail->name, value->integer);
        } else if (value->kind == FRAY_LIST) {
            fray_log(fray, "%s: y %g", detail->name, value->items[1].number);
        } else {
            fray_log(fray, "%s: other", detail->name);
        }
    }
    fray_emit(fray, &(fray_event){"answer", FRAY_DETAILS({"count", fray_int(7)}), event->entity});
}

static void init(fray_context *fray, void *state) {
    (void)fray, (void)state;
}

static fray_value observe(fray_context *fray, const void *state, int seat) {
    (void)state, (void)seat;
    return fray_record(fray, 1);
}

const fray_game fray_native_game = {
    .contract = FRAY_CONTRACT,
    .name = "listener",
    .author = "Tests",
    .version = "1",
    .players = {2, 2},
    .max_ticks = 1,
    .capabilities = FRAY_STRINGS("entities"),
    .player_state = FRAY_STRINGS("count: int"),
    .player_action = FRAY_STRINGS("move: int"),
    .handlers = (const fray_handler[]){{"hear", hear, "news"}, {0}},
    .init = init,
    .observe = observe,
};
