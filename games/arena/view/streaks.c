// The line of each player's latest instant shot. As an item it costs nothing unless somebody
// watches, and goes only to those who can see it.
#include <math.h>

#include "arena.h"
#include "view/pen.h"

enum {
    FADING_STEPS = 4,
    SHORTEST_STAY = 8, // In ticks. An item that lasts until the next shot is not sent anew.
};

struct streak {
    const char *color;
    double width;
    uint32_t ticks;
    bool steady;      // It stays on its gun, and does not fade.
    bool conspicuous; // It is sent to those who see any of it, and not only its start.
};

static const struct streak STREAKS[WEAPON_END] = {
    [WEAPON_MACHINE_GUN] = {"#f5c531", 1.5, .ticks = 4},
    [WEAPON_SHOTGUN] = {"#ff8a30", 3, .ticks = 6},
    [WEAPON_LIGHTNING] = {"#4fa8e8", 5, .ticks = 5, .steady = true, .conspicuous = true},
    [WEAPON_RAIL] = {"#2fd0a0", 7, .ticks = 32, .conspicuous = true},
};

static fray_vector muzzle_of(const fray_entity *player) {
    static const fray_vector FROM_EYE = {30, -9, -10};
    fray_axes axes = fray_axes_of(player->angles);
    fray_vector ahead = fray_along(player_eye(player), axes.forward, FROM_EYE.x);
    return rounded(fray_along(fray_along(ahead, axes.left, FROM_EYE.y), axes.up, FROM_EYE.z));
}

void streaks_begin(fray_context *fray, const fray_entity *player, int weapon, fray_vector end) {
    struct marks *marks = &state_of(fray)->view.marks[player->seat];
    marks->shot_start = muzzle_of(player);
    marks->shot_end = rounded(end);
    marks->shot_tick = fray_tick(fray);
    marks->shot_count += !STREAKS[weapon].steady;
    marks->shot_weapon = weapon;
}

static bool is_seen(fray_context *fray, int seat, const struct streak *streak,
                    const struct marks *marks) {
    static const double SHARES[] = {0, 0.5, 0.95};
    fray_vector eye = player_eye(fray_player(fray, seat));
    fray_vector way = fray_subtract(marks->shot_end, marks->shot_start);
    for (size_t i = 0; i < (streak->conspicuous ? sizeof SHARES / sizeof *SHARES : 1); i++) {
        if (can_see(fray, eye, fray_along(marks->shot_start, way, SHARES[i]))) {
            return true;
        }
    }
    return false;
}

static void draw(fray_context *fray, int shooter, const struct streak *streak,
                 const struct marks *marks) {
    char id[16];
    char data[32];
    struct pen id_pen = PEN_ON(id);
    struct pen data_pen = PEN_ON(data);
    pen_number(&id_pen, "streak", shooter);
    pen_number(&data_pen, "{\"seat\":", shooter);
    uint32_t age = fray_tick(fray) - marks->shot_tick;
    uint32_t faded = streak->steady ? 0 : (age - 1) * FADING_STEPS / streak->ticks;
    fray_vector start = streak->steady ? muzzle_of(fray_player(fray, shooter)) : marks->shot_start;
    fray_draw(fray,
              &(fray_item){.id = pen_finish(&id_pen, ""),
                           .position = start,
                           .shape = FRAY_SHAPE_LINE,
                           .color = streak->color,
                           .transparency = fmin((double)faded / FADING_STEPS, 1),
                           .stroke = streak->width,
                           .points = (fray_vector[]){{0}, fray_subtract(marks->shot_end, start)},
                           .point_count = 2,
                           .warps = marks->shot_count,
                           .class_name = "streak",
                           .data = pen_finish(&data_pen, "}")});
}

// NULL if it has none now.
static const struct streak *streak_of(const fray_context *fray, const struct marks *marks) {
    const struct streak *streak = &STREAKS[(uint32_t)marks->shot_weapon % WEAPON_END];
    uint32_t age = fray_tick(fray) - marks->shot_tick;
    bool stays = age <= streak->ticks || (!streak->steady && age <= SHORTEST_STAY);
    return streak->color && stays ? streak : NULL;
}

void streaks_draw(fray_context *fray, int seat) {
    const struct view *view = &state_of(fray)->view;
    for (int shooter = 1, count = fray_seat_count(fray); shooter <= count; shooter++) {
        const struct marks *marks = &view->marks[shooter];
        const struct streak *streak = streak_of(fray, marks);
        if (streak && fray_is_present(fray, shooter) &&
            (shooter == seat || view_is_open(fray, seat) || is_seen(fray, seat, streak, marks))) {
            draw(fray, shooter, streak, marks);
        }
    }
}
