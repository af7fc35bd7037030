// Items: what lies about, is picked up, and comes back.
#pragma once

#include "combat/figures.h"

enum {
    STOCK_ROOM = 1024 // Further items work, but no bot is told of them.
};

struct item {
    uint32_t shelf; // Its place in the stock, from 1; or 0 for none.
    bool settled;   // It has found its place.
    bool dropped;   // By a dead player: it never comes back.
    bool taken;     // At least once.
};

// Where the level's items are, in little memory, as each bot's senses go through it all.
struct stock {
    uint32_t count;
    struct shelf {
        float x, y, z;
        bool present, landmark;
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

// Gives a player what an item has, whether that is present or not, and leaves it as it is.
void item_give(fray_context *fray, const fray_entity *item, fray_entity *player);

// Leaves a dying player's weapon where it stood.
void item_drop_weapon(fray_context *fray, const fray_entity *player);

// Just before any entity is freed.
void stock_forget(fray_context *fray, const fray_entity *entity);
