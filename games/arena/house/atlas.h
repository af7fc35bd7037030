// What a house bot knows of a level's items: where they lie, when they should be there, and what
// they are worth to it.
#pragma once

#include "combat/figures.h"
#include "saved.h"

struct bot;

enum {
    ATLAS_SPOTS = 512, // It knows of further items only while it sees them.
    ATLAS_FINDS = 4,   // The first so many spots are for those, and for dropped weapons.
    ATLAS_WARES = 48,
};

struct spot {
    float x, y, z;
    float back; // When it should be there, in seconds of the match.
    uint8_t ware;
    uint8_t misses;     // Trips to it in a row that were in vain.
    saved_bool visited; // By itself, or by another whom it heard.
};

// A class of item.
struct ware {
    uint32_t name_hash;
    struct supply supply; // Without its texts.
};

struct atlas {
    uint32_t spot_count, ware_count, find_count;
    saved_bool is_bare; // A script has cleared the level of its items.
    fray_vector middle; // Of all the items.
    struct spot spots[ATLAS_SPOTS];
    struct ware wares[ATLAS_WARES];
};

static inline uint32_t atlas_size(const struct atlas *atlas) {
    return atlas->spot_count < ATLAS_SPOTS ? atlas->spot_count : ATLAS_SPOTS;
}

static inline fray_vector spot_origin(const struct spot *spot) {
    return (fray_vector){spot->x, spot->y, spot->z};
}

// From the level's objects. `start` is when the level began.
void atlas_learn(struct bot *bot, double start);

// Notes the items that it sees.
void atlas_look(struct bot *bot);

// A player at that place has taken what lies there.
void atlas_take(struct bot *bot, fray_vector place);

// Whether it has a good view of a spot and sees nothing there, which it then notes.
bool atlas_sees_empty(struct bot *bot, struct spot *spot);

// It leaves a spot alone for a while, and the longer the more often that happens.
void atlas_give_up(struct bot *bot, struct spot *spot);

// Fills in what each ware is worth to the bot now, in points of health; or 0 if it is of no use.
void atlas_appraise(const struct bot *bot, double worths[ATLAS_WARES]);
