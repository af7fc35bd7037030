// A level as JSON, with the names that Lua has for its parts.
#include "base/json.h"
#include "cli/level.h"

static void write_point(struct buffer *out, fray_vector point) {
    buffer_byte(out, '[');
    json_write_number(out, point.x + 0.0);
    buffer_byte(out, ',');
    json_write_number(out, point.y + 0.0);
    buffer_byte(out, ']');
}

static void member_point(struct buffer *out, const char *key, fray_vector point) {
    json_write_key(out, key);
    write_point(out, point);
}

void level_open_list(struct buffer *out, const char *key) {
    json_write_key(out, key);
    buffer_byte(out, '[');
}

static void write_properties(struct buffer *out, fray_properties properties) {
    buffer_byte(out, '{');
    for (uint32_t i = 0; i < properties.count; i++) {
        const fray_property *property = &properties.items[i];
        buffer_text(out, i > 0 ? "," : "");
        json_write_text(out, property->name);
        buffer_byte(out, ':');
        switch (property->kind) {
        case FRAY_PROPERTY_RECORD:
            write_properties(out, property->members);
            break;
        case FRAY_PROPERTY_STRING:
        case FRAY_PROPERTY_COLOR:
        case FRAY_PROPERTY_FILE:
            json_write_text(out, property->text);
            break;
        default:
            buffer_text(out, property->text);
        }
    }
    buffer_byte(out, '}');
}

void level_open_part(struct buffer *out, const char *name, const char *class_name,
                     fray_properties properties) {
    json_open_object(out);
    json_member_text(out, "name", name);
    json_member_text(out, "class", class_name);
    json_write_key(out, "properties");
    write_properties(out, properties);
}

static void write_layer(struct buffer *out, const struct level *level, uint32_t place) {
    const fray_level_layer *layer = &level->shown.layers[place];
    level_open_part(out, layer->name, layer->class_name, layer->properties);
    json_member_text(out, "kind", LEVEL_LAYER_NAMES[layer->kind]);
    json_member_flag(out, "visible", layer->visible);
    member_point(out, "offset", layer->offset);
    json_member_integer(out, "layer", layer->layer);
    json_member_integer(out, "count", level_count_content(level, place));
    buffer_byte(out, '}');
}

static void write_object(struct buffer *out, const fray_level_object *object) {
    level_open_part(out, object->name, object->class_name, object->properties);
    json_member_integer(out, "id", object->id);
    json_member_text(out, "shape", LEVEL_SHAPE_NAMES[object->shape]);
    json_member_flag(out, "visible", object->visible);
    member_point(out, "position", object->position);
    member_point(out, "size", object->size);
    json_member_number(out, "rotation", object->rotation);
    member_point(out, "origin", object->origin);
    json_member_text(out, "text", object->text);
    json_member_text(out, "region", object->region);
    json_member_integer(out, "layer", object->layer);
    level_open_list(out, "points");
    for (uint32_t i = 0; i < object->point_count; i++) {
        json_write_comma(out);
        write_point(out, object->points[i]);
    }
    buffer_text(out, "]}");
}

void level_open_json(struct buffer *out, const struct asset *asset, struct level_counts counts) {
    const fray_level *shown = &((const struct level *)asset->content)->shown;
    level_open_part(out, shown->name, shown->class_name, shown->properties);
    json_member_integer(out, "brushes", counts.brushes);
    json_member_integer(out, "entities", counts.entities);
    json_member_integer(out, "spawns", counts.spawns);
    level_open_list(out, "warnings");
    for (const char *const *warning = asset->warnings; *warning; warning++) {
        json_write_comma(out);
        json_write_text(out, *warning);
    }
    buffer_byte(out, ']');
}

void level_write_json(struct buffer *out, const struct asset *asset, struct level_counts counts) {
    const struct level *level = asset->content;
    const fray_level *shown = &level->shown;
    level_open_json(out, asset, counts);
    json_member_text(out, "background", shown->background);
    member_point(out, "position", shown->position);
    member_point(out, "size", shown->size);
    member_point(out, "cell_size", shown->cell_size);
    level_open_list(out, "layers");
    for (uint32_t i = 0; i < shown->layer_count; i++) {
        write_layer(out, level, i);
    }
    buffer_byte(out, ']');
    level_open_list(out, "objects");
    for (uint32_t i = 0; i < shown->object_count; i++) {
        write_object(out, &shown->objects[i]);
    }
    buffer_text(out, "]}");
}
