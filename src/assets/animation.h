// An animation as it is being read: how long a sprite's or a model's frames last, and their
// sequences.
#pragma once

#include "assets/settings.h"
#include "fray/sprite.h"

enum {
    ANIMATION_MAX_FRAMES = 4096,
    ANIMATION_MAX_SEQUENCES = 1024,
    ANIMATION_MAX_REPEAT = 65536,
    ANIMATION_REPEAT_UNSET = -1,
};

// In the order of Aseprite's numbers.
enum sequence_direction {
    SEQUENCE_FORWARD,
    SEQUENCE_REVERSE,
    SEQUENCE_PINGPONG,
    SEQUENCE_PINGPONG_REVERSE,
};

// Their names, ended by NULL.
extern const char *const SEQUENCE_DIRECTIONS[];

struct sequence {
    fray_sequence_info info;
    enum sequence_direction direction;
    int repeat;
    double fps; // 0 if it is not set.
    int rotations;
};

struct animation {
    struct asset_reading *reading;
    struct buffer delays;    // double: each frame's, in milliseconds.
    struct buffer sequences; // struct sequence.
    int plays;               // How often its file says to show all its frames, or 0 for ever.

    // The settings.
    double fps;
    int repeat;
    const char *phase;
};

// What games are told of one.
struct animation_summary {
    double duration;
    int sequence_count;
    const fray_sequence_info *const *sequences;
};

struct animation animation_begin(struct asset_reading *reading);
void animation_free(struct animation *animation);

int animation_frame_count(const struct animation *animation);

// A frame with next to no delay gets the usual one.
void animation_add_frame(struct animation *animation, double ms);
double animation_delay(const struct animation *animation, int frame);

// The name is copied.
struct sequence animation_new_sequence(struct animation *animation, const char *name, int from,
                                       int to);
struct sequence *animation_find_sequence(const struct animation *animation, const char *name);

// It replaces any of the same name.
void animation_put_sequence(struct animation *animation, const struct sequence *sequence);

// Takes "fps", "repeat", "phase" and "sequences" from a settings file, once the frames are known.
void animation_apply_settings(struct animation *animation, struct setting all, bool with_rotations);

// Works out the durations, and appends "phase", "whole" and "sequences" to an open object.
struct animation_summary animation_finish(struct animation *animation, struct buffer *out);
