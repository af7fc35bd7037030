#include "view/view.h"

#include "arena.h"

void view_begin(fray_context *fray) {
    assets_precache(fray);
    readouts_begin(fray);
}

// Everybody who sees a player is sent these, so they are only what the eye would tell.
const char *const *view_client_fields(fray_context *fray, void *state) {
    static const char *const FIELDS[] = {"player.weapon", NULL};
    (void)fray, (void)state;
    return FIELDS;
}

bool view_is_open(fray_context *fray, int seat) {
    return seat == 0 || fray_player(fray, seat)->movetype == FRAY_MOVE_TYPE_SPECTATE;
}

void view_render(fray_context *fray, const void *state, int seat) {
    (void)state;
    if (seat == 0) {
        guns_draw(fray);
    }
    streaks_draw(fray, seat);
    readouts_draw(fray, seat);
}
