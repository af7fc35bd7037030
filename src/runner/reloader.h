// The reloader: starts a live match's level again, with its scripts as they now are on the disk.
//
// The match only gets an incident, as after a save of its map. It must have its worker to itself.
#pragma once

#include "runner/attendance.h"

enum reload {
    RELOAD_NONE,
    RELOAD_IF_CHANGED,
    RELOAD_ORDERED,
};

struct reloader {
    struct attendance *attendance; // Set by the caller, and borrowed. The rest starts as zero.

    enum reload due; // After the next step.
    bool follows;
    const struct file *last_watched; // Those that are read later have yet to be.
    struct footprints watched;
    uint64_t last_stamp;
    int64_t deadline;
};

void reloader_free(struct reloader *reloader);

// From now on, a script that is saved is reloaded unasked.
void reloader_follow(struct reloader *reloader);
void reloader_order(struct reloader *reloader, enum reload wish);

// Looks for saves, while the match waits for a step or a question. Returns when it is next due.
int64_t reloader_work(struct reloader *reloader);

// Just before a frame's incidents, so that nothing sees the match while its files are outdated.
void reloader_act(struct reloader *reloader);
