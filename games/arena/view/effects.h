// What people see and hear of each thing that happens. None of it changes the match.
#pragma once

#include "combat/damage.h"

void effect_shot(fray_context *fray, const fray_entity *player, const struct gun *gun);

// Where one pellet of an instant shot has ended, counted from 0.
void effect_pellet(fray_context *fray, const fray_entity *player, const struct gun *gun, int pellet,
                   const fray_trace *trace);
void effect_bounce(fray_context *fray, const fray_entity *projectile, const fray_trace *trace);
void effect_blast(fray_context *fray, const fray_entity *projectile, const struct gun *gun,
                  fray_vector normal);

void effect_hit(fray_context *fray, const struct hit *hit);
void effect_death(fray_context *fray, const struct hit *hit);

void effect_pickup(fray_context *fray, const fray_entity *player, const struct supply *supply);
void effect_item_return(fray_context *fray, const fray_entity *item);

// A player has come or is going, by a spawn or a teleporter.
void effect_appear(fray_context *fray, const fray_entity *player);

// A sound of the map's, as of a door.
void effect_sound(fray_context *fray, const char *name, fray_vector place);

// A line in the middle of a seat's screen, or of everyone's.
void effect_message(fray_context *fray, int seat, const char *text);
