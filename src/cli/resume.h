// What `fray match --load` goes on from: a savegame, or one that is made from a tick of a replay.
#pragma once

#include "cli/session.h"

struct resume {
    struct savegame savegame;
    struct buffer bytes;
};

// Before the session is opened: puts any savegame in its plan. Free the resume afterwards, even if
// this fails.
bool resume_read(struct resume *resume, struct session *session, struct error *error);
void resume_free(struct resume *resume);
