// Brief commands: each is stored as what differs from its seat's last. docs/formats.md has the
// layout.
#pragma once

#include "base/reader.h"
#include "fray/game.h"
#include "schema/schema.h"

// What the writer and the reader each remember. A zeroed one is ready for use.
struct brief {
    struct precedent *seats;
    struct buffer rest;
    struct arena arena, scratch;
};

// Which seat's command, of which type, in which tick.
struct brief_place {
    const struct type *action;
    int seat;
    uint32_t tick;
};

void brief_write(struct brief *brief, struct buffer *out, struct brief_place place,
                 const fray_command *command);

// The action is not validated yet.
bool brief_read(struct brief *brief, struct reader *reader, struct brief_place place,
                struct arena *arena, fray_command *command);

void brief_free(struct brief *brief);
