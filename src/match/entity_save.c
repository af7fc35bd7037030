// The entities as bytes, for a match's hash and for savegames. docs/formats.md has the layout.
#include "match/entities.h"

#include "base/memory.h"
#include "match/entity_table.h"
#include "match/guide.h"
#include "match/walkers.h"

enum {
    MARK_DEEP = 4, // These are added to a presence.
    MARK_TIED = 8,
};

// A function is saved as 1 + the place of a row that has it: a class, or after those a behavior.
struct row {
    fray_think *thinks[2];
    fray_touch *touches[2];
};

static bool find_row(const struct entity_rules *rules, uint32_t place, struct row *row) {
    *row = (struct row){0};
    if (place < rules->class_count) {
        const fray_entity *pattern = &rules->classes[place].pattern->entity;
        *row = (struct row){{pattern->think, pattern->arrived}, {pattern->touch, pattern->blocked}};
        return true;
    }
    const fray_behavior *behavior = rules->game->behaviors;
    for (place -= rules->class_count; behavior && (behavior->think || behavior->touch);
         behavior++) {
        if (place-- == 0) {
            *row = (struct row){{behavior->think}, {behavior->touch}};
            return true;
        }
    }
    return false;
}

// Give one of the two. The entity's own class is tried first, and a place counts double.
static void write_function(struct entities *entities, const struct entity_record *record,
                           fray_think *think, fray_touch *touch, struct buffer *out) {
    const struct entity_rules *rules = entities->rules;
    struct row row;
    if (!think && !touch) {
        buffer_varint(out, 0);
        return;
    }
    uint32_t place = record->class->number < rules->class_count ? record->class->number : 0;
    for (uint32_t next = 0; find_row(rules, place, &row); place = next++) {
        for (uint32_t side = 0; side < 2; side++) {
            if (think ? row.thinks[side] == think : row.touches[side] == touch) {
                buffer_varint(out, 1 + 2 * place + side);
                return;
            }
        }
    }
    fray_fail(entities->fray, "a %s cannot be saved or hashed: list its %s in entities.behaviors",
              record->entity.class_name, think ? "think" : "touch or blocked");
}

static fray_think *read_think(const struct entity_rules *rules, struct reader *reader) {
    struct row row = {0};
    uint32_t number = reader_bounded(reader, INT32_MAX);
    if (number > 0 && !(find_row(rules, (number - 1) / 2, &row) && row.thinks[(number - 1) % 2])) {
        reader_fail(reader);
    }
    return row.thinks[(number - 1) % 2];
}

static fray_touch *read_touch(const struct entity_rules *rules, struct reader *reader) {
    struct row row = {0};
    uint32_t number = reader_bounded(reader, INT32_MAX);
    if (number > 0 && !(find_row(rules, (number - 1) / 2, &row) && row.touches[(number - 1) % 2])) {
        reader_fail(reader);
    }
    return row.touches[(number - 1) % 2];
}

static void write_text(struct buffer *out, const char *text) {
    buffer_byte(out, text != NULL);
    if (text) {
        buffer_sized_text(out, text);
    }
}

static const char *read_text(struct reader *reader, struct arena *arena) {
    return reader_bounded(reader, 1) ? reader_text(reader, arena) : NULL;
}

static void write_field(const struct entity_field *field, const struct entity_record *record,
                        struct buffer *out) {
    if (field->kind == FIELD_BOOL) {
        buffer_byte(out, FIELD_AS(bool, field, record));
    } else if (field->kind == FIELD_FLOAT) {
        buffer_double(out, FIELD_AS(double, field, record));
    } else if (field->kind == FIELD_STRING) {
        write_text(out, FIELD_AS(const char *, field, record));
    } else if (field->kind == FIELD_VECTOR) {
        vector_write(out, FIELD_AS(fray_vector, field, record));
    } else if (field->kind == FIELD_ENTITY) {
        buffer_varint(out, FIELD_AS(fray_handle, field, record).index);
        buffer_varint(out, FIELD_AS(fray_handle, field, record).generation);
    } else {
        buffer_varint(out, FIELD_AS(uint32_t, field, record));
    }
}

static void read_field(struct entities *entities, const struct entity_field *field,
                       struct entity_record *record, struct reader *reader) {
    if (field->kind == FIELD_BOOL) {
        FIELD_AS(bool, field, record) = reader_bounded(reader, 1);
    } else if (field->kind == FIELD_FLOAT) {
        FIELD_AS(double, field, record) = reader_double(reader);
    } else if (field->kind == FIELD_STRING) {
        FIELD_AS(const char *, field, record) = read_text(reader, &entities->texts);
    } else if (field->kind == FIELD_VECTOR) {
        FIELD_AS(fray_vector, field, record) = vector_read(reader);
    } else if (field->kind == FIELD_ENTITY) {
        FIELD_AS(fray_handle, field, record).index = reader_bounded(reader, UINT32_MAX);
        FIELD_AS(fray_handle, field, record).generation = reader_bounded(reader, UINT32_MAX);
    } else {
        FIELD_AS(uint32_t, field, record) = reader_bounded(
            reader, field->kind == FIELD_ENUM ? field->type->member_count - 1 : UINT32_MAX);
    }
}

// What a native game keeps beside its declared fields, which are blanked as some are pointers.
static void write_data(const struct entity_rules *rules, const struct entity_record *record,
                       struct buffer *out) {
    size_t start = out->size;
    buffer_append(out, record->data, rules->game->data_size);
    for (const struct entity_field *field = rules->declared; out->size > start && field->name;
         field++) {
        memset(out->bytes + start + (field->offset - offsetof(struct entity_record, data)), 0,
               field_size(field->kind));
    }
}

// What is deep is saved only of an entity that has some of it, so 2D saves stay small.
static bool has_depth(const struct entity_rules *rules, const struct entity_record *record) {
    bool differs = record->entity.arrived;
    const struct entity_field *const lists[] = {ENGINE_FIELDS, HIDDEN_FIELDS};
    for (size_t i = 0; i < COUNT_OF(lists); i++) {
        for (const struct entity_field *field = lists[i]; field->name && !differs; field++) {
            differs = field->traits & TRAIT_DEEP &&
                      memcmp(field_address(field, record), field_address(field, rules->blank),
                             field_size(field->kind)) != 0;
        }
    }
    return differs;
}

static void write_fields(const struct entity_field *fields, const struct entity_record *record,
                         bool deep, struct buffer *out) {
    for (const struct entity_field *field = fields; field->name; field++) {
        if (!(field->traits & TRAIT_ALIAS) && (deep || !(field->traits & TRAIT_DEEP))) {
            write_field(field, record, out);
        }
    }
}

static void read_fields(struct entities *entities, const struct entity_field *fields,
                        struct entity_record *record, bool deep, struct reader *reader) {
    for (const struct entity_field *field = fields; field->name; field++) {
        if (field->traits & TRAIT_DEEP && !deep) {
            memcpy(field_address(field, record), field_address(field, entities->rules->blank),
                   field_size(field->kind));
        } else if (!(field->traits & TRAIT_ALIAS)) {
            read_field(entities, field, record, reader);
        }
    }
}

static void write_record(struct entities *entities, const struct entity_record *record,
                         struct buffer *out) {
    const struct entity_rules *rules = entities->rules;
    buffer_varint(out, record->entity.handle.generation);
    bool deep = record->presence >= PRESENCE_WAITING && has_depth(rules, record);
    bool tied = record->presence >= PRESENCE_WAITING &&
                memcmp(&record->ties, &(struct ties){0}, sizeof record->ties) != 0;
    buffer_varint(out, record->presence | (deep ? MARK_DEEP : 0) | (tied ? MARK_TIED : 0));
    if (record->presence < PRESENCE_WAITING) {
        return;
    }
    buffer_varint(out, record->class->number);
    buffer_append(out, &record->ties, tied ? sizeof record->ties : 0);
    write_data(rules, record, out);
    write_fields(rules->fields, record, deep, out);
    write_fields(HIDDEN_FIELDS, record, deep, out);
    if (deep) {
        write_function(entities, record, record->entity.arrived, NULL, out);
    }
    write_function(entities, record, record->entity.think, NULL, out);
    write_function(entities, record, NULL, record->entity.touch, out);
    write_function(entities, record, NULL, record->entity.blocked, out);
    vector_write(out, record->linked);
    buffer_varint(out, record->shown_from);
    for (int part = 0; part < PLACE_ANGLES; part++) {
        vector_write(out, record->shown.parts[part]);
    }
}

static void read_record(struct entities *entities, struct reader *reader) {
    const struct entity_rules *rules = entities->rules;
    struct entity_record *record = entities_grow(entities);
    uint32_t generation = reader_bounded(reader, INT32_MAX);
    uint32_t marks = reader_bounded(reader, PRESENCE_ACTIVE | MARK_DEEP | MARK_TIED);
    enum presence presence = marks % MARK_DEEP;
    bool deep = marks & MARK_DEEP;
    record->entity.handle.generation = generation;
    if (presence >= PRESENCE_WAITING) {
        entities_fill(entities, record, addons_read_class(entities, reader), generation);
        if (marks & MARK_TIED) {
            addons_read_ties(entities->fray->addons, record, reader);
        }
        struct span data = reader_bytes(reader, rules->game->data_size);
        if (data.size > 0) {
            memcpy(record->data, data.bytes, data.size);
        }
        read_fields(entities, rules->fields, record, deep, reader);
        read_fields(entities, HIDDEN_FIELDS, record, deep, reader);
        record->entity.arrived = deep ? read_think(rules, reader) : NULL;
        record->entity.think = read_think(rules, reader);
        record->entity.touch = read_touch(rules, reader);
        record->entity.blocked = read_touch(rules, reader);
        record->linked = vector_read(reader);
        record->shown_from = reader_bounded(reader, INT32_MAX);
        for (int part = 0; part < PLACE_ANGLES; part++) {
            record->shown.parts[part] = vector_read(reader);
        }
    } else if (record->entity.handle.index <= (uint32_t)entities->fray->setup.seat_count) {
        reader_fail(reader); // The world and the players are always there.
    }
    record->presence = presence;
}

void entities_save(struct entities *entities, struct buffer *out) {
    const struct client_field *named = BUFFER_ITEMS(&entities->client_fields, struct client_field);
    size_t named_count = BUFFER_COUNT(&entities->client_fields, struct client_field);
    write_text(out, entities->level ? entities->level->name : NULL);
    write_text(out, entities->next_level ? entities->next_level->name : NULL);
    buffer_varint(out, entities->server_flags);
    buffer_varint(out, (uint64_t)entities->force_retouch);
    buffer_varint(out, named_count);
    for (size_t i = 0; i < named_count; i++) {
        buffer_varint(out, named[i].class ? named[i].class->number + 1 : 0);
        buffer_sized_text(out, named[i].field->name);
    }
    buffer_varint(out, entities->count);
    for (uint32_t i = 0; i < entities->count; i++) {
        write_record(entities, entities->records[i], out);
    }
    history_save(&entities->history, out);
    walkers_save(entities, out);
    guide_save(entities, out);
    if (entities->fray->setup.rules->capabilities & CAPABILITY_LOADING) {
        buffer_varint(out, entities->pages);
        buffer_varint(out, entities->loading);
    }
}

static const fray_level *read_level(fray_context *fray, struct reader *reader) {
    const char *name = read_text(reader, &fray->scratch);
    return name && !reader->failed ? fray_level_load(fray, name) : NULL;
}

static void read_client_fields(struct entities *entities, struct reader *reader) {
    const struct entity_rules *rules = entities->rules;
    for (uint32_t left = reader_count(reader); left > 0 && !reader->failed; left--) {
        uint32_t class = reader_bounded(reader, rules->class_count);
        struct client_field named = {
            class ? &rules->classes[class - 1] : NULL,
            field_find(rules->fields, reader_text(reader, &entities->fray->scratch))};
        if (named.field || reader_fail(reader)) {
            buffer_append(&entities->client_fields, &named, sizeof named);
        }
    }
}

void entities_load(struct entities *entities, struct reader *reader) {
    entities_enter(entities, read_level(entities->fray, reader));
    entities->next_level = read_level(entities->fray, reader);
    entities->server_flags = reader_bounded(reader, UINT32_MAX);
    entities->force_retouch = (int)reader_bounded(reader, INT32_MAX);
    read_client_fields(entities, reader);
    uint32_t count = reader_bounded(reader, ENTITY_MAX_COUNT);
    if (count <= (uint32_t)entities->fray->setup.seat_count) {
        reader_fail(reader);
    }
    while (entities->count < count && !reader->failed) {
        read_record(entities, reader);
    }
    history_load(entities, reader);
    loans_distrust(entities);
    walkers_load(entities, reader);
    guide_load(entities, reader);
    if (entities->fray->setup.rules->capabilities & CAPABILITY_LOADING) {
        entities->pages = reader_varint(reader) & ~entities->fray->vacant;
        entities->loading = reader_varint(reader) & entities->pages;
    }
}

void entities_go_on(struct entities *entities) {
    entities->running = !entities->fray->standing->finished;
}
