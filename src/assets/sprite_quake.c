// Quake's .spr. Its frames are numbered straight through, and each group is also a sequence.
#include "assets/sprite.h"

#include <math.h>
#include <stdio.h>

#include "assets/palette.h"
#include "base/memory.h"
#include "base/reader.h"

enum {
    QUAKE_VERSION = 1,
    LONGEST_FRAME_MS = 3600000,
};

static const char *const ORIENTATIONS[] = {"parallelUpright", "facingUpright", "parallel",
                                           "oriented", "parallelOriented"};

static int read_within(struct reader *reader, int least, int most) {
    int number = (int32_t)reader_fixed32(reader);
    if (number < least || number > most) {
        reader_fail(reader);
        return least;
    }
    return number;
}

// For now its box is measured from the origin.
static void read_frame(struct sprite *sprite, struct reader *reader, size_t file_size, double ms) {
    struct sprite_frame frame = {.trimmed = true};
    frame.box.x = read_within(reader, -SPRITE_MAX_SIDE, SPRITE_MAX_SIDE);
    frame.box.y = -read_within(reader, -SPRITE_MAX_SIDE, SPRITE_MAX_SIDE);
    frame.box.width = read_within(reader, 1, SPRITE_MAX_SIDE);
    frame.box.height = read_within(reader, 1, SPRITE_MAX_SIDE);
    frame.start = file_size - reader->left;
    reader_bytes(reader, (size_t)frame.box.width * (size_t)frame.box.height);
    sprite_add_frame(sprite, frame, ms);
}

// A group gives the time at which each of its frames ends.
static void read_group(struct sprite *sprite, struct reader *reader, size_t file_size, int entry) {
    int first = sprite_frame_count(sprite);
    int count = read_within(reader, 1, ANIMATION_MAX_FRAMES);
    struct reader ends = reader_part(reader, (size_t)count * 4);
    double start = 0;
    for (int i = 0; i < count && !reader->failed; i++) {
        double end = round((double)reader_float(&ends) * 1000);
        read_frame(sprite, reader, file_size, end - start < LONGEST_FRAME_MS ? end - start : 0);
        start = end;
    }
    char name[32];
    snprintf(name, sizeof name, "group%d", entry);
    struct sequence group =
        animation_new_sequence(&sprite->animation, name, first, first + count - 1);
    animation_put_sequence(&sprite->animation, &group);
}

// Each frame has its own size and place, so the sprite is the box around them all.
static void enclose_frames(struct sprite *sprite) {
    struct sprite_frame *frames = BUFFER_ITEMS(&sprite->frames, struct sprite_frame);
    int left = SPRITE_MAX_SIDE;
    int top = SPRITE_MAX_SIDE;
    for (int i = 0; i < sprite_frame_count(sprite); i++) {
        left = (int)fmin(left, frames[i].box.x);
        top = (int)fmin(top, frames[i].box.y);
    }
    for (int i = 0; i < sprite_frame_count(sprite); i++) {
        struct sprite_box *box = &frames[i].box;
        box->x -= left;
        box->y -= top;
        sprite->width = (int)fmax(sprite->width, box->x + box->width);
        sprite->height = (int)fmax(sprite->height, box->y + box->height);
    }
    sprite->pivot = (struct sprite_point){true, -left, -top};
}

static void find_palette(struct sprite *sprite) {
    const uint8_t *palette = palette_find(sprite->reading);
    if (palette) {
        char *digits = arena_allocate(sprite->reading->arena, PALETTE_SIZE * 2 + 1);
        for (size_t at = 0; at < PALETTE_SIZE; at++) {
            snprintf(digits + at * 2, 3, "%02x", palette[at]);
        }
        sprite->palette = digits;
    }
}

bool sprite_read_quake(struct sprite *sprite, struct span file, struct error *error) {
    struct reader reader = reader_of(file);
    if (!reader_match(&reader, "IDSP")) {
        return error_set(error, ERROR_DAMAGED, "this is not a Quake sprite");
    }
    uint32_t version = reader_fixed32(&reader);
    if (version != QUAKE_VERSION && !reader.failed) {
        return error_set(error, ERROR_VALUE, "only Quake's version %d is supported, and this is %u",
                         QUAKE_VERSION, version);
    }
    sprite->format = "quake";
    sprite->blend = "alphaTest";
    sprite->filter = "nearest";
    sprite->orientation = ORIENTATIONS[read_within(&reader, 0, COUNT_OF(ORIENTATIONS) - 1)];
    reader_bytes(&reader, 12); // Its bounds, which the frames tell better.
    int entry_count = read_within(&reader, 1, INT32_MAX);
    reader_bytes(&reader, 4);
    sprite->animation.phase = reader_fixed32(&reader) ? "random" : sprite->animation.phase;
    for (int entry = 0; entry < entry_count && !reader.failed; entry++) {
        if (reader_fixed32(&reader)) {
            read_group(sprite, &reader, file.size, entry);
        } else {
            read_frame(sprite, &reader, file.size, 0);
        }
    }
    if (reader.failed) {
        return error_set(error, ERROR_DAMAGED, "this Quake sprite is cut short or damaged");
    }
    enclose_frames(sprite);
    find_palette(sprite);
    return true;
}
