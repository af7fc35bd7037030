#include "view/effects.h"

#include <math.h>

#include "arena.h"
#include "view/pen.h"

enum {
    GUN_QUIET_TICKS = 12, // A gun that fires faster than a machine gun is heard this often.
    FASTEST_HEARD = 6,
    VOICE_QUIET_TICKS = 20,
    LARGEST_HIT = 250,        // As the HUD counts it.
    LONGEST_SOUND_NAME = 256, // The engine takes no more, and a map may name an item's sound.
};

static const double SMALLEST_BLAST = 64; // Its radius. Anything less only sizzles.
static const double SLOWEST_BOUNCE = 60;

// clang-format off
static const fray_burst
    FIRE = {.count = 22, .size = 44, .spread = 150, .life = 0.45, .color = "#ff7a22", .glowing = true},
    SMOKE = {.count = 10, .size = 46, .spread = 55, .gravity = -50, .life = 1.3, .color = "#26221f70"},
    SIZZLE = {.count = 8, .size = 7, .spread = 90, .life = 0.25, .color = "#b06bff", .glowing = true},
    SPARKS = {.count = 14, .size = 2.5, .spread = 190, .gravity = 600, .life = 0.5, .color = "#ffd27a", .glowing = true},
    WRECK = {.count = 60, .size = 4, .spread = 280, .gravity = 700, .life = 1.1, .color = "#ffb04a", .glowing = true},
    SHIMMER = {.count = 14, .size = 3, .spread = 45, .gravity = -90, .life = 0.6, .color = "#cfe6ff", .glowing = true},
    ARRIVAL = {.count = 50, .size = 4, .spread = 90, .gravity = -220, .life = 0.6, .color = "#7fc4ff", .glowing = true};
// clang-format on

static struct marks *marks_of(fray_context *fray, const fray_entity *player) {
    return &state_of(fray)->view.marks[player->seat];
}

static void play(fray_context *fray, const char *name, fray_vector place, double volume,
                 int maker) {
    if (name[0] && strlen(name) <= LONGEST_SOUND_NAME) {
        fray_play_sound(fray, &(fray_sound){name, .placed = true, .position = rounded(place),
                                            .volume = volume, .maker = maker});
    }
}

static void scatter(fray_context *fray, fray_burst burst, fray_vector place) {
    burst.position = rounded(place);
    fray_particles(fray, &burst);
}

static void send_line(fray_context *fray, int seat, const char *event, const char *text) {
    char json[LINE_ROOM];
    struct pen pen = PEN_ON(json);
    pen_line(&pen, "", text);
    fray_send(fray, seat, event, pen_finish(&pen, ""));
}

void effect_sound(fray_context *fray, const char *name, fray_vector place) {
    play(fray, name, place, 0.75, 0);
}

void effect_shot(fray_context *fray, const fray_entity *player, const struct gun *gun) {
    if (tick_after(fray, gun->delay) - fray_tick(fray) >= FASTEST_HEARD ||
        take_turn(fray, &marks_of(fray, player)->gun_quiet_until,
                  (double)GUN_QUIET_TICKS / TICK_RATE)) {
        play(fray, gun->sound, player->origin, 1, player->seat);
    }
}

void effect_pellet(fray_context *fray, const fray_entity *player, const struct gun *gun, int pellet,
                   const fray_trace *trace) {
    if (pellet == 0) {
        streaks_begin(fray, player, (int)gun->weapon, trace->end_position);
    }
}

void effect_bounce(fray_context *fray, const fray_entity *projectile, const fray_trace *trace) {
    if (-fray_dot(trace->velocity, trace->normal) > SLOWEST_BOUNCE) {
        play(fray, "sounds/bounce.wav", projectile->origin, 0.5, 0);
    }
}

void effect_blast(fray_context *fray, const fray_entity *projectile, const struct gun *gun,
                  fray_vector normal) {
    if (gun->splash_radius < SMALLEST_BLAST) {
        play(fray, "sounds/sizzle.wav", projectile->origin, 0.5, 0);
        scatter(fray, SIZZLE, fray_along(projectile->origin, normal, 4));
        return;
    }
    fray_vector place = fray_along(projectile->origin, normal, 16);
    play(fray, "sounds/blast.wav", place, 1, 0);
    scatter(fray, SMOKE, place);
    scatter(fray, FIRE, place);
}

// Only which way it came from, so that nobody learns where an unseen attacker stands.
static int32_t yaw_against(fray_vector direction) {
    if (fabs(direction.x) + fabs(direction.y) < 0.1) {
        return -1;
    }
    return (int32_t)(fray_atan2(-direction.y, -direction.x) / RADIANS_IN_DEGREE + 360) % 360;
}

static void cry_out(fray_context *fray, const struct hit *hit) {
    bool burns = hit->cause == CAUSE_LAVA || hit->cause == CAUSE_SLIME;
    play(fray, burns ? "sounds/burn.wav" : "sounds/pain.wav", hit->target->origin, 0.75, 0);
    if (cause_is_weapon(hit->cause)) {
        scatter(fray, SPARKS, middle_of(hit->target));
    }
}

void effect_hit(fray_context *fray, const struct hit *hit) {
    if (!hit->target->seat) {
        return;
    }
    struct marks *marks = marks_of(fray, hit->target);
    uint32_t damage = (uint32_t)fmin(hit->taken + hit->absorbed, LARGEST_HIT);
    marks->suffered += damage;
    marks->hurt_yaw = yaw_against(hit->direction);
    if (hit->attacker && hit->attacker->seat && hit->attacker != hit->target) {
        marks_of(fray, hit->attacker)->dealt += damage;
    }
    if (data_of(hit->target)->health > 0 &&
        take_turn(fray, &marks->voice_quiet_until, (double)VOICE_QUIET_TICKS / TICK_RATE)) {
        cry_out(fray, hit);
    }
}

void effect_death(fray_context *fray, const struct hit *hit) {
    play(fray, "sounds/death.wav", hit->target->origin, 1, 0);
    scatter(fray, WRECK, middle_of(hit->target));
    char json[64];
    struct pen pen = PEN_ON(json);
    pen_number(&pen, "[", hit->target->seat);
    pen_number(&pen, ",", hit->attacker ? hit->attacker->seat : 0);
    pen_string(&pen, ",", cause_name(hit->cause));
    fray_send(fray, FRAY_EVERYONE, "death", pen_finish(&pen, "]"));
}

void effect_pickup(fray_context *fray, const fray_entity *player, const struct supply *supply) {
    play(fray, supply->sound, player->origin, supply->power > 0 ? 1 : 0.75, 0);
    if (supply->title[0]) {
        send_line(fray, player->seat, "pickup", supply->title);
    }
}

void effect_item_return(fray_context *fray, const fray_entity *item) {
    play(fray, "sounds/item_return.wav", item->origin, 0.5, 0);
    scatter(fray, SHIMMER, item->origin);
}

void effect_appear(fray_context *fray, const fray_entity *player) {
    play(fray, "sounds/teleport.wav", player->origin, 0.75, 0);
    scatter(fray, ARRIVAL, raised(player->origin, -12));
}

void effect_message(fray_context *fray, int seat, const char *text) {
    send_line(fray, seat, "message", text);
}
