// The gun in each player's hand, for replays and broadcasts. A seat's page has the client module,
// which draws that at no cost in bytes.
#include <math.h>

#include "arena.h"
#include "view/pen.h"

// The robot's right hand, from its origin.
static const fray_vector UPRIGHT_GRIP = {10, -9, 8}, CROUCHED_GRIP = {13, -9, -13};

static void draw(fray_context *fray, const fray_entity *player) {
    char id[16];
    struct pen pen = PEN_ON(id);
    pen_number(&pen, "gun", player->seat);
    fray_axes axes = fray_axes_of((fray_vector){0, player->angles.y, 0});
    fray_vector grip = player->crouched ? CROUCHED_GRIP : UPRIGHT_GRIP;
    fray_vector hand = fray_along(raised(player->origin, grip.z), axes.forward, grip.x);
    enum weapon weapon = (uint32_t)data_of(player)->kit.weapon % WEAPON_END;
    fray_draw(fray, &(fray_item){.id = pen_finish(&pen, ""),
                                 .model = gun_of(fray, weapon).model,
                                 .position = rounded(fray_along(hand, axes.left, grip.y)),
                                 .rotation = floor(player->angles.y + 0.5),
                                 .pitch = floor(player->angles.x + 0.5),
                                 .warps = (uint32_t)player->warps,
                                 .class_name = "gun"});
}

void guns_draw(fray_context *fray) {
    for (int seat = 1, count = fray_seat_count(fray); seat <= count; seat++) {
        const fray_entity *player = fray_player(fray, seat);
        if (player_is_alive(player) && data_of(player)->kit.weapon) {
            draw(fray, player);
        }
    }
}
