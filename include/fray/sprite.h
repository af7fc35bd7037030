// What a game may know of a sprite: its sizes and timings, the same as every client has.
#pragma once

#include "fray/context.h"

// A named run of frames: an Aseprite tag, a Quake group, or an entry of the settings file.
typedef struct fray_sequence_info {
    const char *name;
    int from;        // Its first frame, counted from the sprite's frame 0.
    int to;          // Its last.
    int frame_count; // In each of its views, if it has rotations.
    double duration; // In seconds, with all its repeats: INFINITY if it loops, 0 if it is still.
} fray_sequence_info;

// A named part of every frame, in pixels from the top left.
typedef struct fray_region_info {
    const char *name;
    int x;
    int y;
    int width;
    int height;
} fray_region_info;

// Written by the engine. It lasts as long as the game, but a savegame cannot hold a pointer to it.
typedef struct fray_sprite_info {
    bool missing; // It could not be read, and the rest describes the placeholder that is shown.
    int width;    // Of an untrimmed frame, in pixels.
    int height;
    double scale;    // Scene units to a pixel.
    double origin_x; // The point that goes at an item's position, in pixels from the top left.
    double origin_y;
    int frame_count;
    double duration; // Of all its frames, which play when no sequence is named.
    int sequence_count;
    const fray_sequence_info *const *sequences;
    int region_count;
    const fray_region_info *const *regions;
} fray_sprite_info;

// In any call: describes a sprite in the game's folder, and is never NULL. The game may now depend
// on its files, so a replay records their hashes.
const fray_sprite_info *fray_sprite(fray_context *fray, const char *name);

// The place of a sequence in `sequences`, from 0, or -1 if there is none of that name.
int fray_sequence_index(const fray_sprite_info *sprite, const char *name);

// The duration of the sequence at an index, or 0 if there is none.
double fray_sequence_duration(const fray_sprite_info *sprite, int index);

// NULL if there is none of that name.
const fray_region_info *fray_region(const fray_sprite_info *sprite, const char *name);
