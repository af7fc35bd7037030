// Objects, and the templates that they fill in.
#include "assets/tiled/map.h"

#include <math.h>
#include <stdlib.h>

#include "base/memory.h"
#include "fray/game.h"

// An object says only where it differs from its template.
struct instance {
    const struct node *own;
    struct template template; // Its `object` is NULL if there is none.
};

static struct template open_template(struct map *map, const struct node *node, const char *path) {
    struct source *source = &map->source;
    const char *file = source_locate(source, node, path);
    size_t count = BUFFER_COUNT(&map->templates, struct template);
    for (size_t i = 0; file && i < count; i++) {
        struct template known = BUFFER_ITEMS(&map->templates, struct template)[i];
        if (strcmp(known.object->file, file) == 0) {
            return known;
        }
    }
    if (count == TILED_MAX_TEMPLATES) {
        source_fail(source, node, "there are more than the limit of %d templates",
                    TILED_MAX_TEMPLATES);
    }
    const struct node *root = source_open(source, node, file, "template");
    if (!root) {
        return (struct template){0};
    }
    struct template template = {
        node_child(root, "object"), tilesets_read(map, root),
        asset_read_file(source->reading, file, source->error)->content.size};
    if (!template.object || node_text(template.object, "template", NULL)) {
        source_fail(source, root, "a template needs an object, with no template of its own");
        return (struct template){0};
    }
    buffer_append(&map->templates, &template, sizeof template);
    return template;
}

// The node that has the say on an attribute.
static const struct node *holder(const struct instance *instance, const char *name) {
    bool inherits = instance->template.object && !node_text(instance->own, name, NULL);
    return inherits ? instance->template.object : instance->own;
}

static double read_number(struct source *source, const struct instance *instance, const char *name,
                          double low, double high, double fallback) {
    return node_number(source, holder(instance, name), name, low, high, fallback);
}

// The child that gives an object its shape, if any does.
static const struct node *find_shape(const struct node *node, fray_object_shape *shape) {
    static const fray_object_shape MARKED[] = {FRAY_OBJECT_POINT, FRAY_OBJECT_ELLIPSE,
                                               FRAY_OBJECT_POLYGON, FRAY_OBJECT_POLYLINE,
                                               FRAY_OBJECT_TEXT};
    for (size_t i = 0; node && i < COUNT_OF(MARKED); i++) {
        const struct node *child = node_child(node, LEVEL_SHAPE_NAMES[MARKED[i]]);
        if (child) {
            *shape = MARKED[i];
            return child;
        }
    }
    return NULL;
}

static void read_tile(struct map *map, const struct instance *instance, struct object *object) {
    static const char *const FLIPS[] = {"", "x", "y", "xy"};
    struct source *source = &map->source;
    const struct node *node = holder(instance, "gid");
    uint32_t gid = (uint32_t)node_integer(source, node, "gid", 0, UINT32_MAX, 0);
    uint32_t cell = tilesets_cell(
        map, node == instance->own ? &map->numbering : &instance->template.numbering, node, gid);
    if (cell & CELL_FLIP_DIAGONAL) {
        source_warn(source, node, "an object's diagonal flip is not supported: rotate it instead");
    }
    object->cell = cell & ~(uint32_t)CELL_FLIP_DIAGONAL;
    if (cell) {
        object->shown.shape = FRAY_OBJECT_TILE;
        object->shown.tile = &map_tile(map, cell)->shown;
        object->shown.region = arena_format(source->reading->arena, "%u%s", cell / CELL_TILE,
                                            FLIPS[object->cell % CELL_TILE]);
    }
}

static void read_identity(struct source *source, const struct instance *instance,
                          fray_level_object *object) {
    const struct node *base = instance->template.object;
    const char *class_name = node_class(instance->own);
    class_name = !*class_name && base ? node_class(base) : class_name;
    object->class_name =
        !*class_name && object->tile ? object->tile->class_name : source_keep(source, class_name);
    object->id = (uint32_t)node_integer(source, instance->own, "id", 0, INT32_MAX, 0);
    object->name = source_keep(source, node_text(holder(instance, "name"), "name", ""));

    fray_properties properties = object->tile ? object->tile->properties : (fray_properties){0};
    properties = base ? properties_read(source, base, properties) : properties;
    object->properties = properties_read(source, instance->own, properties);
}

// Tiled turns an object about its origin, and a scene turns an item about its centre.
static void place_box(fray_level_object *object, fray_vector corner) {
    fray_vector half = {object->size.x / 2, object->size.y / 2, 0};
    fray_vector centre = {corner.x + half.x, corner.y + half.y, 0};
    fray_vector turned = level_turn(centre, object->rotation);
    object->position.x = object->origin.x + corner.x + (turned.x - centre.x);
    object->position.y = object->origin.y + corner.y + (turned.y - centre.y);
}

static void place_tile(fray_level_object *object, const struct tileset *tileset) {
    fray_vector natural = object->tile->size;
    fray_vector size = {object->size.x > 0 ? object->size.x : natural.x,
                        object->size.y > 0 ? object->size.y : natural.y, 0};
    object->size = size;
    place_box(object, (fray_vector){
                          .x = (tileset->offset.x / natural.x - tileset->alignment.x) * size.x,
                          .y = (tileset->offset.y / natural.y - tileset->alignment.y) * size.y,
                      });
}

static bool parse_coordinate(const char **text, double *number) {
    char *end;
    *number = strtod(*text, &end);
    bool parsed = end != *text && fabs(*number) <= LEVEL_MAX_LENGTH;
    *text = end;
    return parsed;
}

static void place_points(struct source *source, const struct node *node,
                         fray_level_object *object) {
    const char *text = node_text(node, "points", "");
    uint32_t count = 0;
    for (const char *comma = strchr(text, ','); comma; comma = strchr(comma + 1, ',')) {
        count++;
    }
    fray_vector *points = ARENA_ARRAY(source->reading->arena, fray_vector, count);
    fray_vector low = {INFINITY, INFINITY, 0};
    fray_vector high = {-INFINITY, -INFINITY, 0};
    bool parsed = count > 0;
    for (uint32_t i = 0; i < count && parsed; i++) {
        parsed = parse_coordinate(&text, &points[i].x) && *text++ == ',' &&
                 parse_coordinate(&text, &points[i].y);
        points[i] = level_turn(points[i], object->rotation);
        low = (fray_vector){fmin(low.x, points[i].x), fmin(low.y, points[i].y), 0};
        high = (fray_vector){fmax(high.x, points[i].x), fmax(high.y, points[i].y), 0};
    }
    if (!parsed || text[strspn(text, " ")]) {
        source_fail(source, node, "the %s's points: expected pairs of numbers up to %d", node->kind,
                    LEVEL_MAX_LENGTH);
        return;
    }
    for (uint32_t i = 0; i < count; i++) {
        points[i] = (fray_vector){points[i].x - low.x, points[i].y - low.y, 0};
    }
    object->points = points;
    object->point_count = count;
    object->position = (fray_vector){object->origin.x + low.x, object->origin.y + low.y, 0};
    object->size = (fray_vector){high.x - low.x, high.y - low.y, 0};
    object->rotation = 0;
}

static struct lettering *read_lettering(struct source *source, const struct node *node) {
    static const char *const ACROSS[] = {"left", "center", "right", "justify", NULL};
    static const char *const DOWN[] = {"top", "center", "bottom", NULL};
    struct lettering *lettering = ARENA_ARRAY(&source->scratch, struct lettering, 1);
    *lettering = (struct lettering){
        .font = source_keep(source, node_text(node, "fontfamily", "sans-serif")),
        .color = color_text(source, node_color(source, node, "color", (struct color){.alpha = 1})),
        .across = ACROSS[node_choice(source, node, "halign", ACROSS)],
        .down = DOWN[node_choice(source, node, "valign", DOWN)],
        .size = node_size(source, node, "pixelsize", 1, 16),
        .wrap = node_flag(source, node, "wrap", false),
        .bold = node_flag(source, node, "bold", false),
        .italic = node_flag(source, node, "italic", false),
        .underline = node_flag(source, node, "underline", false),
        .strikeout = node_flag(source, node, "strikeout", false),
        .kerning = node_flag(source, node, "kerning", true),
    };
    if (strcmp(lettering->across, "justify") == 0) {
        source_warn(source, node, "justified text is not supported, and is set to the left");
        lettering->across = ACROSS[0];
    }
    return lettering;
}

static void read_shape(struct map *map, const struct instance *instance, struct object *object) {
    struct source *source = &map->source;
    fray_level_object *shown = &object->shown;
    shown->size.x = read_number(source, instance, "width", 0, LEVEL_MAX_LENGTH, 0);
    shown->size.y = read_number(source, instance, "height", 0, LEVEL_MAX_LENGTH, 0);
    shown->rotation =
        read_number(source, instance, "rotation", -LEVEL_MAX_LENGTH, LEVEL_MAX_LENGTH, 0);
    if (shown->tile) {
        place_tile(shown, map_tile(map, object->cell)->tileset);
        return;
    }
    const struct node *mark = find_shape(instance->own, &shown->shape);
    mark = mark ? mark : find_shape(instance->template.object, &shown->shape);
    if (shown->shape == FRAY_OBJECT_POINT) {
        shown->size = (fray_vector){0};
    }
    place_box(shown, (fray_vector){0});
    if (shown->shape == FRAY_OBJECT_POLYGON || shown->shape == FRAY_OBJECT_POLYLINE) {
        place_points(source, mark, shown);
    } else if (shown->shape == FRAY_OBJECT_TEXT) {
        shown->text = source_keep(source, mark->text);
        object->lettering = read_lettering(source, mark);
    }
}

struct object object_read(struct map *map, const struct node *node, const struct look *look) {
    struct source *source = &map->source;
    struct instance instance = {.own = node};
    const char *template = node_text(node, "template", NULL);
    if (template) {
        instance.template = open_template(map, node, template);
        map->template_use += instance.template.size;
    }
    if (map->template_use > TILED_MAX_TEMPLATE_USE) {
        source_fail(source, node, "the objects' templates add up to more than the limit of %d MiB",
                    TILED_MAX_TEMPLATE_USE >> 20);
    }
    struct object object = {.shown.shape = FRAY_OBJECT_RECT};
    object.shown.origin.x = node_place(source, node, "x") + look->offset.x;
    object.shown.origin.y = node_place(source, node, "y") + look->offset.y;
    object.shown.visible =
        node_flag(source, holder(&instance, "visible"), "visible", true) && look->visible;
    object.opacity = read_number(source, &instance, "opacity", 0, 1, 1);
    struct color color = look->color;
    color.alpha *= object.opacity;
    object.shown.color = color_text(source, color);

    read_tile(map, &instance, &object);
    read_identity(source, &instance, &object.shown);
    read_shape(map, &instance, &object);
    return object;
}
