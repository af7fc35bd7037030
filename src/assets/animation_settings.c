// The settings that sprites and models share.
#include "assets/animation.h"

#include "fray/game.h"

enum {
    MAX_FPS = 1000,
    MAX_ROTATIONS = 360,
};

static bool read_range(const struct animation *animation, struct setting setting,
                       fray_sequence_info *info) {
    int last = animation_frame_count(animation) - 1;
    const json_t *from = setting_member(setting, "from").value;
    const json_t *to = setting_member(setting, "to").value;
    if ((!from || setting_is_whole(from, 0, last)) && (!to || setting_is_whole(to, 0, last))) {
        info->from = from ? (int)json_number_value(from) : info->from;
        info->to = to ? (int)json_number_value(to) : info->to;
        if (info->from <= info->to) {
            return true;
        }
    }
    return setting_refuse(setting, "'from' and 'to' in order, from frame 0 to %d", last);
}

static void read_rotations(struct setting setting, struct sequence *sequence) {
    int count = sequence->info.to - sequence->info.from + 1;
    int rotations = count % sequence->rotations == 0 ? sequence->rotations : 1;
    sequence->rotations = rotations;
    if (setting_read_whole(setting, &rotations, 1, MAX_ROTATIONS) && count % rotations != 0) {
        setting_refuse(setting, "a number that divides its %d frames", count);
    } else {
        sequence->rotations = rotations;
    }
}

// One that has a tag's name starts from that tag.
static void read_sequence(struct animation *animation, struct setting setting,
                          bool with_rotations) {
    if (!setting_check_object(setting, FRAY_STRINGS("name", "from", "to", "direction", "repeat",
                                                    "fps", with_rotations ? "rotations" : NULL))) {
        return;
    }
    const char *name = json_string_value(setting_member(setting, "name").value);
    if (!name || !name[0]) {
        setting_refuse(setting, "a name");
        return;
    }
    const struct sequence *old = animation_find_sequence(animation, name);
    struct sequence sequence =
        old ? *old
            : animation_new_sequence(animation, name, 0, animation_frame_count(animation) - 1);
    if (!read_range(animation, setting, &sequence.info)) {
        return;
    }
    int direction = setting_read_choice(setting_member(setting, "direction"), SEQUENCE_DIRECTIONS);
    sequence.direction = direction < 0 ? sequence.direction : (enum sequence_direction)direction;
    setting_read_whole(setting_member(setting, "repeat"), &sequence.repeat, 0,
                       ANIMATION_MAX_REPEAT);
    setting_read_positive(setting_member(setting, "fps"), &sequence.fps, MAX_FPS);
    if (with_rotations) {
        read_rotations(setting_member(setting, "rotations"), &sequence);
    }
    animation_put_sequence(animation, &sequence);
}

static void read_sequences(struct animation *animation, struct setting setting,
                           bool with_rotations) {
    if (!json_is_array(setting.value)) {
        setting_refuse(setting, "a list");
    }
    for (size_t i = 0; i < json_array_size(setting.value); i++) {
        struct setting entry = setting;
        entry.path = arena_format(setting.reading->arena, "sequences[%zu]", i);
        entry.value = json_array_get(setting.value, i);
        read_sequence(animation, entry, with_rotations);
    }
}

void animation_apply_settings(struct animation *animation, struct setting all,
                              bool with_rotations) {
    setting_read_positive(setting_member(all, "fps"), &animation->fps, MAX_FPS);
    setting_read_whole(setting_member(all, "repeat"), &animation->repeat, 0, ANIMATION_MAX_REPEAT);
    setting_read_word(setting_member(all, "phase"), &animation->phase,
                      FRAY_STRINGS("spawn", "global", "random"));
    read_sequences(animation, setting_member(all, "sequences"), with_rotations);
}
