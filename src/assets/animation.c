#include "assets/animation.h"

#include <math.h>

#include "base/json.h"

// Browsers slow such frames down, so files are made to suit that.
enum {
    LONGEST_IGNORED_DELAY_MS = 10,
    USUAL_DELAY_MS = 100,
};

const char *const SEQUENCE_DIRECTIONS[] = {"forward", "reverse", "pingpong", "pingpongReverse",
                                           NULL};

struct animation animation_begin(struct asset_reading *reading) {
    return (struct animation){reading, .repeat = ANIMATION_REPEAT_UNSET, .phase = "spawn"};
}

void animation_free(struct animation *animation) {
    buffer_free(&animation->delays);
    buffer_free(&animation->sequences);
}

int animation_frame_count(const struct animation *animation) {
    return (int)BUFFER_COUNT(&animation->delays, double);
}

// One beyond the limit is kept, by which the excess is noticed.
void animation_add_frame(struct animation *animation, double ms) {
    ms = ms > LONGEST_IGNORED_DELAY_MS ? ms : USUAL_DELAY_MS;
    if (animation_frame_count(animation) <= ANIMATION_MAX_FRAMES) {
        buffer_append(&animation->delays, &ms, sizeof ms);
    }
}

double animation_delay(const struct animation *animation, int frame) {
    return BUFFER_ITEMS(&animation->delays, double)[frame];
}

struct sequence animation_new_sequence(struct animation *animation, const char *name, int from,
                                       int to) {
    return (struct sequence){
        .info = {.name = arena_string(animation->reading->arena, name), .from = from, .to = to},
        .repeat = ANIMATION_REPEAT_UNSET,
        .rotations = 1,
    };
}

struct sequence *animation_find_sequence(const struct animation *animation, const char *name) {
    struct sequence *sequences = BUFFER_ITEMS(&animation->sequences, struct sequence);
    for (size_t i = 0; i < BUFFER_COUNT(&animation->sequences, struct sequence); i++) {
        if (strcmp(sequences[i].info.name, name) == 0) {
            return &sequences[i];
        }
    }
    return NULL;
}

void animation_put_sequence(struct animation *animation, const struct sequence *sequence) {
    struct sequence *old = animation_find_sequence(animation, sequence->info.name);
    if (old) {
        *old = *sequence;
    } else if (BUFFER_COUNT(&animation->sequences, struct sequence) < ANIMATION_MAX_SEQUENCES) {
        buffer_append(&animation->sequences, sequence, sizeof *sequence);
    } else {
        asset_warn(animation->reading, "sequences after the first %d are skipped",
                   ANIMATION_MAX_SEQUENCES);
    }
}

static double frame_ms(const struct animation *animation, const struct sequence *sequence,
                       int step) {
    return sequence->fps > 0 ? 1000 / sequence->fps
                             : animation_delay(animation, sequence->info.from + step);
}

static double duration_of(const struct animation *animation, const struct sequence *sequence) {
    int count = sequence->info.frame_count;
    if (count == 1 || sequence->repeat == 0) {
        return count == 1 ? 0 : INFINITY;
    }
    double pass = 0;
    for (int step = 0; step < count; step++) {
        pass += frame_ms(animation, sequence, step);
    }
    double total = pass * sequence->repeat;
    if (sequence->direction >= SEQUENCE_PINGPONG) {
        // The frame on which it turns belongs to two passes, and is shown once.
        int far_end = sequence->direction == SEQUENCE_PINGPONG ? count - 1 : 0;
        int far_turns = sequence->repeat / 2;
        int near_turns = (sequence->repeat - 1) / 2;
        total -= far_turns * frame_ms(animation, sequence, far_end) +
                 near_turns * frame_ms(animation, sequence, count - 1 - far_end);
    }
    return total / 1000;
}

// `usual_repeat` stands if neither the sequence nor the settings say.
static void settle(const struct animation *animation, struct sequence *sequence, int usual_repeat) {
    if (sequence->repeat == ANIMATION_REPEAT_UNSET) {
        sequence->repeat =
            animation->repeat == ANIMATION_REPEAT_UNSET ? usual_repeat : animation->repeat;
    }
    sequence->fps = sequence->fps > 0 ? sequence->fps : animation->fps;
    sequence->info.frame_count =
        (sequence->info.to - sequence->info.from + 1) / sequence->rotations;
    sequence->info.duration = duration_of(animation, sequence);
}

static void write_sequence(struct buffer *out, const struct sequence *sequence) {
    json_open_object(out);
    json_member_text(out, "name", sequence->info.name);
    json_member_integer(out, "from", sequence->info.from);
    json_member_integer(out, "to", sequence->info.to);
    json_member_text(out, "direction", SEQUENCE_DIRECTIONS[sequence->direction]);
    json_member_integer(out, "repeat", sequence->repeat);
    json_member_number(out, "fps", sequence->fps);
    json_member_integer(out, "rotations", sequence->rotations);
    if (isinf(sequence->info.duration)) {
        json_member_text(out, "duration", NULL);
    } else {
        json_member_number(out, "duration", sequence->info.duration);
    }
    buffer_byte(out, '}');
}

struct animation_summary animation_finish(struct animation *animation, struct buffer *out) {
    struct sequence whole =
        animation_new_sequence(animation, "", 0, animation_frame_count(animation) - 1);
    settle(animation, &whole, animation->plays);
    json_member_text(out, "phase", animation->phase);
    json_write_key(out, "whole");
    write_sequence(out, &whole);

    struct arena *arena = animation->reading->arena;
    size_t count = BUFFER_COUNT(&animation->sequences, struct sequence);
    const fray_sequence_info **kept = ARENA_ARRAY(arena, const fray_sequence_info *, count + 1);
    buffer_text(out, ",\"sequences\":[");
    for (size_t i = 0; i < count; i++) {
        struct sequence sequence = BUFFER_ITEMS(&animation->sequences, struct sequence)[i];
        settle(animation, &sequence, 0);
        write_sequence(out, &sequence);
        kept[i] = (const void *)arena_copy(arena, &sequence.info, sizeof sequence.info);
    }
    buffer_byte(out, ']');
    return (struct animation_summary){whole.info.duration, (int)count, kept};
}
