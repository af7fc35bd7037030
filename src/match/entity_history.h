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
    uint64_t earlier; // The number of the entity's change before this one, or 0.
    fray_vector before;
};

struct entity_history {
    uint32_t tick_count;          // Every tick below this has been added.
    struct place_change *changes; // A ring, oldest first.
    uint32_t first, count, capacity;
    uint64_t newest;       // The newest change's number. They count from 1.
    struct buffer answers; // struct answer, by index: the last of history_place, in this tick.
};

// A walk back through one entity's places.
struct trail {
    struct place place;
    uint64_t next; // The number of the change to undo.
};

// At the start of a step: forgets what is too old. Then each entity in the world is added.
void history_begin_tick(struct entities *entities);
void history_add(struct entities *entities, struct entity_record *record);

// The nearest tick that a game may rewind to.
uint32_t history_clamp(const struct entities *entities, uint32_t tick);

// Between steps, the newest tick is not in the history yet: it is the present.
static inline bool history_is_present(const struct entity_history *history, uint32_t tick) {
    return tick >= history->tick_count;
}

// For such a tick: whether an entity was in the world.
bool history_has(const struct entity_history *history, const struct entity_record *record,
                 uint32_t tick);

// For such a tick that is past. The place lasts until the next call.
const struct place *history_place(struct entities *entities, const struct entity_record *record,
                                  uint32_t tick);

// Starts at a tick, or at the newest if that one has yet to come.
struct trail history_trail(const struct entity_history *history, const struct entity_record *record,
                           uint32_t tick);

// Undoes one change. Returns false if none is left that came after `tick`.
bool history_step_back(const struct entity_history *history, struct trail *trail, uint32_t tick);

void history_save(const struct entity_history *history, struct buffer *out);
void history_load(struct entities *entities, struct reader *reader);
void history_free(struct entity_history *history);

void vector_write(struct buffer *out, fray_vector vector);
fray_vector vector_read(struct reader *reader);
