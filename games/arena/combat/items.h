// Items: what lies about, is picked up, and comes back.
#pragma once

#include "combat/figures.h"
#include "saved.h"

enum {
    STOCK_ROOM = 1024 // Further items work, but no bot is told of them.
};

struct item {
    uint32_t shelf;     // Its place in the stock, from 1; or 0 for none.
    saved_bool settled; // It has found its place.
    saved_bool dropped; // By a player: it never comes back.
    saved_bool taken;   // At least once.
    uint8_t own_solid;  // 1 more than its `solid` while it is there, if that is no trigger.
    uint32_t thrower, thrown_tick; // That seat cannot take it at once.
};

// Where the level's items are, in little memory, as each bot's senses go through it all.
struct stock {
    uint32_t count;
    struct shelf {
        float x, y, z;
        saved_bool present, landmark;
        fray_handle item; // Zero if the shelf is free.
    } shelves[STOCK_ROOM];
};

struct placing {
    const char *class_name;
    fray_vector origin;
};

// What an item of the level's will be, and where it will lie. House bots may ask too.
struct placing item_foresee(fray_context *fray, const fray_level_object *object);

fray_think item_spawn, item_think;
fray_touch item_touch;

// Starts the clocks of those that first appear after a wait.
void items_begin_play(fray_context *fray);

// Gives a player what an item has, whether that is present or not, and leaves it as it is.
void item_give(fray_context *fray, const fray_entity *item, fray_entity *player);

// Puts one that is yet to settle on show, just where it is.
void item_display(fray_context *fray, fray_entity *item);

// Just before any entity is freed.
void stock_forget(fray_context *fray, const fray_entity *entity);

// drops.c

// Leaves a dead player's weapon on the floor where it stood.
void item_drop_weapon(fray_context *fray, fray_entity *player);

// Throws a new item that lasts so long, or with 0 for ever. NULL if a script has cancelled it.
fray_entity *item_throw(fray_context *fray, fray_entity *player, const char *class_name,
                        double seconds);
