// The report on a 3D level, in words and as JSON.
#include <stdlib.h>
#include <strings.h>

#include "base/json.h"
#include "base/memory.h"
#include "cli/level.h"
#include "cli/output.h"

// Players start at the first of these kinds that a level has.
static const char *const SPAWN_CLASSES[][6] = {
    {"info_player_deathmatch"},
    {"team_CTF_redspawn", "team_CTF_bluespawn", "team_CTF_redplayer", "team_CTF_blueplayer",
     "info_player_team1", "info_player_team2"},
    {"info_player_start", "info_player_coop"},
};

struct class_count {
    const char *name;
    uint32_t count;
    bool is_spawn;
};

struct census {
    struct class_count *classes; // By name.
    uint32_t class_count, spawns;
};

static int compare_names(const void *first, const void *second) {
    return strcmp(((const struct class_count *)first)->name,
                  ((const struct class_count *)second)->name);
}

static void mark_spawns(struct census *census, const char *name) {
    for (uint32_t i = 0; name && i < census->class_count; i++) {
        if (strcasecmp(census->classes[i].name, name) == 0) {
            census->classes[i].is_spawn = true;
            census->spawns += census->classes[i].count;
        }
    }
}

static struct census take_census(const fray_level *level, struct arena *arena) {
    struct census census = {.classes = ARENA_ARRAY(arena, struct class_count, level->object_count)};
    for (uint32_t i = 0; i < level->object_count; i++) {
        census.classes[i] = (struct class_count){level->objects[i].class_name, .count = 1};
    }
    qsort(census.classes, level->object_count, sizeof *census.classes, compare_names);
    for (uint32_t i = 0; i < level->object_count; i++) {
        if (i > 0 &&
            compare_names(&census.classes[census.class_count - 1], &census.classes[i]) == 0) {
            census.classes[census.class_count - 1].count++;
        } else {
            census.classes[census.class_count++] = census.classes[i];
        }
    }
    for (size_t kind = 0; kind < COUNT_OF(SPAWN_CLASSES) && census.spawns == 0; kind++) {
        for (size_t i = 0; i < COUNT_OF(SPAWN_CLASSES[kind]); i++) {
            mark_spawns(&census, SPAWN_CLASSES[kind][i]);
        }
    }
    return census;
}

void level_print_space(const struct level *level, struct arena *arena) {
    const fray_level *shown = &level->shown;
    const fray_property *title = fray_find_property(shown->properties, "message");
    struct census census = take_census(shown, arena);
    output_result("%s%s: %.0f by %.0f units, and %.0f high", shown->name,
                  title ? arena_format(arena, " (%s)", title->text) : "", shown->size.x,
                  shown->size.y, shown->size.z);
    output_result("brushes: %u, entities: %u (%u with brushes), spawns: %u", level->brush_count,
                  shown->object_count, shown->part_count - 1, census.spawns);
    output_result("\ncount  class");
    for (const struct class_count *each = census.classes;
         each < census.classes + census.class_count; each++) {
        output_result("%5u  %s%s", each->count, each->name, each->is_spawn ? " (spawns)" : "");
    }
    if (census.spawns == 0) {
        output_result("\nPlayers have nowhere to start: add an info_player_deathmatch.");
    }
    for (uint32_t i = 0; i < level->missing_count; i++) {
        output_result("%s  %s", i == 0 ? "\nmissing textures:\n" : "", level->missing_textures[i]);
    }
}

static void member_vector(struct buffer *out, const char *key, fray_vector vector) {
    const double axes[] = {vector.x, vector.y, vector.z};
    json_member_numbers(out, key, axes, COUNT_OF(axes));
}

static void write_classes(struct buffer *out, const struct census *census) {
    buffer_text(out, ",\"classes\":{");
    for (uint32_t i = 0; i < census->class_count; i++) {
        buffer_text(out, i > 0 ? "," : "");
        json_write_text(out, census->classes[i].name);
        buffer_format(out, ":%u", census->classes[i].count);
    }
    buffer_byte(out, '}');
}

static void write_object(struct buffer *out, const fray_level *level,
                         const fray_level_object *object) {
    level_open_part(out, object->name, object->class_name, object->properties);
    json_member_integer(out, "id", object->id);
    member_vector(out, "origin", object->origin);
    json_member_integer(out, "part", object->part);
    if (object->part > 0) {
        member_vector(out, "mins", level->parts[object->part].mins);
        member_vector(out, "maxs", level->parts[object->part].maxs);
    }
    buffer_byte(out, '}');
}

void level_write_space_json(struct buffer *out, const struct asset *asset, struct arena *arena) {
    const struct level *level = asset->content;
    const fray_level *shown = &level->shown;
    struct census census = take_census(shown, arena);
    level_open_json(out, asset,
                    (struct level_counts){level->brush_count, shown->object_count, census.spawns});
    member_vector(out, "position", shown->position);
    member_vector(out, "size", shown->size);
    write_classes(out, &census);
    level_open_list(out, "missing_textures");
    for (uint32_t i = 0; i < level->missing_count; i++) {
        json_write_comma(out);
        json_write_text(out, level->missing_textures[i]);
    }
    buffer_byte(out, ']');
    level_open_list(out, "objects");
    for (uint32_t i = 0; i < shown->object_count; i++) {
        write_object(out, shown, &shown->objects[i]);
    }
    buffer_text(out, "]}");
}
