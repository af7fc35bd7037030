// A shelf: a fuzzer's input as a game's folder, from which assets are read.
//
// The line "==> NAME <==" begins another file, if NAME is one of the target's names. What comes
// before any such line has the first of the names.
#pragma once

#include "assets/catalog.h"
#include "assets/level.h"
#include "frame.h"

struct shelf {
    struct files *files;
    struct catalog *shown;  // It reads all that clients need.
    struct catalog *played; // It reads only what a match needs.
};

// The names are ended by NULL.
struct shelf shelf_open(const char *const *names, struct span input);
void shelf_close(struct shelf *shelf);

// Checks what clients and people are told of an asset. Returns its content, or NULL if the shelf
// lacks it or it is refused.
const void *shelf_read(const struct shelf *shelf, enum asset_kind kind, const char *name);

// Reads a 3D level both ways, and moves through it. Returns it, or NULL.
const struct level *shelf_explore(const struct shelf *shelf, const char *name);

// Checks a clip's tree, and traces through each of its parts.
void clip_explore(const struct clip *clip);
