// The baked form of a 3D level: a heading in JSON, and arrays that a client uses as they are.
#include "assets/space/draft.h"

#include "base/json.h"
#include "base/memory.h"

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "arrays are written as they lie");

enum {
    BAKED_VERSION = 1
};

static void write_vector(struct buffer *out, const char *key, fray_vector vector) {
    json_member_numbers(out, key, (const double[]){vector.x, vector.y, vector.z}, 3);
}

static void write_pictures(struct buffer *out, const char *key, const char *const *names,
                           int most) {
    json_write_key(out, key);
    buffer_byte(out, '[');
    for (int i = 0; i < most && names[i]; i++) {
        json_write_comma(out);
        json_write_text(out, names[i]);
    }
    buffer_byte(out, ']');
}

static const char *const KINDS[MATERIAL_KIND_COUNT] = {
    "solid", "cutout", "blended", "added", "multiplied", "brightened", "sky"};

static void write_clouds(struct buffer *out, const struct material *material) {
    buffer_text(out, ",\"clouds\":[");
    for (int i = 0; i < material->cloud_count; i++) {
        const struct cloud *cloud = &material->clouds[i];
        json_open_object(out);
        json_member_text(out, "picture", cloud->picture);
        json_member_text(out, "kind", KINDS[cloud->kind]);
        json_member_numbers(out, "scale", cloud->scale, 2);
        json_member_numbers(out, "scroll", cloud->scroll, 2);
        json_member_numbers(out, "tint", cloud->tint, 3);
        buffer_byte(out, '}');
    }
    buffer_byte(out, ']');
}

static void write_material(struct buffer *out, const struct material *material) {
    json_open_object(out);
    json_member_text(out, "name", material->name);
    json_member_text(out, "kind", KINDS[material->kind]);
    write_pictures(out, "frames", material->frames, LOOK_MAX_FRAMES);
    json_member_number(out, "frameRate", material->frame_rate);
    json_member_text(out, "glow", material->glow);
    write_pictures(out, "skyBox", material->sky_box, LOOK_SKY_SIDES);
    write_clouds(out, material);
    json_member_numbers(out, "scroll", material->scroll, 2);
    json_member_number(out, "opacity", 1 - material->transparency);
    json_member_flag(out, "twoSided", material->two_sided);
    json_member_flag(out, "unlit", material->unlit);
    json_member_flag(out, "liquid", material->liquid);
    buffer_byte(out, '}');
}

static void write_keys(struct buffer *out, fray_properties properties) {
    json_open_object(out);
    for (uint32_t i = 0; i < properties.count; i++) {
        buffer_text(out, i > 0 ? "," : "");
        json_write_text(out, properties.items[i].name);
        buffer_byte(out, ':');
        json_write_text(out, properties.items[i].text);
    }
    buffer_byte(out, '}');
}

// A client lights a level by these, places its parts to do so, and aims a free camera by them.
static bool concerns_clients(const fray_level_object *object) {
    return object->part > 0 || strncmp(object->class_name, "light", 5) == 0 ||
           strncmp(object->class_name, "info_", 5) == 0 ||
           strcmp(object->class_name, "target_position") == 0;
}

static void write_objects(struct buffer *out, const fray_level *level) {
    buffer_text(out, ",\"objects\":[");
    for (uint32_t i = 0; i < level->object_count; i++) {
        const fray_level_object *object = &level->objects[i];
        if (concerns_clients(object)) {
            json_open_object(out);
            write_vector(out, "origin", object->origin);
            json_member_integer(out, "part", object->part);
            json_write_key(out, "keys");
            write_keys(out, object->properties);
            buffer_byte(out, '}');
        }
    }
    buffer_byte(out, ']');
}

static void write_heading(struct buffer *out, const struct level_look *look,
                          const fray_level *level) {
    const struct light_grid *grid = &look->grid;
    json_open_object(out);
    write_vector(out, "mins", level->parts[0].mins);
    write_vector(out, "maxs", level->parts[0].maxs);
    json_member_flag(out, "inPixels", look->in_pixels);
    write_vector(out, "gridOrigin", grid->origin);
    write_vector(out, "gridStep", grid->step);
    write_vector(out, "gridCounts",
                 (fray_vector){grid->counts[0], grid->counts[1], grid->counts[2]});
    json_write_key(out, "world");
    write_keys(out, level->properties);
    write_objects(out, level);
    buffer_text(out, ",\"materials\":[");
    for (size_t i = 0; i < BUFFER_COUNT(&look->materials, struct material); i++) {
        write_material(out, &BUFFER_ITEMS(&look->materials, struct material)[i]);
    }
    buffer_text(out, "]}");
}

void draft_bake(const struct draft *draft, const struct level *level, struct buffer *out) {
    const struct level_look *look = &draft->look;
    const struct clip *clip = &level->clip;
    struct buffer heading = {0};
    write_heading(&heading, look, &level->shown);
    const struct span sections[] = {
        buffer_span(&heading),
        {(const uint8_t *)clip->parts, clip->part_count * sizeof *clip->parts},
        {(const uint8_t *)clip->nodes, clip->node_count * sizeof *clip->nodes},
        {(const uint8_t *)clip->planes, clip->plane_count * sizeof *clip->planes},
        buffer_span(&look->surfaces),
        buffer_span(&look->vertices),
        buffer_span(&look->indices),
        buffer_span(&look->lightmaps),
        buffer_span(&look->grid.colors),
    };
    buffer_text(out, "FRLV");
    buffer_fixed32(out, BAKED_VERSION);
    for (size_t i = 0; i < COUNT_OF(sections); i++) {
        buffer_fixed32(out, (uint32_t)sections[i].size);
        buffer_append(out, sections[i].bytes, sections[i].size);
        buffer_append(out, "\0\0", -sections[i].size % 4);
    }
    buffer_free(&heading);
}
