// Turns a sprite that has been read into what the game and its clients are told.
#include "assets/sprite.h"

#include "base/json.h"

static struct sprite_point origin_of(const struct sprite *sprite) {
    if (sprite->origin.given || sprite->pivot.given) {
        return sprite->origin.given ? sprite->origin : sprite->pivot;
    }
    return (struct sprite_point){.x = sprite->width / 2.0, .y = sprite->height / 2.0};
}

// The settings' origin is at the same share of each region as of the frame.
static struct sprite_point region_origin(const struct sprite *sprite,
                                         const struct sprite_region *region) {
    struct sprite_box box = region->box;
    if (sprite->origin.given) {
        return (struct sprite_point){.x = sprite->origin.x * box.width / sprite->width,
                                     .y = sprite->origin.y * box.height / sprite->height};
    }
    return region->pivot.given ? region->pivot
                               : (struct sprite_point){.x = box.width / 2.0, .y = box.height / 2.0};
}

static void write_pair(struct buffer *out, const char *key, double first, double second) {
    json_write_key(out, key);
    buffer_byte(out, '[');
    json_write_number(out, first);
    buffer_byte(out, ',');
    json_write_number(out, second);
    buffer_byte(out, ']');
}

static void write_box(struct buffer *out, struct sprite_box box) {
    json_write_key(out, "box");
    buffer_format(out, "[%d,%d,%d,%d]", box.x, box.y, box.width, box.height);
}

static void write_settings(struct buffer *out, const struct sprite *sprite) {
    struct sprite_point origin = origin_of(sprite);
    write_pair(out, "origin", origin.x, origin.y);
    json_member_number(out, "scale", sprite->scale);
    json_member_text(out, "blend", sprite->blend);
    json_member_text(out, "filter", sprite->filter);
    json_member_text(out, "orientation", sprite->orientation);
    if (sprite->key_color) {
        buffer_text(out, ",\"colorKey\":{");
        json_member_text(out, "color", sprite->key_color);
        json_member_integer(out, "tolerance", sprite->key_tolerance);
        buffer_byte(out, '}');
    }
}

static void write_frames(struct buffer *out, const struct sprite *sprite) {
    buffer_text(out, ",\"frames\":[");
    for (int i = 0; i < sprite_frame_count(sprite); i++) {
        const struct sprite_frame *frame = &BUFFER_ITEMS(&sprite->frames, struct sprite_frame)[i];
        json_open_object(out);
        json_member_number(out, "ms", animation_delay(&sprite->animation, i));
        if (frame->trimmed) {
            write_box(out, frame->box);
        }
        if (sprite->sheet_width > 0) {
            write_pair(out, "place", frame->sheet_x, frame->sheet_y);
        }
        if (frame->rotated) {
            json_member_flag(out, "rotated", true);
        }
        if (frame->start > 0) {
            json_member_integer(out, "start", (int64_t)frame->start);
        }
        buffer_byte(out, '}');
    }
    buffer_byte(out, ']');
}

static void finish_regions(struct buffer *out, struct sprite *sprite, fray_sprite_info *info) {
    struct arena *arena = sprite->reading->arena;
    size_t count = BUFFER_COUNT(&sprite->regions, struct sprite_region);
    const fray_region_info **kept = ARENA_ARRAY(arena, const fray_region_info *, count + 1);
    buffer_text(out, ",\"regions\":[");
    for (size_t i = 0; i < count; i++) {
        const struct sprite_region *region =
            &BUFFER_ITEMS(&sprite->regions, struct sprite_region)[i];
        struct sprite_box box = region->box;
        struct sprite_point origin = region_origin(sprite, region);
        json_open_object(out);
        json_member_text(out, "name", region->name);
        write_box(out, box);
        write_pair(out, "origin", origin.x, origin.y);
        buffer_byte(out, '}');
        fray_region_info told = {region->name, box.x, box.y, box.width, box.height};
        kept[i] = (const void *)arena_copy(arena, &told, sizeof told);
    }
    buffer_byte(out, ']');
    info->regions = kept;
    info->region_count = (int)count;
}

void sprite_finish(struct sprite *sprite) {
    struct sprite_point origin = origin_of(sprite);
    fray_sprite_info *info = ARENA_ARRAY(sprite->reading->arena, fray_sprite_info, 1);
    *info = (fray_sprite_info){
        .width = sprite->width,
        .height = sprite->height,
        .scale = sprite->scale,
        .origin_x = origin.x,
        .origin_y = origin.y,
        .frame_count = sprite_frame_count(sprite),
    };
    sprite->reading->content = info;

    struct buffer *out = &sprite->reading->description;
    json_open_object(out);
    json_member_text(out, "format", sprite->format);
    write_pair(out, "size", sprite->width, sprite->height);
    if (sprite->sheet_width > 0) {
        write_pair(out, "sheetSize", sprite->sheet_width, sprite->sheet_height);
    }
    if (sprite->palette) {
        json_member_text(out, "palette", sprite->palette);
    }
    write_settings(out, sprite);
    write_frames(out, sprite);
    struct animation_summary summary = animation_finish(&sprite->animation, out);
    info->duration = summary.duration;
    info->sequence_count = summary.sequence_count;
    info->sequences = summary.sequences;
    finish_regions(out, sprite, info);
    buffer_byte(out, '}');
}
