// The default scene: the level, and the entities that a seat may see.
#include "match/entity_scene.h"

#include <float.h>
#include <math.h>

#include "base/json.h"
#include "match/entity_table.h"
#include "match/sight.h"
#include "schema/value_json.h"

bool client_field_parse(const struct entities *entities, const char *name,
                        struct client_field *named, struct error *error) {
    const char *dot = strrchr(name, '.');
    *named = (struct client_field){0};
    if (dot) {
        const char *class_name = arena_copy(&entities->fray->scratch, name, (size_t)(dot - name));
        named->class = class_find(entities->rules, class_name, error);
    }
    if (!dot || named->class) {
        named->field = field_require(entities->rules->fields, dot ? dot + 1 : name, error);
    }
    return named->field;
}

void entities_name_client_fields(struct entities *entities) {
    fray_context *fray = entities->fray;
    entities->client_fields.size = 0;
    if (!entities->game->client_fields || entities_failed(entities)) {
        return;
    }
    const char *const *name = entities->game->client_fields(fray, entities->state);
    for (struct client_field named; name && *name && !entities_failed(entities); name++) {
        if (client_field_parse(entities, *name, &named, &fray->error)) {
            buffer_append(&entities->client_fields, &named, sizeof named);
        } else {
            error_prefix(&fray->error, "in what client_fields returned, ");
        }
    }
}

// Only a native game can store a number that JSON has no way to write.
static void write_number(struct buffer *out, double number) {
    if (isfinite(number)) {
        json_write_number(out, number);
    } else {
        buffer_text(out, "null");
    }
}

static void write_field(const struct entities *entities, const struct entity_field *field,
                        const struct entity_record *record, struct buffer *out) {
    json_write_key(out, field->name);
    if (field->kind == FIELD_ENTITY) {
        const struct entity_record *held =
            entities_resolve(entities, FIELD_AS(fray_handle, field, record));
        fray_value id = held ? fray_string(held->id) : (fray_value){0};
        value_write_json(out, &(struct type){.kind = FRAY_STRING}, &id);
    } else if (field_is_vector(field)) {
        fray_vector vector = field_get_vector(field, record);
        const double axes[] = {vector.x, vector.y, vector.z};
        for (size_t i = 0; i < sizeof axes / sizeof *axes; i++) {
            buffer_byte(out, i ? ',' : '[');
            write_number(out, axes[i]);
        }
        buffer_byte(out, ']');
    } else {
        fray_value value = field_get(field, record);
        if (value.kind == FRAY_FLOAT) {
            write_number(out, value.number);
        } else {
            value_write_json(out, field->type, &value);
        }
    }
}

// Returns the entity's fields for clients, or NULL. Sets `named` if one is for its class alone.
static const char *write_data(const struct entities *entities, const struct entity_record *record,
                              bool *named) {
    const struct client_field *list = BUFFER_ITEMS(&entities->client_fields, struct client_field);
    struct buffer *out = &entities->fray->words;
    uint64_t written[ENTITY_MAX_FIELDS / 64] = {0};
    out->size = 0;
    for (size_t i = 0; i < BUFFER_COUNT(&entities->client_fields, struct client_field); i++) {
        if (list[i].class && !class_is(record->class, list[i].class)) {
            continue;
        }
        size_t place = (size_t)(list[i].field - entities->rules->fields);
        *named = *named || list[i].class;
        if (!(written[place / 64] >> place % 64 & 1)) {
            written[place / 64] |= UINT64_C(1) << place % 64;
            buffer_text(out, out->size ? "" : "{");
            write_field(entities, list[i].field, record, out);
        }
    }
    if (out->size == 0) {
        return NULL;
    }
    buffer_byte(out, '}');
    return buffer_string(out);
}

// To an item, all zeros mean the default.
static fray_vector as_given(fray_vector vector) {
    return (fray_vector){vector.x, vector.y, vector.z + DBL_MIN};
}

static void take_animation(const fray_entity *entity, fray_item *item) {
    item->scale = as_given((fray_vector){entity->scale.x, entity->scale.y, 0});
    item->sequence = entity->sequence;
    item->since = (uint32_t)entity->since;
    item->still = entity->frame >= 0;
    item->frame = item->still ? entity->frame : 0;
}

static void take_color(const fray_entity *entity, fray_item *item) {
    item->color = entity->color;
    item->transparency = 1 - entity->opacity;
}

// Each of these returns false if the entity has no such look.

static bool take_sprite(const fray_entity *entity, fray_item *item) {
    if (entity->sprite) {
        item->sprite = entity->sprite;
        item->region = entity->region;
        take_animation(entity, item);
    }
    return entity->sprite;
}

// A look that fills its box.
static bool take_filling(const fray_entity *entity, const char *tiles, fray_item *item) {
    if (!entity->text && !entity->shape && !(entity->region && tiles)) {
        return false;
    }
    item->position = fray_add(entity->origin, entity->mins);
    item->size = as_given(fray_subtract(entity->maxs, entity->mins));
    item->text = entity->text;
    item->shape = entity->text ? FRAY_SHAPE_NONE : entity->shape;
    item->tiles = entity->text || entity->shape ? NULL : tiles;
    item->region = item->tiles ? entity->region : NULL;
    return true;
}

// A look that stands at its origin in 3D, and can shine.
static bool take_figure(const fray_entity *entity, const char *level, fray_item *item) {
    item->light = entity->light;
    if (entity->part > 0 && entity->solid != FRAY_SOLID_TRIGGER) {
        item->level = level;
        item->part = entity->part;
    } else if (entity->model) {
        item->model = entity->model;
        item->skin = entity->skin;
        take_animation(entity, item);
        item->scale = as_given(entity->scale);
    }
    return item->level || item->model || take_sprite(entity, item) || entity->light != 0;
}

// A box is placed by its corner and cannot shine, so a player's or a light's is a second item.
static bool take_3d_look(const struct entities *entities, const struct entity_record *record,
                         fray_item *item) {
    const fray_entity *entity = &record->entity;
    fray_item box = {.layer = item->layer, .warps = item->warps};
    bool has_figure = take_figure(entity, entities->level->name, item);
    if (!has_figure && !entity->seat) {
        return take_filling(entity, NULL, item);
    }
    item->seat = entity->seat;
    item->eye = entity->seat ? entity->eye : 0;
    if (!item->level && !item->model && !item->sprite && take_filling(entity, NULL, &box)) {
        box.id = arena_format(&entities->fray->scratch, "%s#box", record->id);
        take_color(entity, &box);
        fray_draw(entities->fray, &box);
    }
    return has_figure;
}

static void draw_entity(const struct entities *entities, const struct entity_record *record) {
    const fray_entity *entity = &record->entity;
    fray_item item = {.id = record->id,
                      .position = entity->origin,
                      .layer = entity->layer,
                      .pitch = entity->angles.x,
                      .rotation = entity->angles.y,
                      .roll = entity->angles.z,
                      .warps = (uint32_t)entity->warps,
                      .class_name = entity->class_name};
    const char *tiles = entities->level ? entities->level->name : NULL;
    bool wanted = entities->level && entities->in_3d
                      ? take_3d_look(entities, record, &item)
                      : take_sprite(entity, &item) || take_filling(entity, tiles, &item);
    if (wanted) {
        take_color(entity, &item);
    } else {
        item.size = as_given((fray_vector){0});
    }
    item.data = write_data(entities, record, &wanted);
    if (wanted || item.seat) {
        fray_draw(entities->fray, &item);
    }
    if (entities_failed(entities)) {
        error_prefix(&entities->fray->error, "drawing a %s: ", entity->class_name);
    }
}

void entities_draw_stage(const struct entities *entities) {
    if (entities->game->grid.x > 0) {
        fray_grid(entities->fray, entities->game->grid.x, entities->game->grid.y);
    }
    if (entities->game->background) {
        fray_background(entities->fray, entities->game->background);
    }
}

// Seat 0 stands for everybody.
static bool is_shown_to(const struct entity_record *record, int seat) {
    return record->presence == PRESENCE_ACTIVE && record->entity.visible &&
           record->entity.visible_to == seat;
}

void fray_draw_default_scene(fray_context *fray) {
    struct entities *entities = entities_of(fray, "the default scene");
    if (!entities || !context_permit(fray, CALL_BIT(CALL_RENDER), "the default scene")) {
        return;
    }
    entities_draw_stage(entities);
    if (entities->level) {
        fray_draw_level(fray, entities->level, false);
    }
    const struct sight sight = sight_of(entities, fray->seat);
    for (uint32_t i = 0; i < entities->count && !entities_failed(entities); i++) {
        const struct entity_record *record = entities->records[i];
        if ((is_shown_to(record, 0) || is_shown_to(record, fray->seat)) &&
            sight_takes_in(&sight, &record->entity)) {
            draw_entity(entities, record);
        }
    }
}

void entities_hide_new_items(const struct entities *entities, uint64_t seats,
                             struct buffer *hidden) {
    while (BUFFER_COUNT(hidden, uint64_t) < scene_count(entities->fray->scene)) {
        buffer_append(hidden, &seats, sizeof seats);
    }
}

static uint64_t seats_missing(const struct sight *sights, uint64_t seats,
                              const fray_entity *entity) {
    for (uint64_t rest = seats; rest; rest &= rest - 1) {
        int seat = __builtin_ctzll(rest) + 1;
        seats &= sight_takes_in(&sights[seat], entity) ? ~seat_bit(seat) : UINT64_MAX;
    }
    return seats;
}

void entities_draw_shared(struct entities *entities, uint64_t seats, struct buffer *hidden) {
    struct sight sights[FRAY_MAX_SEATS + 1];
    for (uint64_t rest = seats; rest; rest &= rest - 1) {
        int seat = __builtin_ctzll(rest) + 1;
        sights[seat] = sight_of(entities, seat);
    }
    entities_draw_stage(entities);
    fray_draw_level(entities->fray, entities->level, false);
    entities_hide_new_items(entities, 0, hidden);
    for (uint32_t i = 0; i < entities->count && !entities_failed(entities); i++) {
        const struct entity_record *record = entities->records[i];
        if (is_shown_to(record, 0)) {
            draw_entity(entities, record);
        }
        if (BUFFER_COUNT(hidden, uint64_t) < scene_count(entities->fray->scene)) {
            entities_hide_new_items(entities, seats_missing(sights, seats, &record->entity),
                                    hidden);
        }
    }
}

void entities_draw_private(const struct entities *entities, int seat) {
    for (uint32_t i = 0; i < entities->count && !entities_failed(entities); i++) {
        if (is_shown_to(entities->records[i], seat)) {
            draw_entity(entities, entities->records[i]);
        }
    }
}

uint64_t entities_private_seats(const struct entities *entities) {
    uint64_t seats = 0;
    for (uint32_t i = 0; i < entities->count; i++) {
        const struct entity_record *record = entities->records[i];
        int seat = record->entity.visible_to;
        if (seat >= 1 && seat <= FRAY_MAX_SEATS && record->presence == PRESENCE_ACTIVE &&
            record->entity.visible) {
            seats |= seat_bit(seat);
        }
    }
    return seats;
}
