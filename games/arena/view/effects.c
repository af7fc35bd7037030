#include "view/effects.h"

#include "arena.h"

void effects_precache(fray_context *fray) {
    (void)fray;
}

void effect_sound(fray_context *fray, const char *name, fray_vector place) {
    (void)fray, (void)name, (void)place;
}

void effect_shot(fray_context *fray, const fray_entity *player, const struct gun *gun) {
    effect_sound(fray, gun->sound, player->origin);
}

void effect_pellet(fray_context *fray, const fray_entity *player, const struct gun *gun, int pellet,
                   const fray_trace *trace) {
    (void)fray, (void)player, (void)gun, (void)pellet, (void)trace;
}

void effect_bounce(fray_context *fray, const fray_entity *projectile, const fray_trace *trace) {
    (void)fray, (void)projectile, (void)trace;
}

void effect_blast(fray_context *fray, const fray_entity *projectile, const struct gun *gun,
                  fray_vector normal) {
    (void)fray, (void)projectile, (void)gun, (void)normal;
}

void effect_hit(fray_context *fray, const struct hit *hit) {
    (void)fray, (void)hit;
}

void effect_death(fray_context *fray, const struct hit *hit) {
    (void)fray, (void)hit;
}

void effect_pickup(fray_context *fray, const fray_entity *player, const fray_entity *item,
                   const struct supply *supply) {
    (void)fray, (void)player, (void)item, (void)supply;
}

void effect_item_return(fray_context *fray, const fray_entity *item) {
    (void)fray, (void)item;
}

void effect_appear(fray_context *fray, const fray_entity *player, fray_vector place) {
    (void)fray, (void)player, (void)place;
}

void effect_message(fray_context *fray, int seat, const char *text) {
    (void)fray, (void)seat, (void)text;
}
