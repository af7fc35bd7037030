// The history: where entities were shown in the last ticks, to judge a shot by.
//
// Each record has its place as of the newest tick. The history holds only what it takes to undo
// each change, so an entity at rest costs nothing.
#pragma once

#include "base/reader.h"
#include "match/entity_record.h"

struct entities;

enum {
    HISTORY_MAX_CHANGES = 1 << 21
};

// Before `tick`, this part of that entity's place was `before`.
struct place_change {
    uint32_t tick;
    uint16_t index, part;
    fray_vector before;
};

struct entity_history {
    uint32_t tick_count;          // Every tick below this has been added.
    struct place_change *changes; // A ring, oldest first.
    uint32_t first, count, capacity;
    struct buffer places; // struct place, by index: the last answer.
    uint32_t answered;    // 1 + the tick of that, while it holds; else 0.
};

// At the start of a step: forgets what is too old. Then each entity in the world is added.
void history_begin_tick(struct entities *entities);
void history_add(struct entities *entities, struct entity_record *record);

// The nearest tick that a game may rewind to.
uint32_t history_clamp(const struct entities *entities, uint32_t tick);

// For such a tick: whether an entity was in the world, and each entity's place, by index.
bool history_has(const struct entities *entities, const struct entity_record *record,
                 uint32_t tick);
const struct place *history_places(struct entities *entities, uint32_t tick);

void history_save(const struct entity_history *history, struct buffer *out);
void history_load(struct entities *entities, struct reader *reader);
void history_free(struct entity_history *history);

void vector_write(struct buffer *out, fray_vector vector);
fray_vector vector_read(struct reader *reader);
