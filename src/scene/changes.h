// What changed between two scenes, in binary. docs/formats.md has the layout.
//
// The changes are a script that builds the new list of items while a cursor walks the old one. No
// id is spelt out twice, every number is a difference, and a tick that repeats a movement repeats
// its bytes, which is what a compressor needs.
#pragma once

#include "base/reader.h"
#include "scene/scene.h"

enum change_operation {
    CHANGE_KEEP, // Copies so many items from the cursor. Zero copies the rest, and ends the script.
    CHANGE_EDIT, // Copies the item at the cursor, with these parts changed.
    CHANGE_ADD,  // Adds an item that differs in these parts from the one before it.
    CHANGE_SEEK, // Moves the cursor by this zigzag distance. Zero sets the stage instead.
    CHANGE_OPERATION_BITS = 2,
};

enum {
    CHANGES_NONE_SIZE = 1 // Only equal scenes give so few bytes.
};

void changes_encode(struct buffer *out, const struct scene *before, const struct scene *after);

// Makes `after` from `before`, or fails the reader.
bool changes_decode(struct reader *reader, const struct scene *before, struct scene *after,
                    struct arena *scratch);

// The same changes as JSON, as in docs/viewer.md: appends "grid", "background" and "changes" to an
// open object. With a prefix, which must need no escaping, each picture's name is percent-encoded
// and follows it, to make an address.
void changes_write_members(struct buffer *out, const struct scene *before,
                           const struct scene *after, const char *asset_prefix);
