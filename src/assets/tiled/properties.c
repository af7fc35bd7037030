// Custom properties.
#include "assets/tiled/map.h"

#include <float.h>
#include <stdlib.h>

#include "base/json.h"
#include "base/memory.h"

static const int64_t LARGEST_WHOLE = INT64_C(1) << 53;

static const char *const TYPES[] = {
    [FRAY_PROPERTY_STRING] = "string", [FRAY_PROPERTY_BOOL] = "bool",
    [FRAY_PROPERTY_INT] = "int",       [FRAY_PROPERTY_FLOAT] = "float",
    [FRAY_PROPERTY_COLOR] = "color",   [FRAY_PROPERTY_FILE] = "file",
    [FRAY_PROPERTY_OBJECT] = "object", [FRAY_PROPERTY_RECORD] = "class",
};

static void take_number(struct source *source, fray_property *property, double number) {
    struct buffer text = {0};
    json_write_number(&text, number);
    property->number = number;
    property->text = source_keep(source, buffer_string(&text));
    buffer_free(&text);
}

static void read_value(struct source *source, const struct node *node, fray_property *property,
                       const fray_property *inherited) {
    const char *text = node_text(node, "value", node->text);
    switch (property->kind) {
    case FRAY_PROPERTY_STRING:
        property->text = source_keep(source, text);
        break;
    case FRAY_PROPERTY_BOOL:
        property->number = node_flag(source, node, "value", false);
        property->text = property->number != 0 ? "true" : "false";
        break;
    case FRAY_PROPERTY_INT:
    case FRAY_PROPERTY_OBJECT:
        take_number(source, property,
                    (double)node_integer(source, node, "value", -LARGEST_WHOLE, LARGEST_WHOLE, 0));
        break;
    case FRAY_PROPERTY_FLOAT:
        take_number(source, property, node_number(source, node, "value", -DBL_MAX, DBL_MAX, 0));
        break;
    case FRAY_PROPERTY_COLOR:
        if (*text) {
            property->text =
                color_text(source, node_color(source, node, "value", (struct color){0}));
        }
        break;
    case FRAY_PROPERTY_FILE:
        property->text = source_path(source, node, text);
        break;
    case FRAY_PROPERTY_RECORD:
        property->members =
            properties_read(source, node, inherited ? inherited->members : (fray_properties){0});
        break;
    }
}

static bool read_property(struct source *source, const struct node *node, fray_properties inherited,
                          fray_property *property) {
    const char *name = node_text(node, "name", NULL);
    const char *type = node_text(node, "type", "string");
    if (!name) {
        return source_fail(source, node, "the property has no name");
    }
    for (size_t kind = 0; kind < COUNT_OF(TYPES); kind++) {
        if (strcmp(type, TYPES[kind]) == 0) {
            *property =
                (fray_property){source_keep(source, name), (fray_property_kind)kind, "", 0, {0}};
            read_value(source, node, property, fray_find_property(inherited, name));
            return true;
        }
    }
    source_warn(source, node, "the property '%.60s' is left out: its type '%.40s' is not supported",
                name, type);
    return false;
}

static int compare_names(const void *first, const void *second) {
    return strcmp(((const fray_property *)first)->name, ((const fray_property *)second)->name);
}

fray_properties properties_read(struct source *source, const struct node *node,
                                fray_properties inherited) {
    uint32_t most = node_count(node, "property");
    if (most == 0 || source->failed) {
        return inherited;
    }
    fray_property *items =
        ARENA_ARRAY(source->reading->arena, fray_property, most + inherited.count);
    uint32_t count = 0;
    for (const struct node *child = node_child(node, "property");
         child && source_proceed(source, child); child = node_next(child)) {
        count += read_property(source, child, inherited, &items[count]);
    }
    qsort(items, count, sizeof *items, compare_names);
    for (uint32_t i = 1; i < count; i++) {
        if (compare_names(&items[i - 1], &items[i]) == 0) {
            source_fail(source, node, "the %s has two properties named '%.60s'", node->kind,
                        items[i].name);
        }
    }
    fray_properties own = {items, count};
    for (uint32_t i = 0; i < inherited.count; i++) {
        if (!fray_find_property(own, inherited.items[i].name)) {
            items[count++] = inherited.items[i];
        }
    }
    qsort(items, count, sizeof *items, compare_names);
    return (fray_properties){items, count};
}
