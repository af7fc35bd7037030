// Turns a .map's outline into a draft: its entities, their parts, and what each brush is made of.
#include <stdlib.h>

#include "assets/map/block.h"
#include "assets/map/groups.h"
#include "fray/contents.h"

struct builder {
    struct draft *draft;
    struct outline outline;
    struct textures textures;
    struct hull hull;     // The brush at hand.
    struct buffer planes; // Its sides', as struct plane.
    struct buffer blocks; // struct block.
};

// What an entity makes of its brushes.
struct owner {
    uint32_t part;
    fray_vector origin;
    double transparency;
    bool is_trigger, is_illusion;
};

// What the textures of a brush make of it.
struct makeup {
    struct texture *textures[BRUSH_MAX_SIDES];
    enum substance substance;
    uint32_t contents;
    bool is_drawn, is_clear;
};

static bool starts_with(const char *text, const char *start) {
    return strncmp(text, start, strlen(start)) == 0;
}

static const struct outline_brush *brush_of(const struct builder *builder,
                                            const struct outline_entity *entity, uint32_t place) {
    return &BUFFER_ITEMS(&builder->outline.brushes,
                         struct outline_brush)[entity->first_brush + place];
}

static const struct outline_side *side_of(const struct builder *builder,
                                          const struct outline_brush *brush, uint32_t place) {
    return &BUFFER_ITEMS(&builder->outline.sides, struct outline_side)[brush->first_side + place];
}

// Returns false if the map has too many textures.
static bool examine(struct builder *builder, const struct outline_brush *brush,
                    const struct owner *owner, struct makeup *makeup) {
    makeup->substance = SUBSTANCE_SOLID;
    makeup->contents = 0;
    makeup->is_drawn = makeup->is_clear = false;
    for (uint32_t i = 0; i < brush->side_count && i < BRUSH_MAX_SIDES; i++) {
        const struct outline_side *side = side_of(builder, brush, i);
        struct texture *texture =
            textures_find(&builder->textures,
                          (struct texture_use){side->texture, side->flags, owner->transparency});
        if (!texture) {
            return false;
        }
        makeup->textures[i] = texture;
        makeup->substance =
            texture->substance > makeup->substance ? texture->substance : makeup->substance;
        makeup->contents |= texture->contents;
        makeup->is_drawn |= texture->is_drawn;
        makeup->is_clear |= texture->has_holes || texture->transparency > 0;
    }
    return true;
}

// Shapes the hull, as seen from `origin`. If the brush is broken, this warns and returns false.
static bool shape(struct builder *builder, const struct outline_brush *brush, fray_vector origin) {
    builder->planes.size = 0;
    for (uint32_t i = 0; i < brush->side_count; i++) {
        struct plane plane = side_of(builder, brush, i)->plane;
        plane.distance -= fray_dot(plane.normal, origin);
        buffer_append(&builder->planes, &plane, sizeof plane);
    }
    const char *flaw = hull_of_brush(&builder->hull, BUFFER_ITEMS(&builder->planes, struct plane),
                                     brush->side_count);
    if (flaw) {
        outline_warn_of_brush(builder->draft->reading, brush->line, flaw);
    }
    return !flaw;
}

static uint32_t contents_of(const struct makeup *makeup, const struct owner *owner) {
    if (owner->is_trigger) {
        return FRAY_CONTENTS_SOLID;
    }
    switch (owner->is_illusion ? SUBSTANCE_MIST : makeup->substance) {
    case SUBSTANCE_SOLID:
        return makeup->contents | FRAY_CONTENTS_SOLID |
               (makeup->is_drawn && !makeup->is_clear ? FRAY_CONTENTS_OPAQUE : 0);
    case SUBSTANCE_CLIP:
        return (makeup->contents & ~(uint32_t)FRAY_CONTENTS_SKY) | FRAY_CONTENTS_CLIP;
    case SUBSTANCE_LIQUID:
        return makeup->contents & FRAY_MASK_LIQUID;
    default:
        return makeup->contents & FRAY_CONTENTS_LADDER;
    }
}

static void add_block(struct builder *builder, const struct outline_brush *brush,
                      const struct owner *owner, const struct makeup *makeup) {
    struct arena *scratch = &builder->draft->scratch;
    const struct hull *hull = &builder->hull;
    const fray_vector *points = (void *)arena_copy(scratch, hull->points.bytes, hull->points.size);
    uint32_t count = (uint32_t)BUFFER_COUNT(&hull->faces, struct hull_face);
    struct block_face *faces = ARENA_ARRAY(scratch, struct block_face, count);
    for (uint32_t i = 0; i < count; i++) {
        const struct hull_face *face = &BUFFER_ITEMS(&hull->faces, struct hull_face)[i];
        struct projection projection = side_of(builder, brush, face->side)->projection;
        projection.across.offset = picture_axis_place(projection.across, owner->origin);
        projection.down.offset = picture_axis_place(projection.down, owner->origin);
        faces[i] = (struct block_face){face->plane, points + face->first_point, face->point_count,
                                       makeup->textures[face->side], projection};
    }
    struct block block = {owner->part, COVER_VEIL, hull->bounds, faces, count};
    if (contents_of(makeup, owner) & FRAY_CONTENTS_OPAQUE) {
        block.cover = COVER_WALL;
    } else if (makeup->substance == SUBSTANCE_LIQUID) {
        block.cover = COVER_LIQUID;
    }
    buffer_append(&builder->blocks, &block, sizeof block);
}

static bool add_brush(struct builder *builder, const struct outline_brush *brush,
                      const struct owner *owner, struct error *error) {
    struct makeup makeup;
    if (!examine(builder, brush, owner, &makeup)) {
        return error_set(error, ERROR_VALUE, "it has more than %d textures", TEXTURE_MAX_COUNT);
    }
    if (!shape(builder, brush, owner->origin)) {
        return true;
    }
    builder->draft->brush_count++;
    if (makeup.substance >= SUBSTANCE_NOTE) {
        return true;
    }
    if ((makeup.is_drawn || makeup.substance == SUBSTANCE_LIQUID) && !owner->is_trigger &&
        !builder->draft->reading->without_look) {
        add_block(builder, brush, owner, &makeup);
    }
    uint32_t contents = contents_of(&makeup, owner);
    return contents == 0 ||
           draft_add_hull(builder->draft, owner->part, &builder->hull, contents, error);
}

static bool find_origin(struct builder *builder, const struct outline_entity *entity,
                        struct owner *owner) {
    for (uint32_t i = 0; i < entity->brush_count; i++) {
        const struct outline_brush *brush = brush_of(builder, entity, i);
        struct makeup makeup;
        if (examine(builder, brush, owner, &makeup) && makeup.substance == SUBSTANCE_ORIGIN &&
            shape(builder, brush, (fray_vector){0})) {
            owner->origin = box_centre(builder->hull.bounds);
            return true;
        }
    }
    return false;
}

// Gives it a part, if it has brushes of its own.
static bool add_object(struct builder *builder, const struct outline_entity *entity, bool has_part,
                       struct owner *owner, struct error *error) {
    struct draft *draft = builder->draft;
    size_t count = entity->key_count;
    struct draft_key *keys = ARENA_ARRAY(&draft->scratch, struct draft_key, count + 1);
    memcpy(keys, BUFFER_ITEMS(&builder->outline.keys, struct draft_key) + entity->first_key,
           count * sizeof *keys);
    if (has_part && draft->part_count == DRAFT_MAX_PARTS) {
        return error_set(error, ERROR_VALUE, "more than %d of its entities have brushes",
                         DRAFT_MAX_PARTS - 1);
    }
    owner->part = has_part ? draft->part_count++ : 0;
    if (has_part && find_origin(builder, entity, owner)) {
        const char *place = arena_format(&draft->scratch, "%.12g %.12g %.12g", owner->origin.x,
                                         owner->origin.y, owner->origin.z);
        keys[count++] = (struct draft_key){span_of("origin"), span_of(place)};
    }
    return draft_add_entity(draft, entity->line, keys, count, owner->part, error);
}

static bool add_entity(struct builder *builder, const struct outline_entity *entity,
                       struct error *error) {
    const char *class_name = outline_value(&builder->outline, entity, "classname");
    double alpha = strtod(outline_value(&builder->outline, entity, "alpha"), NULL);
    struct owner owner = {
        .transparency = alpha > 0 && alpha < 1 ? 1 - alpha : 0,
        .is_trigger = starts_with(class_name, "trigger_"),
        .is_illusion = strcmp(class_name, "func_illusionary") == 0 ||
                       strcmp(class_name, "func_detail_illusionary") == 0,
    };
    bool dissolves = owner.is_illusion || starts_with(class_name, "func_detail") ||
                     strcmp(class_name, "func_group") == 0 || strcmp(class_name, "worldspawn") == 0;
    if (!*class_name) {
        asset_warn(builder->draft->reading, "line %u: an entity is skipped, as it has no classname",
                   entity->line);
        return true;
    }
    bool added = dissolves || add_object(builder, entity, entity->brush_count > 0, &owner, error);
    for (uint32_t i = 0; added && i < entity->brush_count; i++) {
        added = add_brush(builder, brush_of(builder, entity, i), &owner, error);
    }
    return added;
}

static bool build(struct builder *builder, struct error *error) {
    const struct outline *outline = &builder->outline;
    const struct outline_entity *entities = BUFFER_ITEMS(&outline->entities, struct outline_entity);
    size_t count = BUFFER_COUNT(&outline->entities, struct outline_entity);
    size_t world = 0;
    while (world < count &&
           strcmp(outline_value(outline, &entities[world], "classname"), "worldspawn") != 0) {
        world++;
    }
    if (world == count) {
        return error_set(error, ERROR_DAMAGED, count ? "it has no worldspawn" : "it is empty");
    }
    const bool *omitted = groups_find_omitted(outline, &entities[world], &builder->draft->scratch);
    bool built = add_object(builder, &entities[world], false, &(struct owner){0}, error);
    for (size_t i = 0; built && i < count; i++) {
        built = omitted[i] || add_entity(builder, &entities[i], error);
    }
    return built;
}

static bool count_brushes(struct builder *builder, struct error *error) {
    const struct buffer *brushes = &builder->outline.brushes;
    bool fit = true;
    for (size_t i = 0; fit && i < BUFFER_COUNT(brushes, struct outline_brush); i++) {
        fit = draft_count_brush(builder->draft,
                                BUFFER_ITEMS(brushes, struct outline_brush)[i].side_count, error);
    }
    return fit;
}

bool map_read(struct draft *draft, struct span content, struct error *error) {
    struct builder builder = {draft, .textures.arena = &draft->scratch};
    bool read = outline_read(&builder.outline, draft, content, error) &&
                count_brushes(&builder, error) && build(&builder, error);
    if (read && !draft->reading->without_look) {
        blocks_draw(BUFFER_ITEMS(&builder.blocks, struct block),
                    (uint32_t)BUFFER_COUNT(&builder.blocks, struct block), draft);
    }
    outline_free(&builder.outline);
    hull_free(&builder.hull);
    buffer_free(&builder.planes);
    buffer_free(&builder.blocks);
    return read;
}
