#include "match/entity_history.h"

#include <stdlib.h>

#include "base/memory.h"
#include "match/entity_table.h"

enum {
    LEAST_GROWTH = 32
};

struct answer {
    uint32_t asked; // 1 + the tick, or 0.
    struct place place;
};

// Counted from the oldest.
static struct place_change *change_at(const struct entity_history *history, uint32_t place) {
    uint32_t at = history->first + place;
    return &history->changes[at < history->capacity ? at : at - history->capacity];
}

// It grows by little, as it soon stops, and a server may hold many.
static void push_change(struct entity_history *history, struct entity_record *record,
                        struct place_change change) {
    if (history->count == history->capacity) {
        uint32_t capacity = history->capacity + history->capacity / 4 + LEAST_GROWTH;
        struct place_change *changes = memory_resize(NULL, capacity * sizeof *changes);
        for (uint32_t i = 0; i < history->count; i++) {
            changes[i] = *change_at(history, i);
        }
        free(history->changes);
        history->changes = changes;
        history->capacity = capacity;
        history->first = 0;
    }
    change.index = (uint16_t)record->entity.handle.index;
    change.earlier = record->last_change;
    record->last_change = ++history->newest;
    *change_at(history, history->count++) = change;
}

uint32_t history_clamp(const struct entities *entities, uint32_t tick) {
    uint32_t now = entities->fray->tick;
    uint32_t oldest = now > entities->rules->rewind_ticks ? now - entities->rules->rewind_ticks : 0;
    if (tick < oldest) {
        return oldest;
    }
    return tick > now ? now : tick;
}

// Scripts must not abort a match, so with them a full history only reaches less far back.
void history_begin_tick(struct entities *entities) {
    struct entity_history *history = &entities->history;
    uint32_t oldest = history_clamp(entities, 0);
    uint32_t most = entities->fray->addons ? HISTORY_MAX_CHANGES : UINT32_MAX;
    while (history->count > 0 && (change_at(history, 0)->tick <= oldest || history->count > most)) {
        history->first = history->first + 1 < history->capacity ? history->first + 1 : 0;
        history->count--;
    }
    history->tick_count = entities->fray->tick + 1;
    history->answers.size = 0;
    if (history->count > HISTORY_MAX_CHANGES) {
        fray_fail(entities->fray, "the history may hold %d moves; lower entities.rewind_ms",
                  HISTORY_MAX_CHANGES);
    }
}

void history_add(struct entities *entities, struct entity_record *record) {
    uint32_t tick = entities->fray->tick;
    struct place now = place_of(&record->entity);
    if (record->shown_from == 0) {
        record->shown_from = tick + 1;
    } else if (entities->rules->rewind_ticks > 0) {
        for (int part = 0; part < PLACE_PART_COUNT; part++) {
            if (!fray_same(now.parts[part], record->shown.parts[part])) {
                push_change(&entities->history, record,
                            (struct place_change){tick, .part = (uint16_t)part,
                                                  .before = record->shown.parts[part]});
            }
        }
    }
    record->shown = now;
}

bool history_has(const struct entity_history *history, const struct entity_record *record,
                 uint32_t tick) {
    return record->presence == PRESENCE_ACTIVE &&
           (history_is_present(history, tick) ||
            (record->shown_from > 0 && record->shown_from <= tick + 1));
}

bool history_step_back(const struct entity_history *history, struct trail *trail, uint32_t tick) {
    uint64_t age = history->newest - trail->next;
    if (age >= history->count) {
        return false;
    }
    const struct place_change *change = change_at(history, history->count - 1 - (uint32_t)age);
    if (change->tick <= tick) {
        return false;
    }
    trail->place.parts[change->part] = change->before;
    trail->next = change->earlier;
    return true;
}

struct trail history_trail(const struct entity_history *history, const struct entity_record *record,
                           uint32_t tick) {
    struct trail trail = {record->shown, record->last_change};
    while (history_step_back(history, &trail, tick)) {
    }
    return trail;
}

const struct place *history_place(struct entities *entities, const struct entity_record *record,
                                  uint32_t tick) {
    struct entity_history *history = &entities->history;
    uint32_t index = record->entity.handle.index;
    if (index * sizeof(struct answer) >= history->answers.size) {
        buffer_grow_zeroed(&history->answers, entities->count * sizeof(struct answer));
    }
    struct answer *answer = &BUFFER_ITEMS(&history->answers, struct answer)[index];
    if (answer->asked != tick + 1) {
        *answer = (struct answer){tick + 1, history_trail(history, record, tick).place};
    }
    return &answer->place;
}

bool fray_entity_origin_at(fray_context *fray, const fray_entity *entity, uint32_t tick,
                           fray_vector *origin) {
    struct entities *entities = entities_of(fray, "origin_at");
    *origin = (fray_vector){0};
    if (!entities) {
        return false;
    }
    const struct entity_record *record = record_of(fray_entity_get(fray, entity->handle));
    tick = history_clamp(entities, tick);
    if (!history_has(&entities->history, record, tick)) {
        return false;
    }
    *origin = history_is_present(&entities->history, tick)
                  ? record->entity.origin
                  : history_place(entities, record, tick)->parts[PLACE_ORIGIN];
    return true;
}

void vector_write(struct buffer *out, fray_vector vector) {
    buffer_double(out, vector.x);
    buffer_double(out, vector.y);
    buffer_double(out, vector.z);
}

fray_vector vector_read(struct reader *reader) {
    fray_vector vector;
    vector.x = reader_double(reader);
    vector.y = reader_double(reader);
    vector.z = reader_double(reader);
    return vector;
}

void history_save(const struct entity_history *history, struct buffer *out) {
    buffer_varint(out, history->tick_count);
    buffer_varint(out, history->count);
    for (uint32_t i = 0; i < history->count; i++) {
        const struct place_change *change = change_at(history, i);
        buffer_varint(out, change->tick);
        buffer_varint(out, change->index);
        buffer_varint(out, change->part);
        vector_write(out, change->before);
    }
}

// The changes of an index's earlier entity are older than any tick that its present one has.
void history_load(struct entities *entities, struct reader *reader) {
    struct entity_history *history = &entities->history;
    history->tick_count = reader_bounded(reader, entities->fray->tick);
    for (uint32_t left = reader_count(reader); left > 0 && !reader->failed; left--) {
        struct place_change change;
        change.tick = reader_bounded(reader, history->tick_count);
        change.index = (uint16_t)reader_bounded(reader, entities->count - 1);
        change.part = (uint16_t)reader_bounded(reader, PLACE_PART_COUNT - 1);
        change.before = vector_read(reader);
        if (!reader->failed) {
            push_change(history, entities->records[change.index], change);
        }
    }
}

void history_free(struct entity_history *history) {
    free(history->changes);
    buffer_free(&history->answers);
}
